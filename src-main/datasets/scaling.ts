import type { Sample } from '@main/domain/augmentation/dataset';
import { spreadOver } from '@main/domain/select';
import { stack } from './batches';

/** The levels of some training crops, by which a network scales what it takes and gives. */
export interface Scaling {
  meanDb: number;
  deviationDb: number;
  lowDb: number;
  highDb: number;
}

const SCALING_CELLS = 500_000;
// Speckle has a long tail towards minus infinity, which says nothing about the object.
const IGNORED_LOW_SHARE = 0.001;
const SMALLEST_SPREAD_DB = 1;

export function scalingOf(samples: Sample[]): Scaling {
  const chosen = spreadOver(samples, Math.ceil(SCALING_CELLS / samples[0].valuesDb.length));
  const sorted = stack(chosen.map(({ valuesDb }) => valuesDb)).sort();
  const levels = sorted.subarray(Math.floor(sorted.length * IGNORED_LOW_SHARE));
  let [total, squares] = [0, 0];
  for (let index = 0; index < levels.length; index++) total += levels[index];
  const meanDb = total / levels.length;
  for (let index = 0; index < levels.length; index++) squares += (levels[index] - meanDb) ** 2;
  return {
    meanDb,
    deviationDb: Math.max(Math.sqrt(squares / levels.length), SMALLEST_SPREAD_DB),
    lowDb: levels[0],
    highDb: Math.max(levels[levels.length - 1], levels[0] + SMALLEST_SPREAD_DB),
  };
}
