import type { FrameChanges, FrameRecipe } from '@main/domain/augmentation/frames';
import { fromDb, noiseFloorOf } from '@main/domain/plane';
import type { FmcwRadar } from '@main/domain/radar';
import { withoutBursts } from '@main/signal/bursts';
import { fmcwAxes, loopStepRadOf } from '@main/signal/fmcw-axes';
import { fmcwCube } from '@main/signal/fmcw-cube';
import type { RadCube } from '@main/signal/rad-cube';
import type { Random } from '@main/signal/random';
import { delayInLoops } from '@main/signal/virtual-array';
import { addEchoes } from '@main/simulate/echoes';

/** Transforms are planned once for each radar object. */
const twins = new WeakMap<FmcwRadar, FmcwRadar[]>();

/** The same samples are those of the mirrored or reversed scene to a radar with the opposite convention, on any array. */
function twinOf(radar: FmcwRadar, { isMirrored, isReversed }: FrameChanges): FmcwRadar {
  const flipped = (sign: 1 | -1, flips: number): 1 | -1 => (flips ? (-sign as 1 | -1) : sign);
  const all =
    twins.get(radar) ??
    [0, 1, 2, 3].map((flips) => ({
      ...radar,
      azimuthSign: flipped(radar.azimuthSign, flips & 1),
      dopplerSign: flipped(radar.dopplerSign, flips & 2),
    }));
  twins.set(radar, all);
  return all[Number(isMirrored) + 2 * Number(isReversed)];
}

/** Adds to every speed. What is the same in all loops stays: on a radar that drives, that is its own leak. */
function shiftSpeeds(radar: FmcwRadar, iq: Float32Array, shiftMps: number): void {
  const { loops, samples } = radar;
  const loopStepRad = loopStepRadOf(radar, fmcwAxes(radar).velocity, shiftMps);
  const size = 2 * samples;
  for (let channel = 0; channel < radar.txCount * radar.rxCount; channel++) {
    const own = iq.subarray(channel * loops * size, (channel + 1) * loops * size);
    const steady = new Float64Array(size);
    for (let at = 0; at < own.length; at++) steady[at % size] += own[at] / loops;
    for (let loop = 0; loop < loops; loop++) {
      const turnRad = loopStepRad * (loop + delayInLoops(radar, channel));
      const [cosine, sine] = [Math.cos(turnRad), Math.sin(turnRad)];
      for (let part = 0, at = loop * size; part < size; part += 2, at += 2) {
        const real = own[at] - steady[part];
        const imaginary = own[at + 1] - steady[part + 1];
        own[at] = steady[part] + real * cosine - imaginary * sine;
        own[at + 1] = steady[part + 1] + real * sine + imaginary * cosine;
      }
    }
  }
}

export function augmentedRawCube(
  radar: FmcwRadar,
  recorded: Float32Array,
  recipe: FrameRecipe,
  random: Random,
): RadCube {
  const iq = withoutBursts(radar, recorded).iq.slice();
  const noisePower = noiseFloorOf(fmcwCube(radar, iq).rangeDoppler().power);
  if (recipe.shiftMps !== 0) shiftSpeeds(radar, iq, recipe.shiftMps);
  const shifted = recipe.scatterers.map((one) => ({ ...one, velocityMps: one.velocityMps + recipe.shiftMps }));
  addEchoes(radar, iq, shifted, noisePower);
  const deviation = Math.sqrt((noisePower * (fromDb(recipe.noiseDb) - 1)) / 2);
  const noise = random.fillNormal(new Float32Array(iq.length), deviation);
  for (let at = 0; at < iq.length; at++) iq[at] += noise[at];
  return fmcwCube(twinOf(radar, recipe), iq);
}
