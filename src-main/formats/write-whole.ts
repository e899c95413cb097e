import { FileError } from '@main/domain/errors';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export interface Destination {
  path: string;
  overwrite: boolean;
}

/** `write` fills a path beside the destination, which is then moved there: it appears whole or not at all. */
export async function writeWhole(
  { path, overwrite }: Destination,
  write: (path: string) => Promise<void>,
): Promise<void> {
  if (existsSync(path) && !overwrite)
    throw new FileError(path, 'it already exists. Choose another path, or pass --overwrite.');
  mkdirSync(dirname(path), { recursive: true });
  const staging = mkdtempSync(join(dirname(path), '.radardesk-export-'));
  try {
    await write(join(staging, basename(path)));
    renameSync(join(staging, basename(path)), path);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
