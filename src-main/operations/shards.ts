import { requestedSweep } from '@main/domain/augmentation/gan-sweep';
import { InputError } from '@main/domain/errors';
import { MAX_SHARDS } from '@main/formats/limits';
import { findDataset } from '@main/library/datasets/datasets';
import { planTrial } from '@main/runs/trials/trials';
import type { Draft } from '@main/shards/plan';
import { z } from 'zod';
import { evaluationInputs, requestedExperiment } from './evaluation';
import { sweepInputs } from './gan-sweep';
import { filePath } from './inputs';
import { autoLabelInputs } from './labelling/auto';
import { defineOperation } from './operation';
import { detectInputs } from './runs/detect';
import { trialInputs } from './runs/trials';

const splitting = {
  shards: z.int().min(1).max(MAX_SHARDS).meta({ title: 'Shards', description: 'How many parts to split it into' }),
  out: filePath.meta({ title: "The plan's folder", description: 'New or empty' }),
};
const plan = filePath.meta({ title: "The plan's folder", isPositional: true });

async function planned(
  out: string,
  shards: number,
  draft: (folder: string) => Promise<Draft>,
): Promise<{ plan: string; shards: number; tasks: number }> {
  const { writePlan } = await import('@main/shards/plan');
  const { shardCount, taskCount } = await writePlan(out, shards, draft);
  return { plan: out, shards: shardCount, tasks: taskCount };
}

export const shardOperations = {
  'shard detect': defineOperation({
    summary: 'Plan "detect" as shards, for several GPUs or nodes',
    kind: 'job',
    input: detectInputs.extend(splitting),
    async run({ out, shards, ...request }, { library, report }) {
      const [{ planRuns }, { draftDetection }] = await Promise.all([
        import('@main/runs/start-runs'),
        import('@main/shards/detection'),
      ]);
      return planned(out, shards, () => draftDetection(library, planRuns(library, request), report));
    },
  }),

  'shard trial': defineOperation({
    summary: 'Plan "trial run" as shards',
    kind: 'job',
    input: trialInputs.extend(splitting),
    async run({ out, shards, ...request }, { library, report }) {
      const { draftDetection } = await import('@main/shards/detection');
      const { name, plans } = await planTrial(library, request);
      const lacking = plans.filter(({ standing }) => standing?.state !== 'done');
      if (lacking.length === 0) throw new InputError(`The trial "${name}" has all these runs already.`);
      return planned(out, shards, () => draftDetection(library, lacking, report));
    },
  }),

  'shard label': defineOperation({
    summary: 'Plan "label auto" as shards',
    kind: 'job',
    input: autoLabelInputs.omit({ boxes: true }).extend(splitting),
    async run({ out, shards, ...request }, { library }) {
      const { draftLabelling } = await import('@main/shards/labelling');
      return planned(out, shards, async () => draftLabelling(library, request));
    },
  }),

  'shard evaluate': defineOperation({
    summary: 'Plan "transformer evaluate" as shards',
    kind: 'job',
    input: evaluationInputs.extend(splitting),
    async run({ out, shards, ...input }, context) {
      const { draftEvaluation } = await import('@main/shards/evaluation');
      return planned(out, shards, async () => draftEvaluation(await requestedExperiment(input, context)));
    },
  }),

  'shard sweep': defineOperation({
    summary: 'Plan "sweep run" as shards',
    kind: 'job',
    input: sweepInputs.extend(splitting),
    async run({ out, shards, dataset: reference, ...input }, { library, report }) {
      const { draftSweep } = await import('@main/shards/sweep');
      const dataset = findDataset(library, reference);
      const request = requestedSweep(dataset, input);
      return planned(out, shards, (folder) => draftSweep(library, { dataset, request, folder }, report));
    },
  }),

  'shard run': defineOperation({
    summary: 'Run one shard of a plan. It opens no library',
    kind: 'job',
    input: z.object({
      plan,
      index: z.int().nonnegative().meta({ title: 'Shard', description: 'Counted from 0' }),
      data: z
        .array(filePath)
        .optional()
        .meta({ title: 'Recordings', description: 'Where they lie on this machine, if not where they were planned' }),
    }),
    async run({ plan: folder, index, data }, { report }) {
      const [{ readPlan }, { runShard }] = await Promise.all([
        import('@main/shards/plan'),
        import('@main/shards/shards'),
      ]);
      return runShard(index, { plan: readPlan(folder), report, dataPaths: data });
    },
  }),

  'shard status': defineOperation({
    summary: "Say which of a plan's shards are done. It opens no library",
    kind: 'job',
    input: z.object({ plan }),
    async run({ plan: folder }, { report }) {
      const [{ readPlan }, { statusOf }] = await Promise.all([
        import('@main/shards/plan'),
        import('@main/shards/shards'),
      ]);
      return statusOf({ plan: readPlan(folder), report });
    },
  }),

  'shard merge': defineOperation({
    summary: "Merge a plan's shards into the library. Repeating it adds nothing",
    kind: 'job',
    input: z.object({ plan }),
    async run({ plan: folder }, { library, report }) {
      const [{ readPlan }, { mergeShards }] = await Promise.all([
        import('@main/shards/plan'),
        import('@main/shards/shards'),
      ]);
      return mergeShards(library, { plan: readPlan(folder), report });
    },
  }),
};
