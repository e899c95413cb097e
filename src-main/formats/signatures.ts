import { FileError } from '@main/domain/errors';

// Each mark is too long for samples to begin with it by chance.
const FOREIGN_KINDS: [RegExp, string][] = [
  [
    /^0201040306050807/,
    'the UART output of a TI demo or visualiser (point clouds, not ADC samples). Record with a DCA1000',
  ],
  [/^(89504e47|ffd8ff(e.|db))/, 'a picture. Import the recording that it belongs to, or a folder of crops by class'],
  [/^(.{8}66747970|1a45dfa3)/, 'a video. Import the radar recording, and give this as its camera'],
  [/^(1f8b080[08]|425a683.3141|fd377a585a|377abcaf|52617221)/, 'a compressed archive. Unpack it first'],
  [/^25504446/, 'a PDF document. Choose the radar recording'],
  [/^76657273696f6e2068747470733a2f2f6769742d6c6673/, 'a Git LFS pointer, not the data. Run "git lfs pull"'],
  [/^(3c21444f43|3c21646f63|3c68746d6c)/, 'a web page, perhaps from a failed download. Download the file again'],
];

/** Names a file for what it is, where its first bytes show that it holds no radar samples. */
export function refuseForeignFile(path: string, head: Buffer): void {
  if (head.length === 0) throw new FileError(path, 'the file is empty. Copy or save it again.');
  const hex = head.toString('hex', 0, 32);
  const kind = FOREIGN_KINDS.find(([signature]) => signature.test(hex));
  if (kind) throw new FileError(path, `this is ${kind[1]}.`);
}

const CONTAINER_MARKS: [string, string][] = [
  ['\x93NUMPY', '.npy'],
  ['MATLAB ', '.mat'],
  ['\x89HDF', '.h5'],
  ['PK\x03\x04', '.zip or .npz'],
];

/** For a file whose name says that it holds bare samples. */
export function refuseNonSamples(path: string, head: Buffer): void {
  const mark = CONTAINER_MARKS.find(([start]) => head.toString('latin1', 0, start.length) === start);
  if (mark) throw new FileError(path, `this is a ${mark[1]} file, not bare samples. Give it that ending.`);
  if (isText(head)) throw new FileError(path, 'this is plain text, not samples. Choose the capture itself.');
}

export function isText(head: Buffer): boolean {
  return /^[\t\r\n\x20-\x7e]+$/.test(head.toString('latin1'));
}
