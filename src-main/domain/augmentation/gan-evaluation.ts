import type { SyntheticOrigin } from './dataset';
import type { Likeness } from './gan';
import type { Realism } from './realism';

/** What the classifier of each comparison is trained on. */
export const ARM_TITLES = {
  real: 'Real only',
  classical: 'Real + classical',
  gan: 'Real + GAN',
  both: 'Real + classical + GAN',
  synthetic: 'GAN only',
  pseudoLabels: 'Real + classical + pseudo-labels',
};

export type ArmName = keyof typeof ARM_TITLES;

export type MixName = Exclude<ArmName, 'synthetic' | 'pseudoLabels'>;

/** The comparisons that an export can match, with the sets that it then holds. None comes before one that it includes. */
export const MIXES: Record<MixName, SyntheticOrigin[]> = {
  real: [],
  classical: ['classical'],
  gan: ['gan'],
  both: ['classical', 'gan'],
};

/** A mean over seeds, with its 95 % interval. */
export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

export interface Arm extends Estimate {
  name: ArmName;
  /** Balanced accuracy at each seed. */
  accuracies: number[];
  /** The same on the validation crops, if there are any. */
  validation?: number[];
  /** Summed over the seeds: rows are true classes, columns guesses. */
  confusion: number[][];
}

export interface Evaluation extends Likeness {
  /** What other real training crops score in place of the generated ones. */
  floor: Likeness;
  /** The same against the held-out crops, where real training crops give the floor. */
  heldOut: Likeness & { floor: Likeness };
  copiedShare: number;
  /** Absent where there are too few crops. */
  realism?: Realism;
  /** Means over the seeds. Pseudo-labels are compared only where there are unlabelled crops. */
  balancedAccuracy: Partial<Record<ArmName, number>>;
  arms: Arm[];
  /** The classes of the confusion matrices. */
  classIds: number[];
  /** Whether adding the GAN's crops to classical augmentation is a gain that the seeds agree on. */
  helps: boolean;
  verdict: string[];
  /** The mix that did best on the validation crops, if there are any. */
  recommended?: MixName;
  split: 'val' | 'test';
  testedCrops: number;
}
