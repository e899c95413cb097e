import { constants, inflateRawSync, inflateSync, type ZlibOptions } from 'node:zlib';
import { FileError } from '@main/domain/errors';
import { type Bytes, readHead, requireBytes } from '../bytes';
import { HARMLESS_INFLATED_BYTES, MAX_COMPRESSION_RATIO, MAX_INFLATED_BYTES } from '../limits';
import { messageOf } from '../text';

type Wrapping = 'zlib' | 'raw';

// Enough for any array's header, and at most 2 MiB once unpacked.
const HEAD_BYTES = 2048;

/** The start of a deflated stream, without unpacking the rest. */
export function inflateHead(packed: Bytes, wrapping: Wrapping): Buffer {
  return inflate(packed, HEAD_BYTES, wrapping, { finishFlush: constants.Z_SYNC_FLUSH });
}

/** Deflate has no index, so any read beyond `head` unpacks the whole stream, which then stays in memory. */
export function inflatedBytes(packed: Bytes, wrapping: Wrapping, size: number, head: Buffer): Bytes {
  let content = head;
  const { path } = packed;
  return {
    path,
    size,
    readInto(target, position) {
      const end = position + target.length;
      if (end > content.length && content === head) {
        requireHonestSize(packed, size);
        // One chunk with room to spare, so that the result is not copied together from pieces.
        const chunkSize = Math.max(size + 1, constants.Z_MIN_CHUNK);
        content = inflate(packed, packed.size, wrapping, { chunkSize, maxOutputLength: chunkSize });
      }
      requireBytes({ ...this, size: content.length }, end);
      content.copy(target, 0, position, end);
    },
  };
}

function requireHonestSize(packed: Bytes, size: number): void {
  const remedy = 'Save it uncompressed (numpy.save), or as HDF5 (MATLAB: save -v7.3).';
  if (Math.max(size, packed.size) > MAX_INFLATED_BYTES) {
    throw new FileError(
      packed.path,
      `a compressed array may unpack to ${MAX_INFLATED_BYTES / 1e9} GB at most. ${remedy}`,
    );
  }
  if (size > HARMLESS_INFLATED_BYTES && size > packed.size * MAX_COMPRESSION_RATIO) {
    const cause = `${packed.size} compressed bytes claim to unpack to ${size}, far more than radar samples do.`;
    throw new FileError(packed.path, `${cause} ${remedy}`);
  }
}

function inflate(packed: Bytes, length: number, wrapping: Wrapping, options: ZlibOptions): Buffer {
  const input = readHead(packed, length);
  try {
    return (wrapping === 'zlib' ? inflateSync : inflateRawSync)(input, options);
  } catch (error) {
    throw new FileError(packed.path, `its compressed data is damaged (${messageOf(error)}). Copy or save it again.`);
  }
}
