import { type Axis, wrapAroundZero } from '@main/domain/axis';
import { interpolatePeak } from '@main/signal/interpolate-peak';

/** One plane wave in an array's snapshot (I and Q of each element in turn). */
export interface Wave {
  sine: number;
  /** Summed over the elements. */
  energy: number;
  /** The snapshot without it. */
  rest: Float32Array;
}

export type WaveFinder = (snapshot: Float32Array) => Wave;

export function energyOf(snapshot: Float32Array): number {
  return snapshot.reduce((sum, part) => sum + part * part, 0);
}

/** Finds the strongest wave for elements at these positions, in half wavelengths. */
export function waveFinder(positions: number[], azimuth: Axis): WaveFinder {
  const size = 2 * positions.length;
  const steering = (sine: number): number[] =>
    positions.flatMap((position) => [Math.cos(Math.PI * position * sine), Math.sin(Math.PI * position * sine)]);
  // One bin more at either end gives every bin its two neighbours.
  const sineOf = (bin: number): number => azimuth.start + (bin - 1) * azimuth.step;
  const powers = new Float64Array(azimuth.length + 2);
  const table = Float64Array.from(Array.from(powers, (_, bin) => steering(sineOf(bin))).flat());
  const sum = new Float64Array(2);

  return (snapshot) => {
    let best = 1;
    for (let bin = 0; bin < powers.length; bin++) {
      correlate(snapshot, table, bin * size, sum);
      powers[bin] = sum[0] * sum[0] + sum[1] * sum[1];
      if (bin > 1 && bin <= azimuth.length && powers[bin] > powers[best]) best = bin;
    }
    const sine = wrapAroundZero(
      sineOf(best + interpolatePeak(powers[best - 1], powers[best], powers[best + 1]).offset),
      2,
    );
    const vector = Float64Array.from(steering(sine));
    correlate(snapshot, vector, 0, sum);
    const [real, imaginary] = [sum[0] / positions.length, sum[1] / positions.length];
    const rest = snapshot.slice();
    for (let at = 0; at < size; at += 2) {
      rest[at] -= real * vector[at] - imaginary * vector[at + 1];
      rest[at + 1] -= real * vector[at + 1] + imaginary * vector[at];
    }
    return { sine, energy: positions.length * (real * real + imaginary * imaginary), rest };
  };
}

function correlate(snapshot: Float32Array, vectors: Float64Array, from: number, sum: Float64Array): void {
  let real = 0;
  let imaginary = 0;
  for (let at = 0; at < snapshot.length; at += 2) {
    real += snapshot[at] * vectors[from + at] + snapshot[at + 1] * vectors[from + at + 1];
    imaginary += snapshot[at + 1] * vectors[from + at] - snapshot[at] * vectors[from + at + 1];
  }
  sum[0] = real;
  sum[1] = imaginary;
}

const RELAX_ROUNDS = 4;

/** Two waves, each found again in turn with the other taken out (Li and Stoica's RELAX). The last has the residual. */
export function twoWaves(snapshot: Float32Array, strongest: Wave, find: WaveFinder): [Wave, Wave] {
  let [earlier, later] = [strongest, find(strongest.rest)];
  for (let step = 0; step < 2 * RELAX_ROUNDS; step++) {
    const withoutLater = snapshot.map((part, at) => part - earlier.rest[at] + later.rest[at]);
    [earlier, later] = [{ ...later, rest: withoutLater }, find(withoutLater)];
  }
  return [earlier, later];
}
