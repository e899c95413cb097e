import type { Chain } from '@main/domain/detection/recipe';
import { kSigmoid } from '@main/domain/detection/transformer';
import type { Report } from '@main/domain/progress';
import type { PulsedRadar } from '@main/domain/radar';
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { bisect, cumsum } from 'd3-array';
import { swathOf } from '../../pulsed/swath';
import { curveFromTargets } from '../calibration';
import { WHITENED_SHAPE } from '../front-end/description';
import { stackInputs } from '../front-end/inputs';
import { loadNetwork, type TrainedTransformer } from '../model';
import { adaptedOpinion, logitsOfOpinion } from '../network';
import { PRIOR_ODDS } from '../training/planting';
import { exportNetwork, learningRateAt } from '../training/train';
import { gatherLessons, type Lesson, type Lessons, type Teaching } from './lessons';

export interface Adaptation extends Teaching {
  radar: PulsedRadar;
  chain: Chain;
  steps?: number;
  seed?: number;
}

const ADAPTATION_STEPS = 900;
/** Spikes that the first round takes for targets are told from them better in the next, and so are learnt too. */
const ROUNDS = 3;
const BATCH_SIZE = 256;
const LEARNING_RATE = 3e-3;
/** It pulls the adapter back to nothing, and so the network to what it knew. */
const WEIGHT_DECAY = 4;
/** With fewer in clutter there is nothing to learn from. */
const FEWEST_CHANCES = 2000;
/** Cells that are so many times likelier with a target than without show how many targets the recording has. */
const SURE_RATIO = 3000;
/** From these odds up a cell is taken for one of them. At even odds, as many false alarms would go unlearnt. */
const LIKELY_ODDS = 2;

/**
 * The model after it has learnt a recording's background, with the threshold that this gives. Nothing where the recording
 * has too little clutter to learn from and no review.
 */
export async function adaptTransformer(
  model: TrainedTransformer,
  adaptation: Adaptation,
  report: Report,
): Promise<TrainedTransformer | undefined> {
  const { radar, chain, steps = ADAPTATION_STEPS, seed = 1 } = adaptation;
  const { architecture, calibration } = model.details;
  const network = await loadNetwork(model.onnx, architecture);
  const swath = swathOf(radar, { ...chain, walkMps: 0 });
  const lessons = await gatherLessons(swath, network, adaptation, seed, report).finally(network.dispose);
  const { targets, planted, chances, clutteredShare, unknown, falseAlarms } = lessons;
  const hasClutter = chances * clutteredShare >= FEWEST_CHANCES;
  if (targets.length === 0 || falseAlarms.length + (hasClutter ? unknown.length : 0) === 0) return undefined;

  const known = nn.decodeWeights(model.weights);
  let [judged, learnt] = [lessons, known];
  for (let round = 0; round < ROUNDS; round++) {
    learnt = await trainAdapter(judged, learnt, { steps: Math.ceil(steps / ROUNDS), seed }, (done) =>
      report({ stage: 'Learning the background', fraction: 0.7 + (0.3 * (round + done)) / ROUNDS }),
    );
    judged = await judgedAnew(lessons, learnt);
  }
  const weights = { ...known, ...learnt };
  const cluttered = hasClutter
    ? curveFromTargets(
        judged.targets.filter(({ isCluttered }) => isCluttered).map(({ logit }) => logit),
        planted * clutteredShare,
        Math.log(PRIOR_ODDS),
        chances * clutteredShare,
      )
    : calibration.cluttered;
  return {
    name: model.name,
    details: {
      ...model.details,
      radar,
      isForAnyRadar: false,
      isDefault: false,
      calibration: { ...calibration, cluttered },
    },
    weights: nn.encodeWeights(weights),
    onnx: exportNetwork(architecture, WHITENED_SHAPE, weights),
  };
}

function logitsIn(root: nn.Scope, { state, opinion, tests }: Lesson, batch: number): tf.Tensor {
  const input = (name: string, { length }: Float32Array): tf.Tensor => root.input(name, [batch, length]);
  return logitsOfOpinion(adaptedOpinion(root, input('state', state), input('opinion', opinion)), input('tests', tests));
}

const inputsOf = (lessons: Lesson[]): Record<string, Float32Array> =>
  stackInputs(lessons.map(({ state, opinion, tests }) => ({ state, opinion, tests })));

/** The lessons with the logits that an adapter gives the planted targets and the unknown cells. */
async function judgedAnew(lessons: Lessons, weights: nn.Weights): Promise<Lessons> {
  const { targets, unknown } = lessons;
  const all = [...targets, ...unknown];
  const onnx = nn.exportModel((root, batch) => ({ logits: logitsIn(root, all[0], batch) }), weights);
  const adapter = await nn.loadModel(onnx, { threads: 1 });
  const { logits } = await adapter.predict(inputsOf(all), 1024).finally(adapter.dispose);
  const judged = all.map((lesson, index) => ({ ...lesson, logit: logits[index] }));
  return { ...lessons, targets: judged.slice(0, targets.length), unknown: judged.slice(targets.length) };
}

/** The logit from which a cell is likely one of the recording's own targets. */
function likelyLogit({ targets, planted, unknown, chances }: Lessons): number {
  const sure = (lessons: Lesson[]): number =>
    lessons.filter(({ logit }) => logit > Math.log(SURE_RATIO * PRIOR_ODDS)).length + 1;
  const ownOdds = sure(unknown) / chances / (sure(targets) / planted);
  return Math.log((LIKELY_ODDS * PRIOR_ODDS) / ownOdds);
}

/**
 * Tells planted targets from the recording's own cells. Likely real targets are left out of those. Planted ones that are
 * as likely then have nothing to be told from, so they only keep the network at what it thought of them.
 */
async function trainAdapter(
  lessons: Lessons,
  initial: nn.Weights,
  { steps, seed }: { steps: number; seed: number },
  onProgress: (fraction: number) => ReturnType<Report>,
): Promise<nn.Weights> {
  const cut = likelyLogit(lessons);
  const targetWeight = (PRIOR_ODDS * lessons.chances) / lessons.planted;
  const examples = [
    ...lessons.targets.map((lesson) => ({
      lesson,
      label: lesson.logit > cut ? kSigmoid(lesson.logit, 1) : 1,
      weight: targetWeight,
    })),
    ...[...lessons.unknown.filter(({ logit }) => logit <= cut), ...lessons.falseAlarms].map((lesson) => ({
      lesson,
      label: 0,
      weight: 1,
    })),
  ];
  // Cells that the network already gets right are drawn seldom, and count for more.
  const doubts = examples.map(({ lesson: { logit }, label }) => 0.03 + kSigmoid(2 + (label > 0 ? -logit : logit), 1));
  const ends = cumsum(examples, ({ weight }, index) => weight * doubts[index]);

  const trainer = await nn.createTrainer(
    (root) => {
      const input = (name: string): tf.Tensor => root.input(name, [BATCH_SIZE]);
      const logits = logitsIn(root, examples[0].lesson, BATCH_SIZE);
      const loss = tf.mean(tf.mul(nn.binaryCrossEntropy(logits, input('labels')), input('weights')));
      nn.adam(root, loss, { learningRate: root.input('rate', []), weightDecay: WEIGHT_DECAY });
      return { loss };
    },
    { seed, initial, engine: nn.onnxEngine({ threads: 1 }) },
  );
  try {
    const random = nn.randomFor(seed, 'adapter');
    for (let step = 0; step < steps; step++) {
      await onProgress(step / steps);
      const picks = Array.from({ length: BATCH_SIZE }, () => bisect(ends, random.uniform(0, ends[ends.length - 1])));
      await trainer.step({
        ...inputsOf(picks.map((pick) => examples[pick].lesson)),
        labels: picks.map((pick) => examples[pick].label),
        weights: picks.map((pick) => 1 / doubts[pick]),
        rate: learningRateAt(
          { learningRate: LEARNING_RATE, isRateDecayed: true, epochs: 1, stepsPerEpoch: steps },
          step,
        ),
      });
    }
    return nn.finalWeights(await trainer.weights());
  } finally {
    await trainer.dispose();
  }
}
