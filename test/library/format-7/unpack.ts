import { unzipSync } from 'fflate';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

// Never make library.zip again to pass a test: it stands for the libraries that users have.
export const files = unzipSync(readFileSync(join(import.meta.dirname, 'library.zip')));

export function unpackReleased(folder) {
  for (const [name, bytes] of Object.entries(files).filter(([name]) => !name.endsWith('/'))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}
