import { FileError } from '@main/domain/errors';
import { type Bytes, openBytes, readHead, sliceBytes } from '../bytes';
import { extensionOf } from '../listing';
import { isText, refuseForeignFile } from '../signatures';
import { openHdf5 } from './hdf5';
import { isMat4, readMat4 } from './mat4';
import { MAT_HEADER_BYTES, readMat5 } from './mat5';
import type { ArrayContents, ArrayFile } from './nd-array';
import { NPY_MAGIC, readNpy } from './npy';
import { readNpz } from './npz';
import { readRaw } from './raw';
import { readSigmf, readSigmfArchive, SIGMF_DATA, sigmfMetaPath } from './sigmf';

/** Files that say themselves what type and shape their numbers have. */
export const CONTAINER_EXTENSIONS = ['.npy', '.npz', '.mat', '.h5', '.hdf5', '.hdf', '.sigmf'];

export interface RawOptions {
  dataType?: string;
  headerBytes?: number;
}

const HDF5_MAGIC = '\x89HDF\r\n\x1a\n';
// HDF5 may follow a block of somebody else's bytes; MATLAB's is 512 long.
const HDF5_OFFSETS = [0, 512, 1024, 2048];
// The version, then a mark of the byte order.
const MAT_SIGNATURES = ['\0\x01IM', '\0\x02IM', '\x01\0MI', '\x02\0MI'];
const HEAD_BYTES = 4096;

/** Opens any file of arrays. Containers are told apart by content, so a wrong extension among them does no harm. */
export async function openArrayFile(path: string, raw: RawOptions = {}): Promise<ArrayFile> {
  const bytes = openBytes(path);
  try {
    const isContainer = CONTAINER_EXTENSIONS.includes(extensionOf(path));
    const contents: ArrayContents & Partial<ArrayFile> = await (isContainer
      ? readContainer(bytes)
      : readBare(bytes, raw));
    return {
      ...contents,
      close() {
        contents.close?.();
        bytes.close();
      },
    };
  } catch (error) {
    bytes.close();
    throw error;
  }
}

export async function withArrayFile<Result>(
  path: string,
  raw: RawOptions,
  use: (file: ArrayFile) => Result | Promise<Result>,
): Promise<Result> {
  const file = await openArrayFile(path, raw);
  try {
    return await use(file);
  } finally {
    file.close();
  }
}

async function readContainer(bytes: Bytes): Promise<ArrayContents> {
  const head = readHead(bytes, HEAD_BYTES);
  const text = head.toString('latin1');
  const hasMatHeader = MAT_SIGNATURES.includes(text.slice(MAT_HEADER_BYTES - 4, MAT_HEADER_BYTES));
  if (text.startsWith(NPY_MAGIC)) return readNpy(bytes);
  if (text.startsWith('PK')) return readNpz(bytes);
  if (HDF5_OFFSETS.some((offset) => text.startsWith(HDF5_MAGIC, offset))) return openHdf5(bytes.path, hasMatHeader);
  if (hasMatHeader) return readMat5(bytes);
  if (text.startsWith('ustar', 257)) return readSigmfArchive(bytes);
  if (isMat4(head)) return readMat4(bytes);
  refuseForeignFile(bytes.path, head);
  const found = text.startsWith('MATLAB') ? 'cut off in its header' : isText(head) ? 'plain text' : 'something else';
  throw new FileError(
    bytes.path,
    `this is not a ${extensionOf(bytes.path)} file, but ${found}. Copy or save it again.`,
  );
}

function readBare(bytes: Bytes, { dataType, headerBytes = 0 }: RawOptions): ArrayContents {
  const metaPath = dataType && extensionOf(bytes.path) !== SIGMF_DATA ? undefined : sigmfMetaPath(bytes.path);
  if (metaPath) return readSigmf(metaPath, bytes);
  if (!dataType) throw new FileError(bytes.path, 'a file of bare samples needs "dataType" in its radar file.');
  return readRaw(sliceBytes(bytes, headerBytes, Math.max(0, bytes.size - headerBytes)), dataType);
}
