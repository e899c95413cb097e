import type { Complex } from './complex-vectors';

// Burg's method from sums of lagged products (Vos, 2013). Neighbouring models share most of their reference cells, so each
// cell's sums are taken once. Only the few products at a CPI's two ends are taken for each model.

/** Complex values, I and Q in turn. The first tap of a prediction-error filter is 1. */
export type Taps = number[];

/** Of one CPI's cells. A cell is given by where its pulses start in `iq`. */
export interface LagSums {
  iq: Float32Array;
  pulses: number;
  sums: Float64Array;
  /** Where a cell's sums of x[t] x*[t - lag] start in `sums`. They are there for each lag up to this one. */
  upTo(from: number, lag: number): number;
}

export function lagSumsOf(iq: Float32Array, pulses: number, mostLag: number): LagSums {
  const [size, stride] = [2 * pulses, 2 * (mostLag + 2)];
  const known = new Uint8Array(Math.ceil(iq.length / size));
  const sums = new Float64Array(known.length * stride);
  function upTo(from: number, lag: number): number {
    const cell = (from / size) | 0;
    for (; known[cell] <= lag; known[cell] += 2)
      writeTwoLags(iq, from, from + size, known[cell], sums, cell * stride + 2 * known[cell]);
    return cell * stride;
  }
  return { iq, pulses, sums, upTo };
}

/** The sums for a lag and the next, which share their loads. `| 0` spares the overflow checks. */
function writeTwoLags(iq: Float32Array, from: number, end: number, lag: number, sums: Float64Array, to: number): void {
  // prettier-ignore
  let ownI = 0, ownQ = 0, nextI = 0, nextQ = 0, lastI = 0, lastQ = 0;
  for (let at = from | 0, later = (from + 2 * lag) | 0; later < end; at = (at + 2) | 0, later = (later + 2) | 0) {
    // prettier-ignore
    const real = iq[at], imaginary = iq[at | 1], laterI = iq[later], laterQ = iq[later | 1];
    ownI += laterI * real + laterQ * imaginary;
    ownQ += laterQ * real - laterI * imaginary;
    nextI += laterI * lastI + laterQ * lastQ;
    nextQ += laterQ * lastI - laterI * lastQ;
    lastI = real;
    lastQ = imaginary;
  }
  sums[to] = ownI;
  sums[to + 1] = ownQ;
  sums[to + 2] = nextI;
  sums[to + 3] = nextQ;
}

/** The next order's filter, by Levinson's recursion. */
export function raised(taps: Taps, [real, imaginary]: Complex): Taps {
  const next = [...taps, real, imaginary];
  for (let at = 2; at < taps.length; at += 2) {
    const mirror = taps.length - at;
    next[at] += real * taps[mirror] + imaginary * taps[mirror + 1];
    next[at + 1] += imaginary * taps[mirror] - real * taps[mirror + 1];
  }
  return next;
}

/** Under this share of the cells' energy, the errors are rounding. */
const LEAST_ENERGY = 1e-14;

/** Takes some weighted cells. The result takes each order's filter in turn, from order 0, and gives the next reflection. */
export function burgStages(
  mostOrder: number,
): (lags: LagSums, offsets: number[], weights: number[]) => (taps: Taps) => Complex {
  const side = (2 * (mostOrder + 1)) | 0;
  /** At [lag, count]: the sum of that lag's products, and of the first or last `count` of them. */
  const [whole, heads, tails] = [side, side * side, side * side].map((length) => new Float64Array(length));

  function addLag({ iq, pulses, sums, upTo }: LagSums, offsets: number[], weights: number[], order: number): void {
    whole[2 * order] = whole[2 * order + 1] = 0;
    for (let cell = 0; cell < offsets.length; cell++) {
      const at = upTo(offsets[cell], order) + 2 * order;
      whole[2 * order] += weights[cell] * sums[at];
      whole[2 * order + 1] += weights[cell] * sums[at + 1];
    }
    for (let lag = 0; lag < order; lag++) {
      const to = lag * side + 2 * (order - lag);
      extend(heads, to, iq, offsets, weights, order - 1, lag);
      extend(tails, to, iq, offsets, weights, pulses - order + lag, lag);
    }
  }

  /** From the sums of x[t - i] x*[t - j] over the t at which the next order's filter lies wholly within the CPI. */
  function reflectionOf(taps: Taps): Complex {
    const order = taps.length >> 1;
    let real = 0;
    let imaginary = 0;
    let energy = 0;
    for (let i = 0; i < order; i++) {
      for (let j = 0; j < order; j++) {
        // The backward filter is the forward one, conjugated and turned round.
        const likeI = taps[2 * i] * taps[2 * j] + taps[2 * i + 1] * taps[2 * j + 1];
        const likeQ = taps[2 * i + 1] * taps[2 * j] - taps[2 * i] * taps[2 * j + 1];
        energy += likeI * (sumAt(order, i, j, 0) + sumAt(order, order - j, order - i, 0));
        energy -= likeQ * (sumAt(order, i, j, 1) + sumAt(order, order - j, order - i, 1));
        const crossI = taps[2 * i] * taps[2 * j] - taps[2 * i + 1] * taps[2 * j + 1];
        const crossQ = taps[2 * i + 1] * taps[2 * j] + taps[2 * i] * taps[2 * j + 1];
        const sumI = sumAt(order, i, order - j, 0);
        const sumQ = sumAt(order, i, order - j, 1);
        real += crossI * sumI - crossQ * sumQ;
        imaginary += crossI * sumQ + crossQ * sumI;
      }
    }
    if (!(energy > LEAST_ENERGY * whole[0])) return [0, 0];
    const scale = -2 / Math.max(energy, 2 * Math.sqrt(real * real + imaginary * imaginary));
    return [scale * real, scale * imaginary];
  }

  /** `part` is 0 for I and 1 for Q. */
  function sumAt(order: number, i: number, j: number, part: number): number {
    const low = i < j ? i : j;
    const lag = i + j - 2 * low;
    const row = lag * side + part;
    const sum = whole[2 * lag + part] - heads[row + 2 * (order - low - lag)] - tails[row + 2 * low];
    return part === 1 && j < i ? -sum : sum;
  }

  return (lags, offsets, weights) => {
    addLag(lags, offsets, weights, 0);
    return (taps) => {
      addLag(lags, offsets, weights, taps.length >> 1);
      return reflectionOf(taps);
    };
  };
}

/** Writes the sum before `to`, plus the weighted cells' products of one pulse with the one `lag` earlier. */
function extend(
  ends: Float64Array,
  to: number,
  iq: Float32Array,
  offsets: number[],
  weights: number[],
  pulse: number,
  lag: number,
): void {
  let real = ends[to - 2];
  let imaginary = ends[to - 1];
  for (let cell = 0; cell < offsets.length; cell++) {
    const later = (offsets[cell] + 2 * pulse) | 0;
    const at = (later - 2 * lag) | 0;
    real += weights[cell] * (iq[later] * iq[at] + iq[later | 1] * iq[at | 1]);
    imaginary += weights[cell] * (iq[later | 1] * iq[at] - iq[later] * iq[at | 1]);
  }
  ends[to] = real;
  ends[to + 1] = imaginary;
}

/** The mean power of each cell's prediction errors: the filter's whole output, less where it overhangs the CPI's ends. */
export function errorPowers({ iq, pulses, sums, upTo }: LagSums, offsets: number[], taps: Taps): number[] {
  const order = (taps.length >> 1) - 1;
  const lagged = new Float64Array(taps.length);
  for (let shift = 0; shift < taps.length; shift += 2) {
    for (let at = 0, twice = shift > 0 ? 2 : 1; at + shift < taps.length; at += 2) {
      lagged[shift] += twice * (taps[at] * taps[at + shift] + taps[at + 1] * taps[at + shift + 1]);
      lagged[shift + 1] += twice * (taps[at] * taps[at + shift + 1] - taps[at + 1] * taps[at + shift]);
    }
  }
  function outputPower(at: number, firstTap: number, endTap: number): number {
    let real = 0;
    let imaginary = 0;
    for (let tap = 2 * firstTap; tap < 2 * endTap; tap += 2) {
      real += taps[tap] * iq[at - tap] - taps[tap + 1] * iq[at - tap + 1];
      imaginary += taps[tap] * iq[at - tap + 1] + taps[tap + 1] * iq[at - tap];
    }
    return real * real + imaginary * imaginary;
  }
  return offsets.map((from) => {
    let energy = 0;
    for (let at = 0, start = upTo(from, order); at < lagged.length; at++) energy += lagged[at] * sums[start + at];
    for (let over = 0; over < order; over++)
      energy -=
        outputPower(from + 2 * over, 0, over + 1) + outputPower(from + 2 * (pulses + over), over + 1, order + 1);
    return Math.max(0, energy) / (pulses - order);
  });
}
