import type { Experiment } from '@main/detect/learned/evaluation/blocks';
import type { DetectionEvaluation } from '@main/domain/detection/evaluation';
import { InputError } from '@main/domain/errors';
import { addEvaluation, listEvaluations, readEvaluation, removeEvaluation } from '@main/library/detection-evaluations';
import { SPIKY_CLUTTER } from '@main/simulate/pulsed/clutter';
import { SWERLING_CASES, type Swerling } from '@main/simulate/pulsed/point-target';
import { z } from 'zod';
import { advanced, reference, seed, subject } from './inputs';
import { defineOperation, type Context } from './operation';
import { pulsedRadarOf } from './transformer';

function setting<Schema extends z.ZodType>(schema: Schema, title: string, more: object = {}): Schema {
  return schema.meta({ title, isAdvanced: true, ...more });
}

const list = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).min(1).max(500);

export const evaluationInputs = z.object({
  model: reference.optional().meta({ title: 'Model', description: 'By default the shipped one', isPositional: true }),
  recording: reference.optional().meta({ title: 'Recording', description: "Uses its radar, and that radar's model" }),
  background: z.enum(['noise', 'clutter']).default('noise').meta({ title: 'Background' }),
  trials: z.int().min(10).max(1e7).default(200).meta({ title: 'Trials a point' }),
  emptyCells: z
    .int()
    .min(1e4)
    .max(1e11)
    .default(1e6)
    .meta({ title: 'Empty cells', description: 'At each noise level. A Pfa is measured by 100 / Pfa of them' }),
  swerlings: list(z.int().min(0).max(4))
    .default([...SWERLING_CASES])
    .meta({ title: 'Swerling cases', flag: 'swerling' }),
  pfas: list(z.number().min(1e-12).max(0.03)).default([1e-2, 1e-3, 1e-4, 1e-5]).meta({ title: 'Pfas', flag: 'pfa' }),
  snrsDb: list(z.number().min(-100).max(100)).optional().meta({
    title: 'SNRs',
    unit: 'dB',
    flag: 'snr',
    description: 'In one sample. By default those near the threshold',
  }),
  levelsDb: list(z.number().min(-200).max(200))
    .default([-120, 0, 120])
    .meta({ title: 'Noise levels', unit: 'dB', flag: 'levels' }),
  slowestMps: advanced(z.number(), 'Slowest target (m/s)', '10 in noise and 100 in clutter'),
  fastestMps: setting(z.number().default(500), 'Fastest target (m/s)'),
  isPhaseRandom: setting(z.boolean().default(false), 'New phase each pulse', { flag: 'random-phase' }),
  shape: setting(z.number().min(0.05).max(1e6).default(SPIKY_CLUTTER.shape), 'Clutter shape', {
    flag: 'clutter-shape',
  }),
  clutterToNoiseDb: setting(z.number().min(-30).max(90).default(SPIKY_CLUTTER.clutterToNoiseDb), 'Clutter level', {
    unit: 'dB',
    flag: 'clutter-db',
  }),
  widthMps: setting(z.number().min(0).max(1000).default(SPIKY_CLUTTER.widthMps), 'Clutter width', { unit: 'm/s' }),
  driftMps: setting(z.number().default(SPIKY_CLUTTER.driftMps), 'Clutter drift', { unit: 'm/s' }),
  hasBaselines: setting(z.boolean().default(true), 'Classical detectors too', { flag: 'baselines' }),
  k: setting(z.number().positive().default(0.1), 'Sigmoid slope', {
    description: "The k at which thresholds on the network's output are stated",
  }),
  seed,
});

export async function requestedExperiment(
  { model, recording, background, slowestMps, fastestMps, ...settings }: z.output<typeof evaluationInputs>,
  { library, report }: Context,
): Promise<Experiment> {
  const { adaptedExperiment, experimentOf } = await import('@main/detect/learned/evaluation/evaluate');
  const { transformerFor } = await import('@main/runs/models/model-for');
  const { readTransformer } = await import('@main/runs/models/store');
  const { shape, clutterToNoiseDb, widthMps, driftMps, swerlings, ...request } = settings;
  const clutter = background === 'clutter' ? { shape, clutterToNoiseDb, widthMps, driftMps } : undefined;
  const speedsMps: [number, number] = [slowestMps ?? (clutter ? 100 : 10), fastestMps];
  if (speedsMps[0] > speedsMps[1]) throw new InputError('The slowest target is faster than the fastest. Swap them.');
  const named = readTransformer(library, model);
  const radar = recording === undefined ? named.details.radar : pulsedRadarOf(library, recording);
  const modelId = model === undefined && recording !== undefined ? undefined : named.id;
  const chosen = await transformerFor(radar, { library, report, modelId });
  const cases = [...new Set(swerlings)] as Swerling[];
  return adaptedExperiment(
    experimentOf({ ...request, radar, model: chosen, swerlings: cases, clutter, speedsMps }),
    report,
  );
}

/** With its SNRs for Pd = 0.9 as a flat table. */
function withSummary(evaluation: DetectionEvaluation): DetectionEvaluation & { snr0: object[] } {
  const snr0 = evaluation.pdCurves.map(({ detector, swerling, pfa, snr0Db }) => {
    return { detector, swerling, pfa, snr0Db: snr0Db?.value, lowDb: snr0Db?.low, highDb: snr0Db?.high };
  });
  return { ...evaluation, snr0 };
}

const ofEvaluation = z.object({ evaluation: subject('Evaluation') });

export const evaluationOperations = {
  'transformer evaluate': defineOperation({
    summary: "Measure an RD-Transformer's Pd and Pfa beside the classical detectors",
    kind: 'job',
    input: evaluationInputs,
    async run(input, context) {
      const { blocksOf } = await import('@main/detect/learned/evaluation/blocks');
      const { runBlocks } = await import('@main/runs/models/trial-blocks');
      const { summarise } = await import('@main/detect/learned/evaluation/evaluate');
      const { library, report } = context;
      const experiment = await requestedExperiment(input, context);
      const result = summarise(experiment, await Array.fromAsync(runBlocks(experiment, blocksOf(experiment), report)));
      return { evaluation: addEvaluation(library, result), ...withSummary(result) };
    },
  }),

  'evaluation list': defineOperation({
    summary: "List the RD-Transformers' evaluations",
    kind: 'query',
    input: z.object({}),
    run: (_, { library }) => ({ evaluations: listEvaluations(library) }),
  }),

  'evaluation show': defineOperation({
    summary: "Give an evaluation's curves",
    kind: 'query',
    input: ofEvaluation,
    run: ({ evaluation }, { library }) => withSummary(readEvaluation(library, evaluation)),
  }),

  'evaluation remove': defineOperation({
    summary: 'Remove an evaluation',
    kind: 'edit',
    input: ofEvaluation,
    run: ({ evaluation }, { library }) => ({ removed: removeEvaluation(library, evaluation) }),
  }),
};
