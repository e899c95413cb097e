import { detectorKind } from '@main/detect/detectors';
import { falseAlarms, hitScores } from '@main/detect/learned/evaluation/trials';
import { attentionAt } from '@main/detect/learned/attention';
import { adaptedExperiment } from '@main/detect/learned/evaluation/evaluate';
import { reportNothing } from '@main/domain/progress';
import { shippedTransformer } from '@main/runs/models/store';
import { seededRandom } from '@main/signal/random';
import { SPIKY_CLUTTER } from '@main/simulate/pulsed/clutter';
import { simulateCpi } from '@main/simulate/pulsed/cpi';
import { PAPER_RADAR as radar } from '@main/simulate/pulsed/radar-equation';
import { expect, test } from 'vitest';
import { pfaRatios } from '../pulsed-trials';
import { convoy, crowdErrors, scattered } from './crowds';

const detector = await detectorKind(radar).create(radar, {}, shippedTransformer());
async function adaptedTo(clutter) {
  const { model } = await adaptedExperiment({ radar, clutter, model: shippedTransformer(), seed: 1 }, reportNothing);
  return detectorKind(radar).create(radar, {}, model);
}
const adapted = await adaptedTo(SPIKY_CLUTTER);
// As in a run, the network has learnt the clutter.
const benchIn = (clutter) => ({ radar, clutter, detectors: [clutter ? adapted : detector], speedsMps: [100, 500] });

async function pdOf(clutter, snrDb, trials, pfa = 1e-4) {
  const [scores] = await hitScores(benchIn(clutter), { snrDb }, { trials, loosestPfas: [pfa] }, seededRandom(1));
  return scores.filter((score) => score > 0).length / trials;
}

test('is the default for pulsed recordings', () => {
  expect(detectorKind(radar).name).toBe('rd-transformer');
});

test.each([
  ['noise', undefined, 1.5],
  ['spiky clutter', SPIKY_CLUTTER, 1.5],
])('holds its Pfa in %s', async (_, clutter, factor) => {
  const [{ scores, cellsTested }] = await falseAlarms(
    benchIn(clutter),
    { cpis: 400, loosestPfa: 1e-2 },
    seededRandom(2),
  );
  for (const score of [2, 3]) {
    const over = scores.flatMap((cpi) => [...cpi]).filter((each) => each >= score).length;
    expect(Math.abs(Math.log((over / cellsTested) * 10 ** score))).toBeLessThan(Math.log(factor));
  }
});

// At a step it errs on the safe side until it has adapted.
test.each([
  [{ stepDb: 20 }, 0.25],
  [{ isBandLimited: true }, 0.5],
])('holds its Pfa in noise with %j', async (noise, least) => {
  const [ratio] = (await pfaRatios(['rd-transformer'], radar, { frames: 150, decades: [2], ...noise }))[
    'rd-transformer'
  ];
  expect(ratio).toBeGreaterThan(least);
  expect(ratio).toBeLessThan(1.5);
});

// The most that may be missed, of 160 targets.
test.each([
  ['scattered in noise', scattered, undefined, 0],
  ['at one speed', convoy, undefined, 8],
  ['scattered in clutter', scattered, SPIKY_CLUTTER, 5],
])('does not take four strong targets for clutter: %s', async (_, targetsOf, clutter, mostMissed) => {
  const { missed, others } = await crowdErrors(clutter ? adapted : detector, targetsOf, { cpis: 40, clutter });
  expect(missed).toBeLessThanOrEqual(mostMissed);
  expect(others).toBeLessThan(8);
});

test.each([
  ['scattered', scattered],
  ['at one speed', convoy],
])('finds four strong targets in clutter before it has adapted: %s', async (_, targetsOf) => {
  const { missed, others } = await crowdErrors(detector, targetsOf, { cpis: 40, clutter: SPIKY_CLUTTER });
  expect(missed).toBeLessThanOrEqual(6);
  expect(others).toBeLessThan(4);
});

test('finds a weak target in noise and in clutter', async () => {
  // Pd = 0.9, less two standard errors of so few trials.
  expect(await pdOf(undefined, -16.9, 400)).toBeGreaterThan(0.87);
  expect(await pdOf(SPIKY_CLUTTER, -13, 400)).toBeGreaterThan(0.87);
});

test.each([-8, -5, 10, 40, 70])('does not take a target of %i dB for clutter, even at a Pfa of 1e-8', async (snrDb) => {
  expect(await pdOf(undefined, snrDb, 40, 1e-8)).toBe(1);
});

// The slowest of these targets lie on the edge of the notch, which takes about 10 dB.
test.each([
  [0, 1e-4],
  [10, 1e-6],
  [45, 1e-8],
])('finds a target of %i dB in clutter at a Pfa of %d', async (snrDb, pfa) => {
  expect(await pdOf(SPIKY_CLUTTER, snrDb, 40, pfa)).toBeGreaterThan(0.97);
});

test('does not take a strong target inside a wide spectrum for a spike', async () => {
  const clutter = { ...SPIKY_CLUTTER, widthMps: 40 };
  const within = { radar, detectors: [await adaptedTo(clutter)], clutter, speedsMps: [100, 130] };
  const [scores] = await hitScores(within, { snrDb: 10 }, { trials: 60, loosestPfas: [1e-4] }, seededRandom(1));
  expect(scores.filter((score) => score > 0).length).toBeGreaterThan(54);
});

test.each([1e-6, 1e6])('gives the same scores when the input is scaled by %d', async (gain) => {
  const frame = simulateCpi(radar, { clutter: SPIKY_CLUTTER }, seededRandom(3));
  const plain = await detector.detect(frame, 0.02);
  const scaled = await detector.detect({ ...frame, iq: frame.iq.map((part) => gain * part) }, 0.02);
  expect(plain.cellScores.length).toBeGreaterThan(0);
  expect([...scaled.cellScores]).toEqual([...plain.cellScores].map((score) => expect.closeTo(score, 2)));
});

test('finds nothing in silence, and only the target where there is no noise', async () => {
  const silent = simulateCpi(radar, { isNoiseFree: true }, seededRandom(4));
  expect((await detector.detect(silent, 1e-2)).peaks).toEqual([]);
  const targets = [{ rangeM: 7000, velocityMps: -220, snrDb: 0 }];
  const { peaks } = await detector.detect(simulateCpi(radar, { targets, isNoiseFree: true }, seededRandom(4)), 1e-4);
  expect(peaks).toEqual([expect.objectContaining({ rangeM: expect.closeTo(7000, -1) })]);
});

test("shares its attention out over a cell's pulses", async () => {
  const network = { radar, chain: {}, model: shippedTransformer() };
  const frame = simulateCpi(radar, { targets: [{ rangeM: 7000, velocityMps: 300, snrDb: -10 }] }, seededRandom(5));
  const { attention, logit } = await attentionAt(network, frame, { rangeM: 7000, velocityMps: 300 });
  expect(attention).toHaveLength(radar.pulses);
  expect(attention.reduce((sum, share) => sum + share)).toBeCloseTo(1, 4);
  expect(logit).toBeGreaterThan((await attentionAt(network, frame, { rangeM: 3000, velocityMps: 300 })).logit + 5);
});
