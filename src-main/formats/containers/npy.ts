import { FileError } from '@main/domain/errors';
import { type Bytes, readBytes, readHead, requireBytes, sliceBytes } from '../bytes';
import { MAX_AXES } from '../limits';
import { addEntry, type ArrayContents, type NdArray, product } from './nd-array';
import { type Encoding, isNumberType, widthOf } from './numbers';
import { storedArray } from './stored-array';

export const NPY_MAGIC = '\x93NUMPY';
const MAX_HEADER_BYTES = 65_536;
const OTHER_KINDS: Record<string, string> = { U: 'text', S: 'text', O: 'Python objects', M: 'dates', m: 'durations' };

export function readNpy(bytes: Bytes): ArrayContents {
  const contents: ArrayContents = { title: 'NumPy array', arrays: [], others: [] };
  addEntry(contents, bytes.path, '', npyArray(bytes, ''));
  return contents;
}

/** The array, or a word for what the file holds instead. */
export function npyArray(bytes: Bytes, name: string): NdArray | string {
  const { descriptor, isColumnMajor, shape, dataStart } = readHeader(bytes);
  const encoding = encodingOf(descriptor);
  if (!encoding) return OTHER_KINDS[descriptor[2]] ?? `values of type ${descriptor.slice(0, 60)}`;

  const { isComplex } = encoding;
  const itemBytes = widthOf(encoding.type) * (isComplex ? 2 : 1);
  const present = bytes.size - dataStart;
  let cutShort: NdArray['cutShort'];
  if (product(shape) * itemBytes > present) {
    const axis = isColumnMajor ? shape.length - 1 : 0;
    const whole = Math.floor(present / (product(shape.toSpliced(axis, 1)) * itemBytes));
    if (whole === 0) requireBytes(bytes, dataStart + product(shape) * itemBytes);
    cutShort = { axis, promised: shape[axis] };
    shape[axis] = whole;
  }
  const part = { ...encoding, bytes: sliceBytes(bytes, dataStart, present) };
  return { ...storedArray({ name, shape, isComplex, isColumnMajor, parts: () => [part] }), cutShort };
}

/** Where a file holds 16-bit words in the order of a capture: their first byte, and the length of its last axis. */
export function npyWords(bytes: Bytes): { start: number; rowWords: number } | undefined {
  // Any other file, sound or not, is left to `npyArray`.
  if (!/'<[iu]2'/.test(readHead(bytes, 64).toString('latin1'))) return undefined;
  const { descriptor, isColumnMajor, shape, dataStart } = readHeader(bytes);
  const rowWords = shape.findLast((length) => length > 1) ?? 1;
  return /^.<[iu]2.$/.test(descriptor) && !isColumnMajor ? { start: dataStart, rowWords } : undefined;
}

function readHeader(bytes: Bytes): { descriptor: string; isColumnMajor: boolean; shape: number[]; dataStart: number } {
  if (readHead(bytes, NPY_MAGIC.length).toString('latin1') !== NPY_MAGIC) {
    throw new FileError(bytes.path, 'this is not a NumPy array. Save it with numpy.save.');
  }
  const preamble = readBytes(bytes, 0, 12);
  const [start, length] = preamble[6] === 1 ? [10, preamble.readUInt16LE(8)] : [12, preamble.readUInt32LE(8)];
  const text = readBytes(bytes, start, Math.min(length, MAX_HEADER_BYTES)).toString('latin1');
  const descriptor = /['"]descr['"]:\s*(['"][^'"]*['"]|\[[^\]]*\])/.exec(text)?.[1];
  const order = /['"]fortran_order['"]:\s*(True|False)/.exec(text)?.[1];
  const lengths = /['"]shape['"]:\s*\(([\d\s,L]*)\)/.exec(text)?.[1];
  const shape = lengths?.match(/\d+/g)?.map(Number) ?? [];
  const isSane = length <= MAX_HEADER_BYTES && shape.length <= MAX_AXES && shape.every(Number.isSafeInteger);
  if (!descriptor || !order || lengths === undefined || !isSane) {
    throw new FileError(bytes.path, 'its NumPy header is damaged. Copy or save it again.');
  }
  requireBytes(bytes, start + length);
  return { descriptor, isColumnMajor: order === 'True', shape, dataStart: start + length };
}

// A record of two equal numbers is how integer I/Q is kept, as NumPy has no complex integers.
const IQ_RECORD = /^\[\('(?:re|real|i)', ('[^']+')\), \('(?:im|imag|q)', \1\)\]$/i;

function encodingOf(descriptor: string): (Encoding & { isComplex: boolean }) | undefined {
  const member = IQ_RECORD.exec(descriptor)?.[1];
  const [, order, kind, width] = /^['"]([<>|=])([biufc])(\d+)['"]$/.exec(member ?? descriptor) ?? [];
  const type = kind === 'c' ? `f${Number(width) / 2}` : kind === 'b' ? 'u1' : `${kind}${width}`;
  if (!isNumberType(type) || (member && kind === 'c')) return undefined;
  return { type, isBigEndian: order === '>', isComplex: kind === 'c' || member !== undefined };
}
