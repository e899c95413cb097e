// Output is made in a hidden folder beside its destination and then moved there, so it appears whole or not at all.
import { explainSystemError } from '@main/domain/system-errors';
import { rename } from '@main/system/rename';
import { hash, randomBytes } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

const STAGING_NAME = /^\.radardesk-partial-[0-9a-f]{20}$/;

/** The attempts at one destination share the start of their names. */
const stemOf = (destination: string): string => `.radardesk-partial-${hash('sha1', basename(destination)).slice(0, 8)}`;

/** Each is told of a staging folder before it is made, and gives a function to call once it is gone. */
export const stagingWatchers = new Set<(staging: string) => () => void>();

export interface Staging {
  /** Write the file or folder here. */
  path: string;
  /** Moves it to the destination, in place of whatever is there. */
  publish(): void;
  close(): void;
}

export function openStaging(destination: string): Staging {
  const folder = resolve(dirname(destination), stemOf(destination) + randomBytes(6).toString('hex'));
  const [path, displaced] = ['new', 'old'].map((side) => join(folder, side, basename(destination)));
  const whenGone = [...stagingWatchers].map((watcher) => watcher(folder));
  return {
    path,
    publish() {
      syncToDisk(path);
      // A rename replaces a file with a file, but nothing else.
      if (existsSync(destination) && [destination, path].some((either) => statSync(either).isDirectory())) {
        mkdirSync(dirname(displaced));
        rename(destination, displaced);
      }
      rename(path, destination);
      syncToDisk(dirname(destination));
    },
    close() {
      clearStaging(folder);
      for (const tell of whenGone) tell();
    },
  };
}

export async function writeStaged<Result>(
  destination: string,
  write: (path: string) => Promise<Result>,
): Promise<Result> {
  // A link may lead to another disk, and that is where the user wants it.
  const staging = openStaging(existsSync(destination) ? realpathSync(destination) : destination);
  try {
    makeFolder(dirname(staging.path));
    const result = await write(staging.path);
    staging.publish();
    return result;
  } catch (error) {
    throw explainSystemError(error, destination, dirname(dirname(staging.path)));
  } finally {
    staging.close();
  }
}

/** Puts back what was moved aside if nothing took its place. Any path but a staging folder's is left alone. */
export function clearStaging(folder: string): void {
  if (!STAGING_NAME.test(basename(folder)) || !existsSync(folder)) return;
  const aside = join(folder, 'old');
  for (const name of existsSync(aside) ? readdirSync(aside) : []) {
    if (!existsSync(join(dirname(folder), name))) rename(join(aside, name), join(dirname(folder), name));
  }
  rmSync(folder, { recursive: true, force: true });
}

/**
 * Clears what killed attempts at these destinations, all in one folder, have left. It needs no library to know of them,
 * but also takes a live attempt's folder: call it once the destinations are there and nothing may replace them.
 */
export function clearAttemptsAt(destinations: string[]): void {
  const [folder, stems] = [dirname(destinations[0]), destinations.map(stemOf)];
  for (const name of readdirSync(folder))
    if (STAGING_NAME.test(name) && stems.some((stem) => name.startsWith(stem))) clearStaging(join(folder, name));
}

/** With its parents. Node's own `recursive` reports a read-only disk as a missing folder. */
export function makeFolder(path: string): void {
  if (existsSync(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    // Another process may have made it meanwhile.
    if (!existsSync(path)) throw error;
  }
}

/** A file's content, or a folder's list of names. Windows has no such call for folders, and needs none. */
export function syncToDisk(path: string): void {
  const isFolder = statSync(path).isDirectory();
  if (isFolder && process.platform === 'win32') return;
  const descriptor = openSync(path, isFolder ? 'r' : 'r+');
  try {
    fsyncSync(descriptor);
  } catch (error) {
    // Some network drives cannot sync a folder.
    if (!isFolder) throw error;
  } finally {
    closeSync(descriptor);
  }
}
