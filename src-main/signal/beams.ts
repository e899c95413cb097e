import type { Axis, Bins } from '@main/domain/axis';
import type { Element } from './fmcw-axes';

/**
 * Bartlett's beamformer by way of the covariance: beam power is the elements' power plus, for each distance between two
 * elements, their summed cross product turned by that distance's phase. Averaging before steering spares the full cube.
 * Samples come as [element, cell], I and Q in turn.
 */
export interface Beams {
  /** Writes the mean power over the cells, for every azimuth bin. */
  overCells(samples: Float64Array, cells: number, power: Float32Array): void;
  /** Makes a function that writes the mean power over these azimuth bins, for every cell. */
  overAzimuths(bins: Bins): (samples: Float64Array, power: Float32Array) => void;
}

/** The pairs of elements at one distance, and that distance's weight at each azimuth bin. */
interface Baseline {
  pairs: [number, number][];
  cosines: Float64Array;
  sines: Float64Array;
}

export function beamsOf(row: Element[], azimuth: Axis): Beams {
  const baselines = baselinesOf(row, azimuth);
  const sums = new Float64Array(azimuth.length);
  const product = new Float64Array(2);
  return {
    overCells(samples, cells, power) {
      sums.fill(0);
      for (const { pairs, cosines, sines } of baselines) {
        product.fill(0);
        for (const [first, second] of pairs) addProduct(samples, 2 * cells * first, 2 * cells * second, cells, product);
        for (let bin = 0; bin < sums.length; bin++) sums[bin] += product[0] * cosines[bin] + product[1] * sines[bin];
      }
      for (let bin = 0; bin < sums.length; bin++) power[bin] = Math.max(0, sums[bin] / cells);
    },
    overAzimuths({ first, count }) {
      const mean = (weights: Float64Array): number =>
        weights.slice(first, first + count).reduce((a, b) => a + b) / count;
      const terms = baselines.flatMap(({ pairs, cosines, sines }) =>
        pairs.map((pair) => ({ pair, cosine: mean(cosines), sine: mean(sines) })),
      );
      return (samples, power) => {
        const cellSums = new Float64Array(power.length);
        for (const { pair, cosine, sine } of terms) addSteered(samples, pair, cosine, sine, cellSums);
        for (let cell = 0; cell < power.length; cell++) power[cell] = Math.max(0, cellSums[cell]);
      };
    },
  };
}

function baselinesOf(row: Element[], azimuth: Axis): Baseline[] {
  const byDistance = new Map<number, [number, number][]>();
  row.forEach((first, firstIndex) =>
    row.forEach((second, secondIndex) => {
      const distance = first.position - second.position;
      if (distance < 0) return;
      if (!byDistance.has(distance)) byDistance.set(distance, []);
      byDistance.get(distance)?.push([firstIndex, secondIndex]);
    }),
  );
  return [...byDistance].map(([distance, pairs]) => {
    // Each pair also stands for its mirror image, whose product is the conjugate.
    const weight = (distance === 0 ? 1 : 2) / row.length;
    const phases = new Float64Array(azimuth.length).map(
      (_, bin) => Math.PI * distance * (azimuth.start + bin * azimuth.step),
    );
    return {
      pairs,
      cosines: phases.map((phase) => weight * Math.cos(phase)),
      sines: phases.map((phase) => weight * Math.sin(phase)),
    };
  });
}

function addProduct(samples: Float64Array, first: number, second: number, cells: number, product: Float64Array): void {
  let real = 0;
  let imaginary = 0;
  // `| 0` spares the overflow checks, in the loop where a range-azimuth map spends most of its time.
  for (let a = first, b = second, end = first + 2 * cells; a < end; a = (a + 2) | 0, b = (b + 2) | 0) {
    const firstI = samples[a];
    const firstQ = samples[a | 1];
    const secondI = samples[b];
    const secondQ = samples[b | 1];
    real += firstI * secondI + firstQ * secondQ;
    imaginary += firstQ * secondI - firstI * secondQ;
  }
  product[0] += real;
  product[1] += imaginary;
}

function addSteered(
  samples: Float64Array,
  pair: [number, number],
  cosine: number,
  sine: number,
  sums: Float64Array,
): void {
  const cells = sums.length;
  for (let cell = 0, a = 2 * cells * pair[0], b = 2 * cells * pair[1]; cell < cells; cell++, a += 2, b += 2) {
    const real = samples[a] * samples[b] + samples[a + 1] * samples[b + 1];
    const imaginary = samples[a + 1] * samples[b] - samples[a] * samples[b + 1];
    sums[cell] += real * cosine + imaginary * sine;
  }
}
