import { blocksOf, type BlockResult, type Experiment } from '@main/detect/learned/evaluation/blocks';
import { runBlocks } from '@main/runs/models/trial-blocks';
import { summarise } from '@main/detect/learned/evaluation/evaluate';
import { addEvaluation, evaluationOfPlan } from '@main/library/detection-evaluations';
import { transact } from '@main/library/library';
import type { Draft, Work } from './plan';

export function draftEvaluation(experiment: Experiment): Draft<Experiment> {
  return { kind: 'evaluate', taskCount: blocksOf(experiment).length, setup: experiment };
}

/** A task is one block of trials. */
export const evaluationWork: Work<Experiment, BlockResult> = {
  run: (experiment, { start, end }, { report }) =>
    runBlocks(experiment, blocksOf(experiment).slice(start, end), report),

  async merge(library, experiment, results, { plan }) {
    const result = { ...summarise(experiment, await Array.fromAsync(results)), plan: plan.id };
    return {
      evaluation: transact(library, () => evaluationOfPlan(library, plan.id) ?? addEvaluation(library, result)),
    };
  },
};
