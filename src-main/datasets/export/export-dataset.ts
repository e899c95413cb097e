import { FileError } from '@main/domain/errors';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Contents } from './contents';
import { writeNpz } from './npz';

/** Each writes one file or folder at `path`. */
const WRITERS = { npz: writeNpz } satisfies Record<string, (contents: Contents, path: string) => Promise<void>>;

export type ExportFormat = keyof typeof WRITERS;

/** The export is written beside its place and then moved there, so that it appears whole or not at all. */
export async function exportDataset(
  contents: Contents,
  { format, path, overwrite }: { format: ExportFormat; path: string; overwrite: boolean },
): Promise<void> {
  if (existsSync(path) && !overwrite)
    throw new FileError(path, 'it already exists. Choose another path, or pass --overwrite.');
  mkdirSync(dirname(path), { recursive: true });
  const staging = mkdtempSync(join(dirname(path), '.radardesk-export-'));
  try {
    await WRITERS[format](contents, join(staging, basename(path)));
    renameSync(join(staging, basename(path)), path);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
