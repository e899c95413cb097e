import { greatest, least, range } from 'd3-array';
import { FileError } from '@main/domain/errors';
import { type Bytes, readBytes } from '../bytes';

/** Before each payload: its sequence number from 1, its length, and a 48-bit count of the bytes sent before it. */
const HEADER_BYTES = 14;
const MAX_PAYLOAD_BYTES = 9000;
/** How many places out of its order a packet may have been written. */
const DISORDER = 64;

/** The samples of a capture that was saved with its packets' headers. */
export interface Unpacked extends Bytes {
  /** Of the first packet that arrived. */
  firstByte: number;
  packetCount: number;
  lostCount: number;
}

/** The name of a file proves nothing; two headers whose byte counts agree with their numbers do. */
export function hasPacketHeaders(bytes: Bytes): boolean {
  if (bytes.size < HEADER_BYTES) return false;
  const first = readBytes(bytes, 0, HEADER_BYTES);
  const length = first.readUInt32LE(4);
  if (length === 0 || length > MAX_PAYLOAD_BYTES || bytes.size < 2 * HEADER_BYTES + length) return false;
  const second = readBytes(bytes, HEADER_BYTES + length, HEADER_BYTES);
  const step = second.readUInt32LE(0) - first.readUInt32LE(0);
  return step !== 0 && second.readUIntLE(8, 6) - first.readUIntLE(8, 6) === step * length;
}

/** Puts each payload where its number says, and zeros where one was lost. Packets are found by bisection. */
export function withoutPacketHeaders(bytes: Bytes): Unpacked {
  const payloadBytes = readBytes(bytes, 0, HEADER_BYTES).readUInt32LE(4);
  const recordBytes = HEADER_BYTES + payloadBytes;
  const recordCount = Math.ceil((bytes.size - HEADER_BYTES) / recordBytes);
  const damaged = (): FileError =>
    new FileError(bytes.path, "its packet headers are damaged. Use mmWave Studio's reordered file, or copy it again.");

  function packetsIn(from: number, to: number): { start: number; payload: Buffer }[] {
    const [first, end] = [Math.max(0, from), Math.min(recordCount, to)];
    const records = readBytes(
      bytes,
      first * recordBytes,
      Math.min(bytes.size, end * recordBytes) - first * recordBytes,
    );
    return range(end - first).map((index) => {
      const record = records.subarray(index * recordBytes, (index + 1) * recordBytes);
      const [number, length] = [record.readUInt32LE(0), record.readUInt32LE(4)];
      if (number === 0 || (length !== payloadBytes && first + index < recordCount - 1)) throw damaged();
      return { start: (number - 1) * payloadBytes, payload: record.subarray(HEADER_BYTES, HEADER_BYTES + length) };
    });
  }

  function recordAt(position: number): number {
    let [low, high] = [0, recordCount];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (packetsIn(middle, middle + 1)[0].start < position) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  const first = least(packetsIn(0, DISORDER), ({ start }) => start);
  const last = greatest(packetsIn(recordCount - DISORDER, recordCount), ({ start }) => start);
  if (!first || !last) throw damaged();
  const packetCount = (last.start - first.start) / payloadBytes + 1;
  if (packetCount > 2 * recordCount + DISORDER || packetCount < recordCount / 2) throw damaged();
  return {
    path: bytes.path,
    size: last.start + last.payload.length,
    firstByte: first.start,
    packetCount,
    lostCount: Math.max(0, packetCount - recordCount),
    readInto(target, position) {
      target.fill(0);
      const end = position + target.length;
      for (const { start, payload } of packetsIn(recordAt(position) - 2 * DISORDER, recordAt(end) + 2 * DISORDER)) {
        const [from, to] = [Math.max(start, position), Math.min(start + payload.length, end)];
        if (from < to) target.set(payload.subarray(from - start, to - start), from - position);
      }
    },
  };
}
