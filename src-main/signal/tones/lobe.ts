import type { WindowName } from '@main/domain/detection/recipe';
import { fftOf } from '../fft';
import { unitWindow } from '../windows';

/** What a windowed FFT makes of one tone, along one axis. */
export interface Lobe {
  bins: number;
  /** The top's amplitude, for samples of amplitude 1. */
  gain: number;
  /** I and Q at every step of a whole turn, with 1 at the top. */
  shape: Float32Array;
  /** The greatest power at each whole number of bins from the top, or further. */
  envelope: Float32Array;
}

/** A tone lies on one of so many steps in each bin. */
export const STEPS_A_BIN = 64;

/** `sign` is -1 for an axis that runs against the FFT's bins. */
export function lobeOf(name: WindowName, samples: number, bins: number, sign = 1): Lobe {
  const fft = fftOf(bins * STEPS_A_BIN);
  const buffer = fft.buffer().fill(0);
  unitWindow(name, samples).forEach((weight, sample) => (buffer[2 * sample] = weight));
  fft.forward();
  const gain = buffer[0];
  const shape = buffer.map((part, at) => ((at % 2 === 1 ? sign : 1) * part) / gain);
  const envelope = new Float32Array((bins >> 1) + 1);
  for (let step = fft.length / 2, most = 0; step >= 0; step--) {
    most = Math.max(most, shape[2 * step] ** 2 + shape[2 * step + 1] ** 2);
    envelope[Math.floor(step / STEPS_A_BIN)] = most;
  }
  return { bins, gain, shape, envelope };
}

/** Where in `shape` a bin finds a tone at `position`. Both may lie past the axis, which wraps. */
export function stepOf({ shape }: Lobe, bin: number, position: number): number {
  const at = (2 * (bin * STEPS_A_BIN - Math.round(position * STEPS_A_BIN))) % shape.length;
  return at < 0 ? at + shape.length : at;
}

/** The bins about a position beyond which the lobe stays under `share` of its top's power; one turn at most. */
export function reachOf({ bins, envelope }: Lobe, position: number, share: number): { first: number; end: number } {
  let reach = 1;
  while (reach < envelope.length && envelope[reach] > share) reach++;
  const count = Math.min(2 * reach, bins);
  const first = Math.floor(position) + 1 - (count >> 1);
  return { first, end: first + count };
}
