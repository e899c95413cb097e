import type { PulsedRadar } from '@main/domain/radar';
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
  /** What they used of the recipe's `calibrationCells`. */
  cost: number;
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

/** Budgets are stated for ten pulses, and buy fewer cells of more. */
export const costPerCell = ({ pulses }: PulsedRadar): number => Math.max(1, pulses / 10);

/** As in section 4.6. */
export const VALIDATION_EXAMPLES = 2000;
