import { range } from 'd3-array';
import { selectRank } from '@main/domain/select';

/** A burst lasts several samples, so each is judged with those after it. */
const RUN_SAMPLES = 4;
/** In standard deviations over the usual energy: where a burst is sure, and how far its flanks reach. */
const DEVIATIONS = { core: 6, flank: 2 };
/** Times the usual energy. However even the rest is, a fainter burst is not worth its gap. */
const FAINTEST = 8;
/** The two windows' mean power. Where they fall under it, a burst does little harm, and must be stronger to count. */
const WINDOW_FLOOR = (3 / 8) ** 2;
/** The usual energy is measured on so many runs, where the windows are above this share of their peak power. */
const USUAL = { runs: 256, window: 0.25 };
/** The lower quartile of a normal law lies so many deviations under its median. */
const QUARTILE_DEVIATIONS = 0.6745;
/** Of the echoes' energy: the windows' far sidelobes, which the echoes' model leaves out. */
const MODEL_ERROR = 1e-4;
const FEWEST_CHIRPS_TO_COMPARE = 4;

/**
 * Takes one transmitter's windowed frames, a receiver each, and gives the samples that bursts fill, in rising order.
 * Without `echoes` to take out, it spares what stands out at the same sample of most chirps, as a row of posts does.
 */
export type BurstFinder = (planes: Float32Array[], echoes?: Float32Array[]) => number[];

/** `window` is that of the whole frame, chirp after chirp, with a peak of 1. */
export function burstFinder(window: Float32Array, samples: number): BurstFinder {
  const loops = window.length / samples;
  const [energy, column] = [new Float32Array(window.length + RUN_SAMPLES), new Float32Array(loops)];
  const weights = new Float32Array(energy.length);
  window.forEach((weight, at) => (weights[at] = weight * weight));
  sumRuns(weights);
  const scales = weights.map((weight) => 1 / (weight + RUN_SAMPLES * WINDOW_FLOOR));
  const central = range(window.length).filter((at) => weights[at] > RUN_SAMPLES * USUAL.window);
  const picks = central.filter((_, index) => index % (Math.floor(central.length / USUAL.runs) | 1) === 0);
  const usual = new Float32Array(picks.length);

  /** The cube root of a gamma variable is all but normal (Wilson and Hilferty), whatever its number of looks. */
  function thresholds(least: number): { core: number; flank: number } {
    for (let pick = 0; pick < picks.length; pick++) usual[pick] = energy[picks[pick]] / weights[picks[pick]];
    const median = selectRank(usual);
    const deviation = (Math.cbrt(median) - Math.cbrt(selectRank(usual, usual.length >> 2))) / QUARTILE_DEVIATIONS;
    const over = (deviations: number): number => least + (Math.cbrt(median) + deviations * deviation) ** 3;
    return { core: Math.max(FAINTEST * median, over(DEVIATIONS.core)), flank: over(DEVIATIONS.flank) };
  }

  function runEnergyOf(planes: Float32Array[]): number {
    let total = 0;
    for (const iq of planes) for (const at of picks) total += (iq[2 * at] ** 2 + iq[2 * at + 1] ** 2) / weights[at];
    return (RUN_SAMPLES * total) / picks.length;
  }

  function medianOverChirps(sample: number): number {
    for (let loop = 0, at = sample; loop < loops; loop++, at += samples) column[loop] = energy[at] / weights[at];
    return selectRank(column);
  }

  function nextOver(level: number, from: number): number {
    let at = from;
    while (at < window.length && !(energy[at] * scales[at] > level)) at++;
    return at;
  }

  return (planes, echoes) => {
    if (!echoes && loops < FEWEST_CHIRPS_TO_COMPARE) return [];
    energy.fill(0);
    planes.forEach((plane, rx) => (echoes ? addPowerWithout(plane, echoes[rx], energy) : addPower(plane, energy)));
    sumRuns(energy);
    const { core, flank } = thresholds(echoes ? MODEL_ERROR * runEnergyOf(echoes) : 0);
    const [filled, medians]: number[][] = [[], []];
    // What is not finite is no burst, and is left to be refused.
    if (!(core > 0 && core < Infinity)) return [];
    for (let at = nextOver(core, 0); at < window.length; at = nextOver(core, at + 1)) {
      const level = energy[at] * scales[at];
      if (level === Infinity) return [];
      if (!echoes && level < FAINTEST * (medians[at % samples] ??= medianOverChirps(at % samples))) continue;
      const start = at - (at % samples);
      const done = Math.max(start, (filled.at(-1) ?? -1) + 1);
      let [first, last] = [at, at];
      while (first > done && energy[first - 1] * scales[first - 1] > flank) first--;
      while (last + 1 < start + samples && energy[last + 1] * scales[last + 1] > flank) last++;
      filled.push(...range(Math.max(first, done), Math.min(last + RUN_SAMPLES, start + samples)));
      at = last;
    }
    return filled;
  };
}

function addPower(iq: Float32Array, energy: Float32Array): void {
  for (let at = 0; at < energy.length - RUN_SAMPLES; at++) energy[at] += iq[at << 1] ** 2 + iq[(at << 1) | 1] ** 2;
}

function addPowerWithout(iq: Float32Array, echo: Float32Array, energy: Float32Array): void {
  for (let at = 0; at < energy.length - RUN_SAMPLES; at++)
    energy[at] += (iq[2 * at] - echo[2 * at]) ** 2 + (iq[2 * at + 1] - echo[2 * at + 1]) ** 2;
}

function sumRuns(values: Float32Array): void {
  // prettier-ignore
  let first = values[0], second = values[1], third = values[2];
  for (let at = 0; at < values.length - RUN_SAMPLES; at++) {
    const fourth = values[at + 3];
    values[at] = first + (second + third + fourth);
    first = second;
    second = third;
    third = fourth;
  }
}
