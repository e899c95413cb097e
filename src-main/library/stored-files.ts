import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Library } from './library';

export function storedPath({ folder }: Library, name: string): string {
  return join(folder, 'arrays', name);
}

/** Returns the new file's name once it is whole and on disk, so that a row may then refer to it. */
export function storeFile(library: Library, bytes: Uint8Array, extension: string): string {
  const name = `${randomUUID()}.${extension}`;
  const path = storedPath(library, name);
  mkdirSync(storedPath(library, ''), { recursive: true });
  writeFileSync(`${path}.partial`, bytes, { flush: true });
  renameSync(`${path}.partial`, path);
  return name;
}

export function removeStoredFile(library: Library, name: string): void {
  rmSync(storedPath(library, name), { force: true });
}
