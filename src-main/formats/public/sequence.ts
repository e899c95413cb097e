import { existsSync } from 'node:fs';
import { cross, range } from 'd3-array';
import { basename, dirname, join } from 'node:path';
import { FileError } from '@main/domain/errors';
import type { ProcessedRadar } from '@main/domain/radar';
import { requireFrame, type Frame, type Recording, type RecordingDescription } from '@main/domain/recording';
import { counted } from '@main/domain/wording';
import { findCompanions } from '../companions';
import { describeArray, type NdArray } from '../containers/nd-array';
import { withArrayFile } from '../containers/open';
import type { ImportedLabel, ImportRequest, RecordingFinding, Source } from '../format';
import { ticksOf } from '../gaps';
import { list, type Listing, numberIn, withExtension } from '../listing';
import { makeSource } from '../source';
import { withNoted, type ExportNote } from './export-note';

/** One sequence of a data set whose radar is fixed and whose frames are ready maps or cubes. */
export interface Sequence {
  format: string;
  formatTitle: string;
  name: string;
  root: string;
  /** Relative to the root. */
  files: string[];
  radar: ProcessedRadar;
  framePeriodS?: number;
  /** Per frame, the number by which pictures and labels know it. */
  numbers: number[];
  /** Their `frame` is such a number. */
  labels: ImportedLabel[];
  warnings: string[];
  /** Where RadarDesk exported it. */
  note?: ExportNote;
}

export type SequenceSource = Source<RecordingDescription>;

/** The sequence with whatever else lies beside it or the request names. */
export async function sequenceFinding(sequence: Sequence, request: ImportRequest): Promise<RecordingFinding> {
  const { format, formatTitle, name, root, files, radar, numbers, warnings, note } = sequence;
  const { framePeriodS, isSynthetic } = { ...sequence, ...note };
  if (request.radar || request.config)
    warnings.push(`The radar of a ${formatTitle} is known; the given one is not used.`);
  const description = {
    radar,
    frameCount: numbers.length,
    framePeriodS,
    ticks: ticksOf(numbers, warnings),
    ...(isSynthetic && { isSynthetic }),
  };
  if (isSynthetic) warnings.push('Its frames are synthetic, so datasets leave it out.');
  const found = { source: makeSource({ format, root, files, settings: description }), description, warnings };
  const companions = await findCompanions(found, request, { ...description, numbers, sharesNumbers: true });
  const labels = [...companions.labels, ...(request.labels ? [] : labelsByPosition(sequence))];
  return { kind: 'fmcw', name, formatTitle, ...found, ...companions, labels };
}

function labelsByPosition({ labels, numbers, warnings, note }: Sequence): ImportedLabel[] {
  const positions = new Map(numbers.map((number, position) => [number, position]));
  const kept = (note ? withNoted(labels, note) : labels).flatMap((label) => {
    const frame = positions.get(label.frame);
    return frame === undefined ? [] : [{ ...label, frame }];
  });
  if (kept.length < labels.length)
    warnings.push(`Left out ${counted(labels.length - kept.length, 'label')} of frames that are not in the sequence.`);
  return kept;
}

/** A `Format`'s `open`, from what reads one frame. */
export function sequenceOpener(
  read: (source: SequenceSource, index: number) => Frame | Promise<Frame>,
): (source: SequenceSource) => Promise<Recording> {
  return async (source) => ({
    description: source.settings,
    async readFrame(index) {
      requireFrame(source.settings, index);
      return read(source, index);
    },
    close() {},
  });
}

/** The folder that holds one of the subfolders `marks`, where `at` is that folder, the subfolder or a file in it. */
export function sequenceRoot({ folder, folders }: Listing, marks: string[]): string | undefined {
  if (folders.some((name) => marks.includes(name))) return folder;
  return marks.includes(basename(folder)) ? dirname(folder) : undefined;
}

const MOST_LEVELS_UP = 4;

/**
 * The first of these paths that exists in `root` or a folder above it. An archive that was unpacked into a folder of
 * its own name has its first folder twice.
 */
export function findNear(root: string, ...paths: string[]): string | undefined {
  const homes = range(MOST_LEVELS_UP + 1).map((levels) => join(root, '../'.repeat(levels)));
  const spellings = paths.flatMap((path) => [path, join(path.split('/')[0], path)]);
  return cross(homes, spellings, (home, path) => join(home, path)).find(existsSync);
}

export function lackOfLabels(place: string): string {
  return `It has no labels, since ${place} is not beside it. Unpack that there, and import it again.`;
}

/** The files of a subfolder that have a number in their name, relative to `root`. */
export function numberedFiles(root: string, subfolder: string, extension: string): { file: string; number: number }[] {
  return withExtension(list(join(root, subfolder)).files, [extension]).flatMap((name) => {
    const number = numberIn(name);
    return number === undefined ? [] : [{ file: `${subfolder}/${name}`, number }];
  });
}

/** Hands over a file's array if it has the shape that the data set's description gives. */
export function withShapedArray<Result>(
  path: string,
  shape: number[],
  use: (array: NdArray) => Result,
): Promise<Result> {
  return withArrayFile(path, {}, ({ arrays: [array] }) => {
    if (array?.shape.join() === shape.join()) return use(array);
    const found = array ? describeArray(array) : 'no numbers';
    throw new FileError(path, `it holds ${found}, where this data set has ${shape.join(' × ')}. Download it again.`);
  });
}

export function checkedPower(path: string, power: Float32Array): Float32Array {
  if (power.every(Number.isFinite)) return power;
  throw new FileError(path, 'it holds NaN or infinite values. Download it again.');
}
