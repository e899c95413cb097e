import { join } from 'node:path';
import { group } from 'd3-array';
import { IMAGE_EXTENSIONS } from '../camera/images';
import { MAX_FOLDER_DEPTH } from '../limits';
import { type Listing, stemOf, withExtension } from '../listing';

const CROP_EXTENSIONS = ['.csv', '.npy', ...IMAGE_EXTENSIONS];
/** A DCA1000 card's log is no table, despite its name. */
const RECORDER_LOG = /_LogFile\.csv$/i;

const SPLIT_FOLDER = /^(train(ing)?|val(id(ation)?)?|test(ing)?)$/i;
const BLOCKS_PER_CLASS = 10;
const ENOUGH_GROUPS = 3;

export interface CropEntry {
  file: string;
  className: string;
  group: string;
}

/** Crop files in the subfolders of `at`, as relative paths. */
export function cropFiles(at: Listing, listFolder: (path: string) => Listing, depth = 0): string[] {
  if (depth >= MAX_FOLDER_DEPTH) return [];
  return at.folders.flatMap((name) => {
    const inner = listFolder(join(at.folder, name));
    const own = withExtension(inner.files, CROP_EXTENSIONS).filter((file) => !RECORDER_LOG.test(file));
    return [...own, ...cropFiles(inner, listFolder, depth + 1)].map((file) => `${name}/${file}`);
  });
}

/** Whether all lie in one folder that only wraps the classes, as unpacking an archive often leaves. */
export function isWrapped(files: string[]): boolean {
  const wrapper = `${files[0].split('/')[0]}/`;
  // A single class has recordings below it, whose names hold numbers; a wrapper has classes.
  const holdsClasses = (parts: string[]): boolean => parts.length > 3 || (parts.length === 3 && !/\d/.test(parts[1]));
  return (
    !SPLIT_FOLDER.test(wrapper.slice(0, -1)) &&
    files.every((file) => file.startsWith(wrapper) && holdsClasses(file.split('/')))
  );
}

/** Class and group from paths of the form [split/]class/[recording/]file. */
export function classify(files: string[]): { entries: CropEntry[]; hasBlocks: boolean } {
  const loose: CropEntry[] = [];
  const entries = files.map((file) => {
    const parts = file.split('/');
    const [className, ...rest] = parts.length > 2 && SPLIT_FOLDER.test(parts[0]) ? parts.slice(1) : parts;
    const entry = { file, className, group: recordingOf(rest.length > 1 ? rest[0] : withoutCounter(rest[0])) };
    if (rest.length === 1) loose.push(entry);
    return entry;
  });

  // Where names tell no recordings apart, files that follow each other are still the likeliest to be alike.
  let hasBlocks = false;
  for (const [className, members] of group(loose, (entry) => entry.className)) {
    const groupCount = new Set(members.map((entry) => entry.group)).size;
    if (groupCount >= ENOUGH_GROUPS && groupCount < members.length) continue;
    hasBlocks = true;
    members.forEach((entry, index) => {
      entry.group = `${className} block ${Math.floor((index * BLOCKS_PER_CLASS) / members.length) + 1}`;
    });
  }
  return { entries, hasBlocks };
}

function withoutCounter(name: string): string {
  return stemOf(name).replace(/[-_ .]*\d+$/, '');
}

/**
 * '13-49' and '13-49p' are parts of one recording. The class is no part of the name: a recording can hold objects of
 * several classes, and keeping two recordings together by mistake leaks nothing.
 */
function recordingOf(name: string): string {
  return name.toLowerCase().replace(/(?<=\d)[-_ ]?[a-z]{1,2}$/, '');
}
