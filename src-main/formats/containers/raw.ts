import { FileError } from '@main/domain/errors';
import { DATA_TYPE_PATTERN } from '@main/domain/radar-file';
import type { Bytes } from '../bytes';
import type { ArrayContents } from './nd-array';
import { type Encoding, type NumberType, widthOf } from './numbers';
import { storedArray } from './stored-array';

export function rawEncoding(path: string, dataType: string): Encoding & { isComplex: boolean; itemBytes: number } {
  const match = DATA_TYPE_PATTERN.exec(dataType);
  if (!match) throw new FileError(path, `"${dataType}" is not a sample type such as ci16_le or cf32_le.`);
  const [, field, narrow, wide, order] = match;
  const name = narrow ?? wide;
  const type = `${name[0]}${Number(name.slice(1)) / 8}` as NumberType;
  const isComplex = field === 'c';
  return { type, isBigEndian: order === 'b', isComplex, itemBytes: widthOf(type) * (isComplex ? 2 : 1) };
}

/** Bare samples as one long vector, which the radar file's counts then fold into frames. */
export function readRaw(bytes: Bytes, dataType: string): ArrayContents {
  const { isComplex, itemBytes, ...encoding } = rawEncoding(bytes.path, dataType);
  const shape = [Math.floor(bytes.size / itemBytes)];
  if (shape[0] === 0) throw new FileError(bytes.path, 'the file holds no samples.');
  const array = storedArray({
    name: '',
    shape,
    isComplex,
    isColumnMajor: false,
    parts: () => [{ ...encoding, bytes }],
  });
  return { title: 'Raw samples', arrays: [array], others: [] };
}
