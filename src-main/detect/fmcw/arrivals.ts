import { range } from 'd3-array';
import { type Axis, DEGREES_PER_RADIAN, valueAt, wrapAroundZero } from '@main/domain/axis';
import type { FmcwRadar } from '@main/domain/radar';
import { azimuthRow, beamWidthOf } from '@main/signal/fmcw-axes';
import { interpolatePeak } from '@main/signal/interpolate-peak';
import type { RadCube } from '@main/signal/rad-cube';
import { delayInLoops } from '@main/signal/virtual-array';
import { energyOf } from '@main/signal/pulse-shape';
import { twoWaves, type Wave, type WaveFinder, waveFinder } from './plane-waves';

/** One direction from which a range-Doppler cell's echo comes. */
export interface Arrival {
  azimuthDeg: number;
  /** Of the cell's power. */
  share: number;
  /** Whole turns of the Doppler axis that the true speed lies away: the slowest that the array allows. */
  folds: number;
}

/** The strongest first. */
export type ArrivalFinder = (rangeBin: number, velocityBin: number, noisePower: number) => Arrival[];

/** A second wave weaker than this could be the first one's mismatch with an uncalibrated array. */
const WEAKEST_SECOND = 0.1;
/** Noise passes this in the best of a small array's beams about once in 10,000 cells. */
const SECOND_OVER_NOISE = 12;
/** Two waves nearer than this many beam widths fit any one wide object. */
export const NEAREST_BEAMS = 0.7;
/** With fewer elements, two waves fit anything. */
const FEWEST_ELEMENTS_FOR_TWO = 4;
/**
 * To be believed, a folded speed must gather this share of the echo in one beam. At zero Doppler, the stationary world
 * has hundreds of mixed echoes that may do so by chance.
 */
const FOLDED_FOCUS = { moving: 0.85, atRest: 0.95 };
/** How much smaller a residual must be to pay for a second wave, or for a fold. */
const SECOND_WAVE_COST = 2;
const FOLD_COST = 1.5;
/** No array fits a plane wave better than to this share of its energy, so smaller differences show no fold. */
const ARRAY_ERROR = 0.01;
/** Chirps that fill this share of their loop leave no pause to speak of. */
const EVEN_LOOP = 0.9;

/** What all frames of one radar share. */
interface ArrayPlan {
  beamWidth: number;
  find: WaveFinder;
  /** Five snapshots' worth. */
  room: Float64Array[];
}

const plans = new WeakMap<FmcwRadar, ArrayPlan>();

export function arrayPlanOf(radar: FmcwRadar): ArrayPlan {
  const known = plans.get(radar);
  if (known) return known;
  const [positions, beamWidth] = [azimuthRow(radar).map(({ position }) => position), beamWidthOf(radar)];
  const room = range(5).map(() => new Float64Array(2 * positions.length));
  const plan = { beamWidth, find: waveFinder(positions, beamWidth), room };
  plans.set(radar, plan);
  return plan;
}

export function arrivalFinder(cube: RadCube): ArrivalFinder {
  const { raw, azimuth, velocity } = cube;
  if (azimuth.length === 1) return () => [{ azimuthDeg: valueAt(azimuth, 0), share: 1, folds: 0 }];
  if (!raw) return (rangeBin, velocityBin) => spectrumArrivals(azimuth, cube.azimuthSpectrum(rangeBin, velocityBin));

  const { beamWidth, find, room } = arrayPlanOf(raw.radar);
  const aliases = velocity.length > 1 ? aliasesOf(raw.radar) : 1;
  const [snapshot, folded, ...scratch] = room;

  return (rangeBin, velocityBin, noisePower) => {
    raw.snapshot(rangeBin, velocityBin, snapshot);
    const fromRest = velocityBin - (velocity.length >> 1);
    const noiseEnergy = (noisePower * snapshot.length) / 2;
    let waves = wavesIn(snapshot, find, beamWidth, noisePower, scratch);
    const focus = Math.abs(fromRest) <= 1 ? FOLDED_FOCUS.atRest : FOLDED_FOCUS.moving;
    let folds = 0;
    const energy = energyOf(snapshot);
    const slack = noiseEnergy + ARRAY_ERROR * energy;
    let misfit = (energyOf(waves[waves.length - 1].rest) + slack) * (waves.length > 1 ? SECOND_WAVE_COST : 1);
    // Beyond the Doppler limit, TDM compensation leaves a phase step between transmitters that splits the beam.
    for (let alias = 1; alias < aliases && misfit > FOLD_COST * slack; alias++) {
      // The slower aliases come first: they lie to one side and the other in turn.
      const turns = Math.ceil(alias / 2) * (alias % 2 === Number(fromRest < 0) ? 1 : -1);
      const wave = find(raw.snapshot(rangeBin, velocityBin + turns * velocity.length, folded), scratch[0]);
      const foldedMisfit = (energyOf(wave.rest) + slack) * FOLD_COST;
      if (foldedMisfit >= misfit || wave.energy < focus * (energy - noiseEnergy)) continue;
      waves = [wave];
      folds = turns;
      misfit = foldedMisfit;
    }
    const total = waves.reduce((sum, wave) => sum + wave.energy, 0);
    if (waves[waves.length - 1].energy > waves[0].energy) waves.reverse();
    return waves.map((wave) => ({
      azimuthDeg: Math.asin(wave.sine) * DEGREES_PER_RADIAN,
      share: wave.energy / total || 1,
      folds,
    }));
  };
}

/** How many speeds that share a Doppler bin the array tells apart. A pause in the loop parts one turn up from one turn down. */
function aliasesOf(radar: FmcwRadar): number {
  const { txCount, rxCount } = radar;
  const hasPause = txCount * delayInLoops(radar, rxCount) < EVEN_LOOP;
  return hasPause && txCount % 2 === 0 ? txCount + 1 : txCount;
}

/** A wave's sidelobes leave with it when it is subtracted, so they never count as a second one. */
function wavesIn(
  snapshot: Float64Array,
  find: WaveFinder,
  beamWidth: number,
  noisePower: number,
  scratch: Float64Array[],
): Wave[] {
  const strongest = find(snapshot, scratch[2]);
  const least = Math.max(WEAKEST_SECOND * strongest.energy, SECOND_OVER_NOISE * noisePower);
  if (snapshot.length < 2 * FEWEST_ELEMENTS_FOR_TWO || energyOf(strongest.rest) < least / 2) return [strongest];
  const pair = twoWaves(snapshot, strongest, find, scratch);
  const weaker = Math.min(pair[0].energy, pair[1].energy);
  const stronger = Math.max(pair[0].energy, pair[1].energy);
  const isClear = weaker >= Math.max(WEAKEST_SECOND * stronger, SECOND_OVER_NOISE * noisePower, energyOf(pair[1].rest));
  const isApart = Math.abs(wrapAroundZero(pair[0].sine - pair[1].sine, 2)) >= NEAREST_BEAMS * beamWidth;
  return isClear && isApart ? pair : [strongest];
}

/** Without phases nothing can be subtracted; the sidelobes of two equal waves can add up to 7 dB under their peaks. */
export const WEAKEST_LOBE = 0.25;

function spectrumArrivals(azimuth: Axis, power: Float32Array): Arrival[] {
  // An array's beam runs on from one end of its axis to the other.
  const at = (bin: number): number => (azimuth.isSine ? power.at(bin % power.length) : power[bin]) ?? 0;
  const lobes = [...power.keys()]
    .filter((bin) => power[bin] > at(bin - 1) && power[bin] >= at(bin + 1))
    .sort((a, b) => power[b] - power[a])
    .filter((bin, rank, bins) => rank < 2 && power[bin] >= WEAKEST_LOBE * power[bins[0]]);
  if (lobes.length === 0) return [{ azimuthDeg: valueAt(azimuth, azimuth.length / 2), share: 1, folds: 0 }];
  const total = lobes.reduce((sum, bin) => sum + power[bin], 0);
  return lobes.map((bin) => ({
    azimuthDeg: valueAt(azimuth, bin + interpolatePeak(at(bin - 1), power[bin], at(bin + 1)).offset),
    share: power[bin] / total,
    folds: 0,
  }));
}
