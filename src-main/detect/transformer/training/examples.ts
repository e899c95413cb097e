import type { Random } from '@main/signal/random';
import type { Candidate, Inputs } from '../front-end/front-end';

export interface Example {
  inputs: Inputs;
  isTarget: boolean;
  /** How many like it this one stands for: 1 by default. */
  weight?: number;
}

/** Where a network's training and calibration data come from. */
export interface ExampleSource {
  /** `snrOffsetDb` is the noise schedule's. */
  batch(count: number, random: Random, snrOffsetDb: number): Example[];
  /** Never among those of a batch. */
  validation: Example[];
  /** Target-free cells, a few at a call: those that reach the network, and how many were tested. */
  emptyCells(isCluttered: boolean, random: Random): { cells: Pick<Candidate, 'inputs'>[]; tested: number };
  /** The resolution cells that each tested one stands for. */
  cellsPerSample: number;
  hasClutter: boolean;
}

/** As in section 4.6. */
export const VALIDATION_EXAMPLES = 2000;
