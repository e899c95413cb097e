import { accessSync, constants, readdirSync, statSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { group } from 'd3-array';
import { FileError } from '@main/domain/errors';

/** A file or folder that someone wants imported. */
export interface Listing {
  path: string;
  isFolder: boolean;
  /** The folder itself, or the one that holds the file. */
  folder: string;
  /** Names within `folder`, in numeric order and without hidden ones. For a file, only its own name. */
  files: string[];
  folders: string[];
}

export function list(givenPath: string): Listing {
  const path = resolve(givenPath);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new FileError(path, 'there is no such file or folder.');
  if (stats.isFile()) return { path, isFolder: false, folder: dirname(path), files: [basename(path)], folders: [] };
  if (!stats.isDirectory()) throw new FileError(path, 'this is neither a file nor a folder.');

  const files: string[] = [];
  const folders: string[] = [];
  for (const entry of readdirSync(path, { withFileTypes: true })) {
    if (entry.name.startsWith('.') || entry.name === '__MACOSX') continue;
    const target = entry.isSymbolicLink() ? statSync(join(path, entry.name), { throwIfNoEntry: false }) : entry;
    if (target?.isFile()) files.push(entry.name);
    else if (target?.isDirectory()) folders.push(entry.name);
  }
  return { path, isFolder: true, folder: path, files: inNumericOrder(files), folders: inNumericOrder(folders) };
}

/** On a shared disk, the folder above one's own may be entered but not listed. */
export function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** frame2 before frame10, and the same in every locale. */
export function inNumericOrder(names: string[]): string[] {
  return names
    .map((name) => ({ name, key: name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, '0')) }))
    .sort((a, b) => ((a.key === b.key ? a.name < b.name : a.key < b.key) ? -1 : 1))
    .map(({ name }) => name);
}

export function extensionOf(name: string): string {
  return extname(name).toLowerCase();
}

export function withExtension(names: string[], extensions: string[]): string[] {
  return names.filter((name) => extensions.includes(extensionOf(name)));
}

export function stemOf(name: string): string {
  return parse(name).name;
}

/** The last number in a file's name, as in 12 for frame_000012.mat. */
export function numberIn(name: string): number | undefined {
  const digits = stemOf(name)
    .match(/\d+(\.\d+)?/g)
    ?.at(-1);
  return digits === undefined ? undefined : Number(digits);
}

/** run2 beside run1: names that differ only in a number are those of two takes. */
export function isOfAnotherTake(stem: string, ownStem: string): boolean {
  const [theirs, ours] = [stem, ownStem].map((name) => name.toLowerCase().split(/(\d+)/));
  const differing = theirs.findIndex((piece, index) => piece !== ours[index]);
  return differing % 2 === 1 && differing < ours.length && Number(theirs[differing]) !== Number(ours[differing]);
}

/**
 * What the files of one series have in common: all but their last number. So run1_0 and run2_0 are apart. Names of
 * several numbers that never repeat one, such as times of day or a count and a time, are still one series.
 */
export function seriesOf(names: string[]): string[][] {
  const alike = [...group(names, (name) => name.toLowerCase().replace(/\d+/g, '#')).values()];
  return alike.flatMap((series) => {
    const lastOf = (name: string): string => /\d+(?=\D*$)/.exec(stemOf(name))?.[0] ?? '';
    const takes = [
      ...group(series, (name) =>
        stemOf(name)
          .toLowerCase()
          .replace(/\d+(?=\D*$)/, '#'),
      ).values(),
    ];
    const startsAnew =
      new Set(takes.map((take) => Number(lastOf(take[0])))).size === 1 && Number(lastOf(series[0])) <= 1;
    const isNamed = /^\D*(run|take|rec|recording|capture|seq|sequence|trial|scene|test|session)[ _-]?\d+\D+\d/i.test(
      series[0],
    );
    return takes.some(({ length }) => length > 1) && (startsAnew || isNamed) ? takes : [series];
  });
}

/** The first of `wanted` that is among `names`, in whatever letter case it has there. */
export function findName(names: string[], ...wanted: string[]): string | undefined {
  for (const name of wanted) {
    const found = names.find((candidate) => candidate.toLowerCase() === name.toLowerCase());
    if (found) return found;
  }
  return undefined;
}

/** Up to `most` positions among `count`, evenly spread from the first to the last. */
export function spread(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, index) => Math.round((index * (count - 1)) / Math.max(1, length - 1)));
}

/** Whether `path` is the folder or lies below it. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}
