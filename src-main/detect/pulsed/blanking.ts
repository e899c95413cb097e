import { cfarFactor } from '../cfar-threshold';
import type { Swath } from './swath';

/** With fewer, a burst cannot be told from an echo that fluctuates. */
export const FEWEST_BLANKING_PULSES = 4;
/** The chance that a sample of noise is taken for a burst. */
const BLANKING_ALARM = 1e-6;
/** Samples over this many times their range's mean stay out of it, so that several bursts cannot hide each other. */
const CENSORED_OVER = 3;
/** Of noise it is 2, so that most ranges are passed over. */
const LEAST_KURTOSIS = 2.8;

/** The samples without the receiver's dead time and other radars' pulses. They last until the next call. */
export type Blanker = (raw: Float32Array) => { iq: Float32Array; blanked: number };

/** An echo is at its range in every pulse, and another radar's burst in only a few. */
export function blankerOf({ radar, chain, live }: Swath): Blanker {
  const { samples, pulses, channels } = radar;
  const isOn = chain.blanking === 'on' && pulses >= FEWEST_BLANKING_PULSES;
  const hasDeadTime = live.end - live.first < samples;
  const factor = cfarFactor(BLANKING_ALARM, { looks: 1, trainingCells: Math.max(1, pulses - 1) });
  const [sums, squares, column] = [new Float64Array(samples), new Float64Array(samples), new Float32Array(pulses)];
  let own: Float32Array | undefined;

  function burstsIn(iq: Float32Array, from: number): number[] {
    tally(iq, from, pulses, sums, squares);
    const bursts: number[] = [];
    for (let sample = live.first; sample < live.end; sample++) {
      const mean = sums[sample] / pulses;
      if (!(squares[sample] > LEAST_KURTOSIS * pulses * mean * mean)) continue;
      const at = (pulse: number): number => from + 2 * (pulse * samples + sample);
      for (let pulse = 0; pulse < pulses; pulse++) column[pulse] = iq[at(pulse)] ** 2 + iq[at(pulse) + 1] ** 2;
      const limit = factor * usualPower(column, mean);
      for (let pulse = 0; pulse < pulses; pulse++) if (column[pulse] > limit) bursts.push(at(pulse));
    }
    return bursts;
  }

  return (raw) => {
    const bursts: number[][] = [];
    for (let channel = 0; isOn && channel < channels; channel++)
      bursts.push(burstsIn(raw, 2 * channel * pulses * samples));
    const places = bursts.flat();
    if (places.length === 0 && !hasDeadTime) return { iq: raw, blanked: 0 };
    const iq = (own ??= new Float32Array(raw.length));
    iq.set(raw);
    for (const at of places) iq[at] = iq[at + 1] = 0;
    for (let row = 0; row < iq.length; row += 2 * samples)
      iq.fill(0, row, row + 2 * live.first).fill(0, row + 2 * live.end, row + 2 * samples);
    return { iq, blanked: places.length };
  };
}

/** The mean of the powers that are no outliers, or of all but the highest if that is less. */
function usualPower(powers: Float32Array, mean: number): number {
  let [kept, count, most] = [0, 0, 0];
  for (let pulse = 0; pulse < powers.length; pulse++) {
    most = Math.max(most, powers[pulse]);
    if (powers[pulse] > CENSORED_OVER * mean) continue;
    kept += powers[pulse];
    count++;
  }
  const others = (mean * powers.length - most) / (powers.length - 1);
  // Censoring leaves noise with 84 % of its mean.
  return Math.min(others, kept / count / 0.84);
}

/** Takes two pulses at a time, which halves the writes. `| 0` spares the overflow checks. */
function tally(iq: Float32Array, from: number, pulses: number, sums: Float64Array, squares: Float64Array): void {
  sums.fill(0);
  squares.fill(0);
  const samples = sums.length | 0;
  for (let pulse = 0; pulse < pulses; pulse += 2) {
    const toNext = pulse + 1 < pulses ? 2 * samples : 0;
    for (let sample = 0, at = (from + 2 * pulse * samples) | 0; sample < samples; sample++, at = (at + 2) | 0) {
      const first = powerAt(iq, at);
      const second = toNext > 0 ? powerAt(iq, (at + toNext) | 0) : 0;
      sums[sample] += first + second;
      squares[sample] += first * first + second * second;
    }
  }
}

function powerAt(iq: Float32Array, at: number): number {
  const real = iq[at];
  const imaginary = iq[at | 1];
  return real * real + imaginary * imaginary;
}
