import { statSync } from 'node:fs';
import { join } from 'node:path';
import { group, sum } from 'd3-array';
import { FileError } from '@main/domain/errors';
import { type Bytes, joinBytes, withBytes } from '../bytes';
import { npyWords } from '../containers/npy';
import { extensionOf, list, type Listing, numberIn, seriesOf, stemOf, withExtension } from '../listing';

const RAW_PART = /_raw_\d+$/i;
/** The recorder starts a new file at 1024 MB. */
const FULL_FILE_BYTES = 1e9;

/** adc_data for adc_data_Raw_0.bin: the name that its log and its reordered twin have. */
export function captureStem(name: string): string {
  return stemOf(name).replace(RAW_PART, '');
}

/** The .bin files of a folder, grouped where they may be parts of one capture. A part brings its siblings along. */
export function captureCandidates({ isFolder, folder, files }: Listing): string[][] {
  const isRawPart = (name: string): boolean => RAW_PART.test(stemOf(name));
  if (!isFolder && !isRawPart(files[0])) return [files];
  const names = withExtension(isFolder ? files : list(folder).files, ['.bin', '.pcap', '.pcapng']);
  // Scripts that listen to the card save its words with NumPy, often a file a frame.
  if (names.length === 0) return isFolder ? seriesOf(withExtension(files, ['.npy'])) : [files];
  const partsByCapture = group(names.filter(isRawPart), captureStem);
  if (!isFolder) return [partsByCapture.get(captureStem(files[0])) ?? files];
  // mmWave Studio keeps the raw parts beside what it made of them.
  const finished = new Set(names.flatMap((name) => [stemOf(name), stemOf(name).replace(/_0$/, '')]));
  const unfinished = [...partsByCapture].flatMap(([stem, parts]) => (finished.has(stem) ? [] : [parts]));
  const candidates = [...seriesOf(names.filter((name) => !isRawPart(name))), ...unfinished];
  return candidates.sort(([a], [b]) => names.indexOf(a) - names.indexOf(b));
}

/** Files that differ only in a number are one capture if it was cut by size, or into a file per frame. */
export function isOneCapture(folder: string, names: string[], frameBytes: number): boolean {
  const numbers = names.map((name) => numberIn(name) ?? NaN);
  const gap = numbers.findIndex((number, index) => number !== numbers[0] + index);
  if (RAW_PART.test(stemOf(names[0]))) {
    if (gap < 0) return true;
    const cause = `part ${numbers[0] + gap} of this capture is missing, so the frames after it cannot be found. Copy it here.`;
    throw new FileError(join(folder, names[0]), cause);
  }
  const sizes = names.map((name) => wordsIn(join(folder, name)).size);
  const [usual, last] = [sizes[0], sizes[sizes.length - 1]];
  if (names.length === 1) return true;
  if (last > usual || sizes.slice(0, -1).some((size) => size !== usual)) return false;
  if (usual === frameBytes) return true;
  const isCutInFrame = usual % frameBytes !== 0 && sum(sizes) % frameBytes === 0;
  return gap < 0 && (isCutInFrame || (usual >= FULL_FILE_BYTES && last < usual));
}

/** The files as one stream. Each is open only while it is read, as there may be thousands. */
export function streamOfFiles(root: string, files: string[]): Bytes {
  return joinBytes(files.map((name) => wordsIn(join(root, name))));
}

function wordsIn(path: string): Bytes {
  const start = extensionOf(path) === '.npy' ? (withBytes(path, npyWords)?.start ?? 0) : 0;
  return {
    path,
    size: statSync(path).size - start,
    readInto: (target, position) => withBytes(path, (bytes) => bytes.readInto(target, start + position)),
  };
}
