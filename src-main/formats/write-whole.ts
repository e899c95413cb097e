import { FileError } from '@main/domain/errors';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FOLDER_FILES } from './crops/manifest';

export interface Destination {
  path: string;
  overwrite: boolean;
}

/** An empty folder holds nothing to lose. Of other folders only an earlier export is replaced, even when asked. */
function requireReplaceable({ path, overwrite }: Destination): void {
  if (!existsSync(path)) return;
  const inside = statSync(path).isDirectory() ? readdirSync(path) : undefined;
  if (inside?.length === 0) return;
  if (inside && ![FOLDER_FILES.manifest, FOLDER_FILES.card].every((name) => inside.includes(name)))
    throw new FileError(path, 'this folder holds other files. Choose a new or empty one.');
  if (!overwrite) throw new FileError(path, 'it already exists. Choose another path, or pass --overwrite.');
}

/** `write` fills a path beside the destination, which is then moved there: it appears whole or not at all. */
export async function writeWhole<Result>(
  destination: Destination,
  write: (path: string) => Promise<Result>,
): Promise<Result> {
  const { path } = destination;
  requireReplaceable(destination);
  mkdirSync(dirname(path), { recursive: true });
  const staging = mkdtempSync(join(dirname(path), '.radardesk-export-'));
  const staged = join(staging, basename(path));
  try {
    const result = await write(staged);
    requireReplaceable(destination);
    // A rename replaces a file with a file, but nothing else.
    const isInTheWay = existsSync(path) && [path, staged].some((either) => statSync(either).isDirectory());
    if (isInTheWay) renameSync(path, `${staged}.replaced`);
    renameSync(staged, path);
    return result;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
