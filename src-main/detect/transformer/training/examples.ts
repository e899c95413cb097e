import type { Random } from '@main/signal/random';
import type { Candidate, Inputs } from '../front-end/front-end';

export interface Example {
  inputs: Inputs;
  isTarget: boolean;
  /** How many like it this one stands for: 1 by default. */
  weight?: number;
}

export interface EmptyCells {
  /** Those that reach the network. A weight is as an example's. */
  cells: (Pick<Candidate, 'inputs'> & { weight?: number })[];
  tested: number;
  /** The resolution cells that were simulated for them. */
  drawn: number;
}

/** Where a network's training and calibration data come from. */
export interface ExampleSource {
  /** `snrOffsetDb` is the noise schedule's. */
  batch(count: number, random: Random, snrOffsetDb: number): Example[];
  /** Never among those of a batch. */
  validation: Example[];
  /** A few at a call. */
  emptyCells(isCluttered: boolean, random: Random): EmptyCells;
  hasClutter: boolean;
}

/** As in section 4.6. */
export const VALIDATION_EXAMPLES = 2000;
