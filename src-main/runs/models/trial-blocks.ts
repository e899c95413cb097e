import { type Block, type BlockResult, type Experiment, openTrials } from '@main/detect/learned/evaluation/blocks';
import { keepsToOneCore } from '@main/detect/learned/model';
import type { Report } from '@main/domain/progress';
import type { Work } from '@main/domain/work';
import { parallelMap, threadsFor } from '@main/jobs/pool';

export const TRIALS: Work<Experiment, Block, BlockResult> = { name: 'trials', open: openTrials };

export async function* runBlocks(experiment: Experiment, blocks: Block[], report: Report): AsyncGenerator<BlockResult> {
  const { onnx, details } = experiment.model;
  yield* parallelMap(TRIALS, experiment, blocks, {
    threads: keepsToOneCore(onnx, details.architecture) ? threadsFor(blocks.length) : 0,
    onProgress: (done) => report({ stage: 'Running trials', fraction: done / blocks.length }),
  });
}
