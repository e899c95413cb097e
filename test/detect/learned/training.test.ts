import { falseAlarms, hitScores } from '@main/detect/learned/evaluation/trials';
import { inputShapeOf, transformerDetector } from '@main/detect/learned/model';
import { transformerFor } from '@main/runs/models/model-for';
import { pulseEncoding, rdTransformer } from '@main/detect/learned/network';
import { readTransformer } from '@main/runs/models/store';
import { sceneExamples } from '@main/runs/models/fit';
import { epochsSinceBest, snrOffsetAt } from '@main/detect/learned/training/train';
import { reportNothing } from '@main/domain/progress';
import { designOf, PRESETS } from '@main/domain/detection/transformer-presets';
import { evaluate } from '@main/learning/scope';
import { placeholder, sizeOf } from '@main/learning/tracing/node';
import { tensorOf, traced } from '@main/learning/tracing/tracer';
import { seededRandom } from '@main/signal/random';
import { PAPER_RADAR } from '@main/simulate/pulsed/radar-equation';
import { median } from 'd3-array';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../support/files';
import { scratchLibrary } from '../../support/library';

const BRIEF = { preset: 'raw', epochs: 2, stepsPerEpoch: 3, batchSize: 12, calibrationCells: 2000 };

test.each([
  ['paper-small', 2.85e6],
  ['paper-large', 65e6],
])('%s has about as many weights as in table 5', (preset, wanted) => {
  const { architecture } = PRESETS[preset];
  const shape = inputShapeOf(PAPER_RADAR, architecture);
  let count = 0;
  const supply = (port) => {
    if (port.kind === 'parameter') count += sizeOf(port.shape);
    return tensorOf(placeholder(port.name, port.shape, port.type));
  };
  traced('export', () => evaluate((root) => ({ ...rdTransformer(root, architecture, shape, 2) }), false, supply));
  expect(count / wanted).toBeCloseTo(1, 1);
});

test('pulses are encoded by equations 11 and 12', () => {
  const expected = [0, 1, 0, 1, Math.sin(1), Math.cos(1), Math.sin(0.01), Math.cos(0.01)];
  expect([...pulseEncoding(2, 4)]).toEqual(expected.map((value) => expect.closeTo(value, 6)));
});

test("the paper's SNR rises by 0.1 dB an epoch, and patience counts from the best loss", () => {
  const offsets = [0, 1, 10, 11].map((epoch) => snrOffsetAt(PRESETS['paper-small'].recipe, epoch));
  expect(offsets).toEqual([-1, -0.9, 0, 0].map((offset) => expect.closeTo(offset)));
  expect(epochsSinceBest([3, 1, 2, 1.5].map((validationLoss) => ({ validationLoss })))).toBe(2);
});

test('two trainings with no name get different ones', async () => {
  const { run } = scratchLibrary();
  const train = () => run('transformer train', { ...BRIEF, epochs: 1 });
  expect([(await train()).name, (await train()).name]).toEqual(['raw', 'raw (2)']);
});

test.each(['a', 'b', 'c', 'd'])('variant %s trains and runs', async (variant) => {
  const { run, library } = scratchLibrary();
  const { model } = await run('transformer train', { ...BRIEF, epochs: 1, variant });
  const detector = await transformerDetector(PAPER_RADAR, {}, readTransformer(library, model));
  const bench = { radar: PAPER_RADAR, detectors: [detector] };
  const [{ scores, cellsTested }] = await falseAlarms(bench, { cpis: 20, loosestPfa: 0.2 }, seededRandom(1));
  const rate = scores.flatMap((cpi) => [...cpi]).length / cellsTested;
  // An untrained network's alarms fall anywhere, and those on the slope of a stronger peak are sifted out.
  expect(rate / 0.2).toBeGreaterThan(0.2);
  expect(rate / 0.2).toBeLessThan(2);
});

test('ray-traced echoes change what the compact preset trains on', async () => {
  const targetsOf = async (source) => {
    const design = designOf({ ...BRIEF, preset: 'compact', variant: 'none', echoSources: [source] });
    const { validation } = await sceneExamples(
      { radar: PAPER_RADAR, design, seed: 1, isForAnyRadar: false, streams: 1 },
      reportNothing,
    );
    return validation.filter(({ isTarget }) => isTarget).map(({ inputs }) => inputs.tests[1]);
  };
  const [points, bodies] = [await targetsOf('point'), await targetsOf('ray-traced')];
  expect(bodies).not.toEqual(points);
  // A body has the SNR of the point that it stands in for.
  expect(Math.abs(median(bodies) / median(points) - 1)).toBeLessThan(0.25);
});

test('the least calibration that may be asked for gives the compact preset its curves', async () => {
  const { details } = await scratchLibrary().run('transformer train', { ...BRIEF, preset: 'compact', epochs: 1 });
  for (const { scores } of Object.values(details.calibration)) expect(scores.at(-1)).toBeGreaterThan(2.5);
});

test('an export replaces only an earlier model, and only when asked', async () => {
  const { run } = scratchLibrary();
  const out = join(scratchFolder(onTestFinished), 'model');
  await run('transformer export', { out });
  await expect(run('transformer export', { out })).rejects.toThrow(/already holds a model/);
  await run('transformer export', { out, overwrite: true });
  writeFileSync(join(out, 'notes.txt'), '');
  await expect(run('transformer export', { out, overwrite: true })).rejects.toThrow(/other files/);
  expect(readdirSync(out)).toEqual(['model.json', 'network.onnx', 'notes.txt', 'weights.safetensors']);
});

test('training that is stopped resumes to the same weights', async () => {
  const { run, library } = scratchLibrary();
  const whole = await run('transformer train', BRIEF);
  const stopLate = async ({ stage, fraction }) => {
    if (stage === 'Training' && fraction > 0.6) throw new Error('Stopped');
  };
  await expect(run('transformer train', { ...BRIEF, name: 'Halves' }, stopLate)).rejects.toThrow('Stopped');
  expect((await run('transformer list')).models[0]).toMatchObject({ name: 'Halves', status: 'stopped' });
  await expect(run('transformer use', { model: 'Halves' })).rejects.toThrow(/not finished/);
  const resumed = await run('transformer resume', { model: 'Halves' });
  expect(resumed.details).toEqual(whole.details);
  expect(readTransformer(library, 'Halves').weights.equals(readTransformer(library, whole.model).weights)).toBe(true);

  const defaults = async () => (await run('transformer list')).models.filter((each) => each.isDefault);
  expect(await defaults()).toMatchObject([{ model: 0 }]);
  await run('transformer use', { model: 'Halves' });
  expect(await defaults()).toMatchObject([{ name: 'Halves' }, { model: 0, radar: 'Any radar' }]);
  await run('transformer use');
  expect(await defaults()).toMatchObject([{ model: 0 }]);
});

test('the shipped model serves another radar as it is, and a raw model only its own', async () => {
  const { library, run } = scratchLibrary();
  const radar = { ...PAPER_RADAR, pulses: 16, priS: 2e-4, waveform: 'down-chirp', bandwidthHz: 5e6, samples: 400 };
  const context = { library, report: reportNothing };
  const { model: modelId } = await run('transformer train', { ...BRIEF, epochs: 1 });
  await expect(transformerFor(radar, { ...context, modelId })).rejects.toThrow(
    /another radar \(10 pulses.*this one \(16 pulses/,
  );
  expect((await transformerFor({ ...PAPER_RADAR, samples: 400 }, { ...context, modelId })).id).toBe(modelId);
  const model = await transformerFor(radar, context);
  expect(model.id).toBe(0);

  const bench = { radar, detectors: [await transformerDetector(radar, {}, model)], speedsMps: [-300, 300] };
  const random = seededRandom(1);
  const [{ scores, cellsTested }] = await falseAlarms(bench, { cpis: 600, loosestPfa: 1e-3 }, random);
  expect(Math.abs(Math.log(scores.flatMap((cpi) => [...cpi]).length / cellsTested / 1e-3))).toBeLessThan(Math.log(1.5));
  // 14 dB after integration, 1.2 dB over what a matched filter needs.
  const [hits] = await hitScores(bench, { snrDb: -18 }, { trials: 300, loosestPfas: [1e-4] }, random);
  expect(hits.filter((score) => score > 0).length / 300).toBeGreaterThan(0.9);
});
