// A typed array with a buffer of its own takes a microsecond to make and collect. These share slabs, as Node's small
// Buffers do. Like new ones they hold zeros, but their `buffer` is not theirs alone: do not send or store them.

const SLAB_BYTES = 2 ** 15;
const LARGEST_SHARED_BYTES = 2 ** 12;

let slab = new ArrayBuffer(0);
let usedBytes = 0;

/** It may start a new slab. */
function carve(bytes: number): number {
  if (usedBytes + bytes > slab.byteLength) [slab, usedBytes] = [new ArrayBuffer(SLAB_BYTES), 0];
  const offset = usedBytes;
  usedBytes += (bytes + 7) & ~7;
  return offset;
}

export function smallFloats(length: number): Float32Array {
  if (4 * length > LARGEST_SHARED_BYTES) return new Float32Array(length);
  const offset = carve(4 * length);
  return new Float32Array(slab, offset, length);
}

export function smallDoubles(length: number): Float64Array {
  if (8 * length > LARGEST_SHARED_BYTES) return new Float64Array(length);
  const offset = carve(8 * length);
  return new Float64Array(slab, offset, length);
}

export function smallCopy(values: Float32Array): Float32Array {
  const copy = smallFloats(values.length);
  copy.set(values);
  return copy;
}
