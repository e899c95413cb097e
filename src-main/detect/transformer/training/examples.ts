import type { Random } from '@main/signal/random';
import type { Inputs } from '../front-end/front-end';

export interface Example {
  inputs: Inputs;
  isTarget: boolean;
}

/** Where a network's training and calibration data come from. */
export interface ExampleSource {
  /** `snrOffsetDb` is the noise schedule's. */
  batch(count: number, random: Random, snrOffsetDb: number): Example[];
  /** Never among those of a batch. */
  validation: Example[];
  /** Target-free cells, a few at a call: those that reach the network, and how many were tested. */
  emptyCells(isCluttered: boolean, random: Random): { inputs: Inputs[]; tested: number };
  /** What a range sample is worth towards a measured Pfa, in independent cells. */
  cellsPerSample: number;
  hasClutter: boolean;
}

/** As in section 4.6. */
export const VALIDATION_EXAMPLES = 2000;
