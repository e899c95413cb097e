import loadPffft from '@echogarden/pffft-wasm/simd';

const pffft = await loadPffft();
const COMPLEX = 1;
const FORWARD = 0;
const BACKWARD = 1;
const SIMD_BLOCK = 16;

/** An in-place complex FFT on a buffer inside the WebAssembly heap, shared by all callers of its length. */
export interface Fft {
  readonly length: number;
  /** I and Q in turn. Making a plan of a new length can move the heap, so fetch this again after `fftOf`. */
  buffer(): Float32Array;
  forward(): void;
  /** Not divided by the length. */
  inverse(): void;
}

/** The smallest length from `atLeast` up that `fftOf` takes: 16 times a product of twos, threes and fives. */
export function fftLength(atLeast: number): number {
  for (let blocks = Math.max(1, Math.ceil(atLeast / SIMD_BLOCK)); ; blocks++) {
    let rest = blocks;
    for (const factor of [2, 3, 5]) while (rest % factor === 0) rest /= factor;
    if (rest === 1) return blocks * SIMD_BLOCK;
  }
}

const plans = new Map<number, Fft>();

export function fftOf(length: number): Fft {
  const plan = plans.get(length) ?? makePlan(length);
  plans.set(length, plan);
  return plan;
}

function makePlan(length: number): Fft {
  if (fftLength(length) !== length) throw new RangeError(`No FFT of length ${length}: pad to fftLength().`);
  const setup = pffft._pffft_new_setup(length, COMPLEX);
  const bytes = 2 * length * Float32Array.BYTES_PER_ELEMENT;
  const data = pffft._pffft_aligned_malloc(bytes);
  const work = pffft._pffft_aligned_malloc(bytes);
  return {
    length,
    buffer: () => new Float32Array(pffft.HEAPF32.buffer, data, 2 * length),
    forward: () => pffft._pffft_transform_ordered(setup, data, data, work, FORWARD),
    inverse: () => pffft._pffft_transform_ordered(setup, data, data, work, BACKWARD),
  };
}
