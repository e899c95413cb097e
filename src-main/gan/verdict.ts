import type { Arm, ArmName, Estimate, Evaluation } from '@main/domain/augmentation/gan-evaluation';
import { stdtri } from '@main/signal/special-functions';
import { deviation, mean } from 'd3-array';

/** Student's 95 % interval of the mean. */
export function estimateOf(values: number[]): Estimate {
  const centre = mean(values) ?? NaN;
  const margin = (stdtri(values.length - 1, 0.975) * (deviation(values) ?? NaN)) / Math.sqrt(values.length);
  return { mean: centre, low: centre - margin, high: centre + margin };
}

/** Compares seed by seed, since one seed gives two classifiers the same initial weights. */
export function pairedGain(accuracies: number[], baseline: number[]): Estimate {
  return estimateOf(accuracies.map((accuracy, seed) => accuracy - baseline[seed]));
}

const points = (share: number): string => `${share < 0 ? '-' : '+'}${Math.abs(100 * share).toFixed(1)}`;

function sentence(context: string, { mean: gain, low, high }: Estimate): string {
  const finding = low > 0 ? 'helps' : high < 0 ? 'does harm' : 'makes no clear difference';
  return `${context}, the GAN ${finding}: ${points(gain)} points (95 % interval ${points(low)} to ${points(high)}).`;
}

export function verdictOf(arms: Pick<Arm, 'name' | 'accuracies'>[]): Pick<Evaluation, 'helps' | 'verdict'> {
  const accuracies = Object.fromEntries(arms.map((arm) => [arm.name, arm.accuracies]));
  const gainOf = (withGan: ArmName, without: ArmName): Estimate => pairedGain(accuracies[withGan], accuracies[without]);
  const overClassical = gainOf('both', 'classical');
  const helps = overClassical.low > 0;
  const verdict = [
    helps ? 'This GAN beats classical augmentation alone.' : 'This GAN is not shown to beat classical augmentation.',
    sentence('Added to the real crops', gainOf('gan', 'real')),
    sentence('Added to classical augmentation', overClassical),
  ];
  if (accuracies.pseudoLabels) verdict.push(sentence('In place of pseudo-labels', gainOf('both', 'pseudoLabels')));
  return { helps, verdict };
}
