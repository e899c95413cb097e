import { constants, inflateRawSync, inflateSync, type ZlibOptions } from 'node:zlib';
import { FileError } from '@main/domain/errors';
import { type Bytes, readHead, requireBytes } from '../bytes';
import { HARMLESS_INFLATED_BYTES, MAX_COMPRESSION_RATIO, MAX_INFLATED_BYTES } from '../limits';
import { messageOf } from '../text';

type Wrapping = 'zlib' | 'raw';

/** Unpacks the deflated members of one file. */
export interface Inflater {
  /** The start of a member, without unpacking the rest. */
  head(packed: Bytes): Buffer;
  /** Deflate has no index, so any read beyond `head` unpacks the whole member, which then stays in memory. */
  whole(packed: Bytes, size: number, head: Buffer): Bytes;
}

// Enough for any array's header. It may unpack to a thousand times as much, of which only the start is kept.
const PACKED_HEAD_BYTES = 1024;
const KEPT_HEAD_BYTES = 8192;
const REMEDY = 'Save it uncompressed (numpy.save), or as HDF5 (MATLAB: save -v7.3).';

/** The members share one allowance, so that many small bombs get no further than one large one. */
export function inflaterFor(file: Bytes, wrapping: Wrapping): Inflater {
  let unpackedBytes = 0;
  const spend = (size: number): void => requirePlausibleSize(file, (unpackedBytes += size));
  return {
    head(packed) {
      const head = inflate(packed, PACKED_HEAD_BYTES, wrapping, { finishFlush: constants.Z_SYNC_FLUSH });
      spend(head.length);
      return Buffer.from(head.subarray(0, KEPT_HEAD_BYTES));
    },
    whole: (packed, size, head) =>
      lazyBytes(packed.path, size, head, () => {
        if (Math.max(size, packed.size) > MAX_INFLATED_BYTES)
          throw new FileError(
            file.path,
            `a compressed array may unpack to ${MAX_INFLATED_BYTES / 1e9} GB at most. ${REMEDY}`,
          );
        requirePlausibleSize(packed, size);
        spend(size);
        // One chunk with room to spare, so that the result is not copied together from pieces.
        const chunkSize = Math.max(size + 1, constants.Z_MIN_CHUNK);
        return inflate(packed, packed.size, wrapping, { chunkSize, maxOutputLength: chunkSize });
      }),
  };
}

export function isPlausibleSize(packedBytes: number, unpackedBytes: number): boolean {
  return unpackedBytes <= Math.max(HARMLESS_INFLATED_BYTES, packedBytes * MAX_COMPRESSION_RATIO);
}

function requirePlausibleSize(packed: Bytes, size: number): void {
  if (isPlausibleSize(packed.size, size)) return;
  const cause = `${packed.size} compressed bytes claim to unpack to ${size}, far more than radar samples do.`;
  throw new FileError(packed.path, `${cause} ${REMEDY}`);
}

function lazyBytes(path: string, size: number, head: Buffer, unpack: () => Buffer): Bytes {
  let content = head;
  return {
    path,
    size,
    readInto(target, position) {
      const end = position + target.length;
      if (end > content.length && content === head) content = unpack();
      requireBytes({ ...this, size: content.length }, end);
      content.copy(target, 0, position, end);
    },
  };
}

function inflate(packed: Bytes, length: number, wrapping: Wrapping, options: ZlibOptions): Buffer {
  const input = readHead(packed, length);
  try {
    return (wrapping === 'zlib' ? inflateSync : inflateRawSync)(input, options);
  } catch (error) {
    throw new FileError(packed.path, `its compressed data is damaged (${messageOf(error)}). Copy or save it again.`);
  }
}
