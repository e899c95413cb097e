import type { CompressedCpi } from '@main/signal/pulse-compression';

/** What a network takes for each cell. */
export interface InputShape {
  tokens: number;
  receivedWidth: number;
  transmittedWidth: number;
  /** Figures about the cell as a whole. Raw I/Q has none. */
  cellWidth: number;
  /** The one Tx token, where it is the same for every cell. */
  pulse?: Float32Array;
}

/** The network's inputs for one cell, or for several end to end, by name. */
export type Inputs = Record<string, Float32Array>;

/** A range cell that goes to the network. */
export interface Candidate {
  sample: number;
  isCluttered: boolean;
  inputs(): Inputs;
}

/** One channel of a CPI, made ready for the network. */
export interface Look {
  candidates: Candidate[];
  /** Any range sample, whether or not it passed the first gate. */
  candidateAt(sample: number): Candidate;
  /** By range sample: the score of a cell that is no candidate. */
  scores: Float32Array;
  /** By range sample: the phase advance from pulse to pulse that was tested. Making a candidate's inputs refines it. */
  cycles?: Float32Array;
  /** Once the candidates' scores are in `scores`: fills in the samples between them, or returns those to test too. */
  between?(lowestScore: number): Candidate[];
}

export interface FrontEnd {
  shape: InputShape;
  look(cpi: CompressedCpi, raw?: Float32Array): Look;
}

export function stackInputs(cells: Inputs[]): Inputs {
  const stacked: Inputs = {};
  for (const [name, { length }] of Object.entries(cells[0])) {
    const values = (stacked[name] = new Float32Array(cells.length * length));
    cells.forEach((cell, index) => values.set(cell[name], index * length));
  }
  return stacked;
}
