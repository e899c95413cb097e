// Speed alone: `transformer evaluate` measures Pd and Pfa.
import { inputShapeOf, loadNetwork, logitsOf, transformerDetector } from '@main/detect/learned/model';
import { shippedTransformer } from '@main/runs/models/store';
import { rawExamples } from '@main/detect/learned/training/raw-examples';
import { exportNetwork, trainNetwork } from '@main/detect/learned/training/train';
import { reportNothing } from '@main/domain/progress';
import { designOf } from '@main/domain/detection/transformer-presets';
import { seededRandom } from '@main/signal/random';
import { SPIKY_CLUTTER } from '@main/simulate/pulsed/clutter';
import { simulateCpi } from '@main/simulate/pulsed/cpi';
import { PAPER_RADAR } from '@main/simulate/pulsed/radar-equation';
import { test } from 'vitest';
import { detectorOf, pfaRatios } from '../detect/pulsed-trials';
import { convoy, crowdErrors, scattered } from '../detect/learned/crowds';
import { medianMs, printFigures } from './timing';

test('speed of the shipped RD-Transformer', async () => {
  const [detector, random] = [await transformerDetector(PAPER_RADAR, {}, shippedTransformer()), seededRandom(1)];
  const msPerCpi = async (clutter) => {
    const frames = Array.from({ length: 50 }, () => simulateCpi(PAPER_RADAR, { clutter }, random));
    const detectAll = async () => {
      for (const frame of frames) await detector.detect(frame, 1e-3);
    };
    return (await medianMs(detectAll, 20)) / frames.length;
  };
  printFigures('RD-Transformer, ms a CPI', { noise: await msPerCpi(), clutter: await msPerCpi(SPIKY_CLUTTER) });
});

test.each([
  ['a step up', { stepDb: 20 }],
  ['a step down', { stepDb: -20 }],
  ['band-limited', { isBandLimited: true }],
])('uneven noise: %s', async (name, noise) => {
  const trial = { frames: 1500, decades: [3, 4], seed: 6301, ...noise };
  printFigures(`Measured over asked Pfa, ${name}`, await pfaRatios(['rd-transformer'], PAPER_RADAR, trial));
});

test.each([
  ['scattered in noise', scattered, undefined],
  ['a convoy in noise', convoy, undefined],
  ['scattered in clutter', scattered, SPIKY_CLUTTER],
  ['a convoy in clutter', convoy, SPIKY_CLUTTER],
])('four strong targets: %s', async (scene, targetsOf, clutter) => {
  for (const name of ['rd-transformer', 'ca-cfar']) {
    const detector = await detectorOf(name, PAPER_RADAR);
    printFigures(`${name}, ${scene}`, await crowdErrors(detector, targetsOf, { cpis: 250, clutter, seed: 6301 }));
  }
});

const options = { seed: 1, report: reportNothing };

// Targets are 20 dB stronger than usual, so that the loss can fall within so few steps.
test.each([
  ['paper-small', 30, 1024],
  ['paper-large', 6, 128],
])('table 5: the %s preset', async (preset, stepsPerEpoch, cellCount) => {
  const design = designOf({ preset, variant: 'none', epochs: 3, stepsPerEpoch, batchSize: 18, startSnrOffsetDb: 20 });
  const shape = inputShapeOf(PAPER_RADAR, design.architecture);
  const { batch } = await rawExamples(
    { radar: PAPER_RADAR, design, seed: 1, isForAnyRadar: false, streams: 1 },
    reportNothing,
  );
  const validation = batch(60, seededRandom(2), 20);
  const { best, history, weightCount } = await trainNetwork(design, shape, { batch, validation }, options);
  const onnx = exportNetwork(design.architecture, shape, best);
  const network = await loadNetwork(onnx, design.architecture);
  const cells = batch(cellCount, seededRandom(3), 0).map(({ inputs }) => ({ inputs: () => inputs }));
  const usPerCell = (1000 * (await medianMs(() => logitsOf(network, cells), 3))) / cellCount;
  await network.dispose();
  printFigures(preset, { weightCount, megabytes: onnx.length / 1e6, usPerCell, history });
});
