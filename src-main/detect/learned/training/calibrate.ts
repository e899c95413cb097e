import type { ScoreCurve } from '@main/domain/detection/transformer';
import type { Hands } from '@main/domain/work';
import { sum } from 'd3-array';
import { scoreCurve } from '../calibration';
import { loadNetwork, logitsOf } from '../model';
import { type EmptyCells, type EmptySource, type Fit, randomOfStream } from './examples';

export type CalibrationTask = Fit & { onnx: Uint8Array };

/** What a network made of one stream's target-free cells. */
export interface Judged {
  logits: number[];
  tested: number;
}

/** However small the budget, a curve needs this many cells that reach the network. */
const FEWEST_CELLS = 1000;
const MOST_CALLS_PER_RUN = 100;
const CELLS_PER_RUN = 500;

export const stageOf = (isCluttered: boolean): string =>
  isCluttered ? 'Calibrating in clutter' : 'Calibrating in noise';

/** The streams of noise, and then as many of clutter. */
export async function calibrationSimulation(
  { design, seed, streams, onnx }: CalibrationTask,
  source: EmptySource,
): Promise<Hands<number, Judged>> {
  const network = await loadNetwork(onnx, design.architecture);
  return {
    async run(part, onProgress) {
      const isCluttered = part >= streams;
      const random = randomOfStream(seed, stageOf(isCluttered), part % streams);
      const judged: Judged = { logits: [], tested: 0 };
      let [spent, kept] = [0, 0];
      const fraction = (): number => streams * Math.min(spent / design.recipe.calibrationCells, kept / FEWEST_CELLS);
      while (fraction() < 1) {
        await onProgress(fraction());
        const batch: EmptyCells['cells'] = [];
        for (let calls = 0; calls < MOST_CALLS_PER_RUN && batch.length < CELLS_PER_RUN && fraction() < 1; calls++) {
          const empty = source.emptyCells(isCluttered, random);
          batch.push(...empty.cells);
          judged.tested += empty.tested;
          spent += empty.cost;
          kept += empty.cells.length;
        }
        judged.logits.push(...(await logitsOf(network, batch)));
      }
      return judged;
    },
    close: () => network.dispose(),
  };
}

export function curveOf(streams: Judged[]): ScoreCurve {
  return scoreCurve(
    streams.flatMap(({ logits }) => logits),
    sum(streams, ({ tested }) => tested),
  );
}
