import { clamp, DEGREES_PER_RADIAN, wrap, wrapAroundZero } from '@main/domain/axis';
import type { Spot } from '@main/domain/detection/verdict';
import { fromDb } from '@main/domain/plane';
import { range } from 'd3-array';
import { independent, steadyStep, zeros, type Estimate, type Motion, type Reading } from '../core/filter';
import type { Plot } from './pieces';
import type { Watch } from './watch';

/**
 * A distant point target. The state is range and any azimuth, their rates, and last the slip: by how much range changes
 * faster than Doppler says. Only one guess allows any, which keeps a spur, or a wrongly timed target, in one track.
 */
export interface PolarModel {
  /** One for each way in which the plot may be folded, with twice the negative log of its prior. */
  firstGuesses(plot: Plot): { estimate: Estimate; cost: number }[];
  /** `agility` is a share of the usual drift. */
  motion(stepS: number, agility?: number): Motion;
  /** Unfolded to the nearest of what is expected. */
  readingsOf(expected: Estimate, plot: Plot): Reading[];
  spotOf(estimate: Estimate, frame: number): Spot;
  /** Of the plot's range. */
  rangeErrorM(plot: Plot): number;
}

/** In resolution cells. Noise gives the Cramér-Rao bound, and a target's own size and flutter the rest. */
const ERROR = { noisyAt0Db: 0.5, least: 0.15, faint: 0.5 };
/** A turn lasts at least this long. */
const TURN_S = 0.3;
const FASTEST_MPS = 700;
const SPEED_FOLDS = { fewest: 2, most: 6 };
const RANGE_FOLDS = 4;
/** Each fold is about a third as likely as the one before. */
const FOLD_COST = 2.2;
const SLIP_COST = 10;
/** The spread of speeds that one plot does not show. */
const UNSEEN_MPS = 200;
/** With no times, range is a random walk of so many cells a frame. */
const UNTIMED_WALK_CELLS = 0.5;

export function polarModel(watch: Watch): PolarModel {
  const { radar, grid, periodS, isTimed, hasSeveralPrfs, foldsAt } = watch;
  const { cell } = grid;
  const [hasDoppler, places] = [radar.pulses > 1, grid.azimuth ? 2 : 1];
  const gradients = range(2 * places).map((index) => zeros(2 * places + 1).with(index, 1));
  const usualDrift = watch.accelerationMps2 ** 2 * Math.max(TURN_S, periodS);
  const degreesPerM = (rangeM: number): number => DEGREES_PER_RADIAN / Math.max(rangeM, cell.rangeM);
  const errorOf = ({ ids, snrDb }: Plot): number =>
    ids.length === 0 ? ERROR.faint : Math.sqrt(ERROR.least ** 2 + ERROR.noisyAt0Db ** 2 / Math.max(1, fromDb(snrDb)));
  const azimuthErrorDeg = (plot: Plot): number => errorOf(plot) * Math.max(cell.azimuthDeg, plot.widthDeg ?? 0);

  return {
    rangeErrorM: (plot) => errorOf(plot) * cell.rangeM,

    firstGuesses(plot) {
      const [folds, error] = [foldsAt(plot.frame), errorOf(plot)];
      const mostFolds = clamp(Math.round(FASTEST_MPS / folds.velocityMps), SPEED_FOLDS.fewest, SPEED_FOLDS.most);
      const speedFolds = hasDoppler && (isTimed || hasSeveralPrfs) ? mostFolds : 0;
      function guessOf(rangeFold: number, speedFold: number, slipMps = 0): { estimate: Estimate; cost: number } {
        const rangeM = plot.rangeM + rangeFold * folds.rangeM;
        const speedMps = hasDoppler ? plot.velocityMps + speedFold * folds.velocityMps : 0;
        const [errorM, errorMps] = [error * cell.rangeM, hasDoppler ? error * cell.velocityMps : UNSEEN_MPS];
        const estimate =
          places === 1
            ? independent([rangeM, speedMps, 0], [errorM, errorMps, slipMps])
            : independent(
                [rangeM, plot.azimuthDeg ?? 0, speedMps, 0, 0],
                [errorM, azimuthErrorDeg(plot), errorMps, UNSEEN_MPS * degreesPerM(rangeM), slipMps],
              );
        const turns = rangeFold + Math.abs(speedMps / folds.velocityMps);
        return { estimate, cost: FOLD_COST * turns + (slipMps > 0 ? SLIP_COST : 0) };
      }
      const guesses = range(hasSeveralPrfs ? RANGE_FOLDS + 1 : 1).flatMap((rangeFold) =>
        range(-speedFolds, speedFolds + 1).map((speedFold) => guessOf(rangeFold, speedFold)),
      );
      if (hasDoppler) guesses.push(guessOf(0, 0, Math.hypot(2 * plot.velocityMps, cell.velocityMps)));
      const total = guesses.reduce((sum, { cost }) => sum + Math.exp(-cost / 2), 0);
      return guesses.map(({ estimate, cost }) => ({ estimate, cost: cost + 2 * Math.log(total) }));
    },

    motion:
      (stepS, agility = 1) =>
      (mean) => {
        const drift = agility * usualDrift;
        const step = steadyStep(mean, stepS, places === 2 ? [drift, drift * degreesPerM(mean[0]) ** 2] : [drift]);
        step.mean[0] += stepS * mean[2 * places];
        step.transition[2 * places] = stepS;
        if (!isTimed) step.noise[0] += ((UNTIMED_WALK_CELLS * cell.rangeM) ** 2 * stepS) / periodS;
        return step;
      },

    readingsOf({ mean }, plot) {
      const [folds, error, missM] = [foldsAt(plot.frame), errorOf(plot), plot.rangeM - mean[0]];
      const readings = [
        {
          gradient: gradients[0],
          miss: hasSeveralPrfs ? wrapAroundZero(missM, folds.rangeM) : missM,
          error: error * cell.rangeM,
        },
        {
          gradient: gradients[places],
          miss: wrapAroundZero(plot.velocityMps - mean[places], folds.velocityMps),
          error: hasDoppler ? error * cell.velocityMps : Infinity,
        },
      ];
      if (places === 1) return readings;
      const miss = wrapAroundZero((plot.azimuthDeg ?? 0) - mean[1], 360);
      return [...readings, { gradient: gradients[1], miss, error: azimuthErrorDeg(plot) }];
    },

    spotOf: ({ mean }, frame) => ({
      frame,
      rangeM: mean[0],
      velocityMps: mean[places],
      azimuthDeg: places === 1 ? null : radar.scanStepDeg === undefined ? mean[1] : wrap(mean[1], 360),
    }),
  };
}
