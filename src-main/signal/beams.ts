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

interface Pair {
  first: number;
  second: number;
}

/** The pairs of elements at one distance, and that distance's weight at each azimuth bin. */
interface Baseline {
  pairs: Pair[];
  cosines: Float64Array;
  sines: Float64Array;
}

export function beamsOf(row: Element[], azimuth: Axis): Beams {
  const baselines = baselinesOf(row, azimuth);
  const sums = new Float64Array(azimuth.length);
  const products = new Float64Array(2 * row.length * row.length);
  return {
    overCells(samples, cells, power) {
      sums.fill(0);
      for (let first = 0; first < row.length; first += 2) {
        writeOwnProducts(samples, row.length, cells, first, products);
        for (let second = 0; second < first; second += 2)
          writeProducts(samples, row.length, cells, first, second, products);
      }
      for (const { pairs, cosines, sines } of baselines) {
        let real = 0;
        let imaginary = 0;
        for (const { first, second } of pairs) {
          const at = 2 * (Math.max(first, second) * row.length + Math.min(first, second));
          real += products[at];
          imaginary += Math.sign(first - second) * products[at + 1];
        }
        for (let bin = 0; bin < sums.length; bin++) sums[bin] += real * cosines[bin] + imaginary * sines[bin];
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
  const byDistance = new Map<number, Pair[]>();
  row.forEach((first, firstIndex) =>
    row.forEach((second, secondIndex) => {
      const distance = first.position - second.position;
      if (distance < 0) return;
      if (!byDistance.has(distance)) byDistance.set(distance, []);
      byDistance.get(distance)?.push({ first: firstIndex, second: secondIndex });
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

/**
 * Writes the summed cross products of elements `a` and the next with `c` and the next, as [element, element].
 * A range-azimuth map spends most of its time here: four at once share their loads, and `| 0` spares the overflow checks.
 */
function writeProducts(
  samples: Float64Array,
  elements: number,
  cells: number,
  a: number,
  c: number,
  products: Float64Array,
): void {
  const b = Math.min(a + 1, elements - 1);
  const d = c + 1;
  const size = 2 * cells;
  const toB = (b - a) * size;
  const toC = (c - a) * size;
  const toD = (d - a) * size;
  // prettier-ignore
  let acI = 0, acQ = 0, adI = 0, adQ = 0, bcI = 0, bcQ = 0, bdI = 0, bdQ = 0;
  for (let at = (a * size) | 0, end = (at + size) | 0; at < end; at = (at + 2) | 0) {
    // prettier-ignore
    const aI = samples[at], aQ = samples[at | 1], bI = samples[(at + toB) | 0], bQ = samples[(at + toB) | 1],
      cI = samples[(at + toC) | 0], cQ = samples[(at + toC) | 1], dI = samples[(at + toD) | 0], dQ = samples[(at + toD) | 1];
    acI += aI * cI + aQ * cQ;
    acQ += aQ * cI - aI * cQ;
    adI += aI * dI + aQ * dQ;
    adQ += aQ * dI - aI * dQ;
    bcI += bI * cI + bQ * cQ;
    bcQ += bQ * cI - bI * cQ;
    bdI += bI * dI + bQ * dQ;
    bdQ += bQ * dI - bI * dQ;
  }
  writePair(products, a * elements + c, acI, acQ);
  writePair(products, a * elements + d, adI, adQ);
  writePair(products, b * elements + c, bcI, bcQ);
  writePair(products, b * elements + d, bdI, bdQ);
}

/** The same for `a` and the next with themselves, which takes half the multiplications. */
function writeOwnProducts(
  samples: Float64Array,
  elements: number,
  cells: number,
  a: number,
  products: Float64Array,
): void {
  const b = Math.min(a + 1, elements - 1);
  const size = 2 * cells;
  const toB = (b - a) * size;
  // prettier-ignore
  let aa = 0, bb = 0, baI = 0, baQ = 0;
  for (let at = (a * size) | 0, end = (at + size) | 0; at < end; at = (at + 2) | 0) {
    // prettier-ignore
    const aI = samples[at], aQ = samples[at | 1], bI = samples[(at + toB) | 0], bQ = samples[(at + toB) | 1];
    aa += aI * aI + aQ * aQ;
    bb += bI * bI + bQ * bQ;
    baI += bI * aI + bQ * aQ;
    baQ += bQ * aI - bI * aQ;
  }
  writePair(products, a * elements + a, aa, 0);
  writePair(products, b * elements + a, baI, baQ);
  writePair(products, b * elements + b, bb, 0);
}

function writePair(values: Float64Array, index: number, real: number, imaginary: number): void {
  values[2 * index] = real;
  values[2 * index + 1] = imaginary;
}

function addSteered(samples: Float64Array, pair: Pair, cosine: number, sine: number, sums: Float64Array): void {
  const cells = sums.length;
  for (let cell = 0, a = 2 * cells * pair.first, b = 2 * cells * pair.second; cell < cells; cell++, a += 2, b += 2) {
    const real = samples[a] * samples[b] + samples[a + 1] * samples[b + 1];
    const imaginary = samples[a + 1] * samples[b] - samples[a] * samples[b + 1];
    sums[cell] += real * cosine + imaginary * sine;
  }
}
