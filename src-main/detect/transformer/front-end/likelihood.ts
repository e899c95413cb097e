import { wrap, wrapAroundZero } from '@main/domain/axis';
import { fromDb } from '@main/domain/plane';
import { along, powerOf, tone } from '../../classical/complex-vectors';
import { clutterShare, othersPower, type Surroundings } from './surroundings';

/** What the compound-Gaussian model makes of a cell, at the speeds near its best. Ratios are in nats. */
export interface Likelihoods {
  /** Of a steady target against none, at each of `SNRS`, over those speeds and all textures. */
  ratios: number[];
  /** For each texture: its odds if there is no target, and the highest SINR if there is one. */
  textureOdds: number[];
  sinrs: number[];
  /** The likeliest phase advance. */
  cycles: number;
}

/** After integration. */
const SNRS = [12.5, 16.5, 23].map(fromDb);
/** Over the texture of the reference cells, with the logarithms of their odds in spiky clutter. */
const TEXTURES = [0.08, 0.25, 0.7, 1.8, 4.5, 11];
const TEXTURE_PRIOR = [-2.3, -1.6, -1.05, -1.2, -3, -7];
const SPEEDS_PER_CELL = 6;
/** In Doppler cells. Beside a notch the likeliest speed may lie on its other side. */
const REACH = { clear: 0.5, cluttered: 1.7 };
/** Terms this far under the largest add nothing. */
const NEGLIGIBLE_NATS = 8;

export type LikelihoodMeter = (around: Surroundings, gate: number, pulses: Float32Array, near: number) => Likelihoods;

export function likelihoodMeter(pulseCount: number): LikelihoodMeter {
  const speeds = SPEEDS_PER_CELL * pulseCount;
  const tones = Array.from({ length: speeds }, (_, speed) => tone(pulseCount, speed / speeds));
  let overlaps: { of?: Surroundings; bySpeed: Float64Array[] } = { bySpeed: [] };

  /** Each mode's amplitude in a speed's steering vector, I and Q in turn. */
  function overlapAt(around: Surroundings, speed: number): Float64Array {
    if (overlaps.of !== around) overlaps = { of: around, bySpeed: new Array(speeds) };
    return (overlaps.bySpeed[speed] ??= Float64Array.from(
      around.modes.flatMap(({ course }) => along(course, tones[speed])),
    ));
  }

  return (around, gate, pulses, near) => {
    const noise = around.noise.around(gate);
    const inModes = around.modes.flatMap(({ course }) => along(course, pulses));
    const trials = textureTrials(around, gate, inModes);
    const reach = Math.round(SPEEDS_PER_CELL * (around.modes.length > 0 ? REACH.cluttered : REACH.clear));
    const sums = SNRS.map(() => new LogSum());
    const sinrs = trials.map(() => 0);
    const middle = Math.round(near * speeds);
    for (let step = middle - reach; step <= middle + reach; step++) {
      const plain = along(tones[wrap(step, speeds)], pulses);
      const overlap = overlapAt(around, wrap(step, speeds));
      for (let trial = 0; trial < trials.length; trial++) {
        const { shares, odds } = trials[trial];
        let real = plain[0];
        let imaginary = plain[1];
        let gain = 1 + 1e-5;
        for (let mode = 0, at = 0; mode < shares.length; mode++, at += 2) {
          real -= shares[mode] * (overlap[at] * inModes[at] + overlap[at + 1] * inModes[at + 1]);
          imaginary -= shares[mode] * (overlap[at] * inModes[at + 1] - overlap[at + 1] * inModes[at]);
          gain -= shares[mode] * (overlap[at] * overlap[at] + overlap[at + 1] * overlap[at + 1]);
        }
        const power = (real * real + imaginary * imaginary) / noise;
        sinrs[trial] = Math.max(sinrs[trial], power / gain);
        for (let level = 0; level < SNRS.length; level++) {
          const argument = 2 * Math.sqrt(SNRS[level] * power);
          sums[level].add(odds + argument - SNRS[level] * gain, argument, step);
        }
      }
    }
    const isClear = trials.length === 1;
    return {
      ratios: sums.map((sum) => sum.total() - Math.log(SPEEDS_PER_CELL)),
      textureOdds: isClear ? TEXTURE_PRIOR : trials.map(({ odds }) => odds),
      sinrs: isClear ? TEXTURES.map(() => sinrs[0]) : sinrs,
      cycles: wrapAroundZero(sums[1].bestStep / speeds, 1),
    };
  };
}

/** The Wiener filter for each texture, and the logarithm of that texture's probability in a cell without a target. */
function textureTrials(around: Surroundings, gate: number, inModes: number[]): { shares: number[]; odds: number }[] {
  if (around.modes.length === 0) return [{ shares: [], odds: 0 }];
  const [noise, expected] = [around.noise.around(gate), around.texture.around(gate)];
  const own = around.modes.map((_, mode) => powerOf([inModes[2 * mode], inModes[2 * mode + 1]]));
  const usual = own.map((inMode, mode) => expected * othersPower(around, gate, mode, inMode));
  const trials = TEXTURES.map((texture, index) => {
    let odds = TEXTURE_PRIOR[index];
    const shares = usual.map((power, mode) => {
      const clutter = texture * power;
      odds -= own[mode] / (clutter + noise) + Math.log1p(clutter / noise);
      return clutterShare(clutter, noise);
    });
    return { shares, odds };
  });
  const top = Math.max(...trials.map(({ odds }) => odds));
  const total = top + Math.log(trials.reduce((sum, { odds }) => sum + Math.exp(odds - top), 0));
  return trials.map(({ shares, odds }) => ({ shares, odds: odds - total }));
}

/** The logarithm of a sum of terms exp(exponent - x) I0(x), which would overflow as they stand. */
class LogSum {
  bestStep = 0;
  private top = -Infinity;
  private sum = 0;

  add(exponent: number, besselArgument: number, step: number): void {
    if (exponent < this.top - NEGLIGIBLE_NATS) return;
    if (exponent > this.top) {
      this.sum *= Math.exp(this.top - exponent);
      this.top = exponent;
      this.bestStep = step;
    }
    this.sum += Math.exp(exponent - this.top) / Math.sqrt(1 + 2 * Math.PI * besselArgument);
  }

  total(): number {
    return this.top + Math.log(this.sum);
  }
}
