import { FileError } from '@main/domain/errors';
import { type Bytes, readBytes, sliceBytes } from '../bytes';
import { addEntry, type ArrayContents } from './nd-array';
import { type Encoding, type NumberType, widthOf } from './numbers';
import { storedArray } from './stored-array';

const HEADER_BYTES = 20;
const MAX_NAME_BYTES = 256;
const TYPES: NumberType[] = ['f8', 'f4', 'i4', 'i2', 'u2', 'u1'];
const OTHER_KINDS = [undefined, 'text', 'sparse'];

interface Header extends Encoding {
  otherKind?: string;
  shape: number[];
  isComplex: boolean;
  nameBytes: number;
}

/** Version 4 has no signature, so a file counts as one when it starts with a well-formed variable header. */
export function isMat4(head: Buffer): boolean {
  return head.length >= HEADER_BYTES && parseHeader(head) !== undefined;
}

export function readMat4(bytes: Bytes): ArrayContents {
  const contents: ArrayContents = { title: 'MATLAB file, version 4', arrays: [], others: [], dropsTrailingAxes: true };
  for (let position = 0; position < bytes.size;) {
    const header = parseHeader(readBytes(bytes, position, HEADER_BYTES));
    if (!header)
      throw new FileError(bytes.path, `the MATLAB file is damaged at byte ${position}. Copy or save it again.`);
    const { shape, isComplex, nameBytes, otherKind, type, isBigEndian } = header;
    const [name] = readBytes(bytes, position + HEADER_BYTES, nameBytes)
      .toString('latin1')
      .split('\0');
    const start = position + HEADER_BYTES + nameBytes;
    const size = shape[0] * shape[1] * widthOf(type);
    const starts = isComplex ? [start, start + size] : [start];
    const parts = starts.map((from) => ({ type, isBigEndian, bytes: sliceBytes(bytes, from, size) }));
    const entry = otherKind ?? storedArray({ name, shape, isComplex, isColumnMajor: true, parts: () => parts });
    addEntry(contents, bytes.path, name, entry);
    position = start + parts.length * size;
  }
  return contents;
}

function parseHeader(raw: Buffer): Header | undefined {
  // The code's decimal digits are byte order, zero, number type and kind.
  const isBigEndian = raw.readUInt32LE(0) >= 1000;
  const [code, rows, columns, complexFlag, nameBytes] = [0, 4, 8, 12, 16].map((offset) =>
    isBigEndian ? raw.readUInt32BE(offset) : raw.readUInt32LE(offset),
  );
  const digits = code - (isBigEndian ? 1000 : 0);
  const type = TYPES[Math.floor(digits / 10)];
  const kind = digits % 10;
  if (!type || kind >= OTHER_KINDS.length || complexFlag > 1 || nameBytes < 1 || nameBytes > MAX_NAME_BYTES) {
    return undefined;
  }
  const isComplex = complexFlag === 1;
  return { type, isBigEndian, otherKind: OTHER_KINDS[kind], shape: [rows, columns], isComplex, nameBytes };
}
