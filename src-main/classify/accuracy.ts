import { mean, sum } from 'd3-array';

type Classed = { classId: number };

/** Counts, with a row for each true class and a column for each guessed one, in the order of `classIds`. */
export function confusionOf(classIds: number[], truths: Classed[], guesses: Classed[]): number[][] {
  const confusion = classIds.map(() => classIds.map(() => 0));
  truths.forEach(({ classId }, index) => {
    confusion[classIds.indexOf(classId)][classIds.indexOf(guesses[index].classId)]++;
  });
  return confusion;
}

/** The mean recall of the classes that have crops. */
export function balancedAccuracyOf(confusion: number[][]): number {
  return mean(confusion, (row, index) => row[index] / sum(row)) ?? NaN;
}
