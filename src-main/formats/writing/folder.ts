import { FileError } from '@main/domain/errors';
import { byteSize } from '@main/domain/wording';
import { existsSync, mkdirSync, statfsSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** Files by their paths within one folder. The folders between are made as they are needed. */
export interface FolderWriter {
  pathOf(file: string): string;
  write(file: string, content: string | Uint8Array): void;
}

export function folderWriter(root: string): FolderWriter {
  function pathOf(file: string): string {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    return join(root, file);
  }
  return { pathOf, write: (file, content) => writeFileSync(pathOf(file), content) };
}

/** What lies at the path stays until its replacement is whole, and so frees nothing. */
export function requireRoom(path: string, bytes: number): void {
  let place = resolve(path);
  while (!existsSync(place) && dirname(place) !== place) place = dirname(place);
  const { bavail, bsize, blocks } = statfsSync(place);
  // Some network drives give no size.
  if (blocks === 0 || bytes <= bavail * bsize) return;
  throw new FileError(
    path,
    `the disk is full, or would be: the export takes about ${byteSize(bytes)}, and ${byteSize(bavail * bsize)} are free. Free some space or choose another disk.`,
  );
}
