import { nonlinearChirp } from '@main/detect/learned/training/radars';
import { unitGamma } from '@main/simulate/pulsed/clutter';
import { seededRandom } from '@main/signal/random';
import { max, range } from 'd3-array';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasRealData } from '../../support/files';
import { clutter, ground, isOnTarget, outcomeOf, radarOf, rain, sceneOf } from '../pulsed-scenes';
import { asInRun } from '../pulsed-trials';
import { seaScores } from './sea';

const spiky = (speed, width) => clutter((_, __, random) => 100 * unitGamma(0.5, random), speed, width);

test.runIf(hasRealData()).each(['high-sea', 'file-30-clutter'])('holds its Pfa on the real sea: %s', async (series) => {
  const [learned, classical] = [
    await seaScores('rd-transformer', series, 10, 2),
    await seaScores('anmf', series, 10, 2),
  ];
  expect(learned.pfaOver(3) / 1e-3).toBeLessThan(3);
  expect(learned.pdOver(3)).toBeGreaterThan(0.62);
  expect(learned.pdAtMeasured(1e-3)).toBeGreaterThan(classical.pdAtMeasured(1e-3) + 0.05);
});

test('a faint target that is in every CPI is not learnt away', async () => {
  const radar = radarOf({ pulses: 16 });
  const scene = sceneOf(radar, [[0.5, 0.3, 15]], { adds: [spiky(0, 0.01)], frameCount: 120 });
  const pdWith = async (adaptation) =>
    (await outcomeOf((await asInRun('rd-transformer', radar, scene.frames, { adaptation })).detector, scene)).pd;
  const [before, after] = [await pdWith('off'), await pdWith('on')];
  expect(after).toBeGreaterThan(0.7);
  expect(after).toBeGreaterThan(before - 0.05);
});

test.each([16, 64])('targets just outside rain, at its speed, are not learnt away: %i pulses', async (pulses) => {
  const radar = radarOf({ pulses });
  const shower = clutter((share) => (share > 0.3 && share < 0.6 ? 300 : 0), 0.075, 0.01);
  // 30 cells from either edge, where the rain's sidelobes still fill a third of the reference cells.
  const targets = [0.16, 0.73].map((place) => [place, 0.075, 27]);
  const scene = sceneOf(radar, targets, { adds: [shower], frameCount: 40, seed: 12 });
  const { pd, excess } = await outcomeOf((await asInRun('rd-transformer', radar, scene.frames)).detector, scene);
  expect(pd).toBeGreaterThanOrEqual(0.9);
  expect(excess).toBeLessThan(3);
});

test.each([10, 16, 27])('a target inside rain, at its speed, is not learnt away: %i pulses', async (pulses) => {
  const radar = radarOf({ pulses, waveform: 'compressed', sampleRateHz: 3e6, samples: 660 });
  const scene = sceneOf(radar, [[0.42, -0.27, 46]], { adds: [rain(-0.25)], seed: 13 });
  const { pd, excess } = await outcomeOf((await asInRun('rd-transformer', radar, scene.frames)).detector, scene);
  expect(pd).toBeGreaterThanOrEqual(0.9);
  expect(excess).toBeLessThan(3);
});

test('a strong target is not dropped for a sidelobe of its own that scores better', async () => {
  const radar = radarOf({ pulses: 10, waveform: 'compressed', sampleRateHz: 3e6, samples: 660 });
  const targets = [
    [0.157312, -0.19888, 23.72],
    [0.530382, 0.151767, 44.67],
    [0.835221, -0.222348, 39.72],
  ];
  const scene = sceneOf(radar, targets, { adds: [ground(29)], seed: 767 });
  expect((await outcomeOf((await asInRun('rd-transformer', radar, scene.frames)).detector, scene)).pd).toBe(1);
});

const radars = fc
  .record({
    pulses: fc.constantFrom(10, 16, 27, 48),
    perCell: fc.constantFrom(1, 1.25, 3),
    kind: fc.constantFrom('down-chirp', 'compressed', 'nonlinear'),
  })
  .map(({ pulses, perCell, kind }) => {
    const waveform = kind === 'nonlinear' ? { replica: nonlinearChirp(Math.round(20 * perCell), perCell) } : kind;
    return radarOf({ pulses, waveform, sampleRateHz: 1e6 * perCell, samples: Math.round(220 * perCell) });
  });
const speeds = fc.integer({ min: -40, max: 40 }).map((hundredths) => hundredths / 100);
const backgrounds = fc.oneof(
  fc.constant([]),
  speeds.map((speed) => [rain(speed)]),
  fc.integer({ min: 20, max: 50 }).map((levelDb) => [ground(levelDb)]),
  speeds.map((speed) => [spiky(speed, 0.015)]),
  speeds.map((speed) => [ground(35), rain(speed)]),
);

test('never misses a target that a windowed CA-CFAR finds with 3 dB to spare', { timeout: 600_000 }, async () => {
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(radars, backgrounds, fc.nat(1000), async (radar, adds, seed) => {
      const random = seededRandom(seed);
      const targets = range(3).map((index) => [
        0.1 + 0.3 * index + random.uniform(0, 0.15),
        random.uniform(-0.5, 0.5),
        random.uniform(18, 45),
      ]);
      const { frames, truth } = sceneOf(radar, targets, { adds, frameCount: 24, seed });
      async function peaksOf(name, recipe) {
        const { detector } = await asInRun(name, radar, frames, recipe);
        return Array.fromAsync(frames, async (frame) => (await detector.detect(frame, 1e-3)).peaks);
      }
      const [learned, classical] = [
        await peaksOf('rd-transformer'),
        await peaksOf('ca-cfar', { dopplerWindow: 'hamming', mti: 'off', clutterMap: 'off' }),
      ];
      // In spiky clutter the CFAR has found nothing that is not over its own false alarms.
      const isFalse = (peak, frame) => !truth[frame].some((target) => isOnTarget(radar, peak, target));
      const threshold = Math.max(
        4,
        max(
          classical.flatMap((peaks, frame) => peaks.filter((peak) => isFalse(peak, frame))),
          ({ score }) => score,
        ) ?? 0,
      );
      // Twice the power, by the law of 32 reference cells and a search over about two bins a pulse.
      const search = Math.log10(2 * radar.pulses);
      const spare = 32 * Math.log10(2 * 10 ** ((threshold + search) / 32) - 1) - search;
      truth.forEach((here, frame) => {
        const isFound = (peaks, least, target) =>
          peaks[frame].some((peak) => peak.score >= least && isOnTarget(radar, peak, target));
        const sure = here.filter((target) => isFound(classical, spare, target));
        compared += sure.length;
        expect(sure.filter((target) => !isFound(learned, 4, target))).toEqual([]);
      });
    }),
    { numRuns: Number(process.env.RADARDESK_DETECTION_RUNS ?? 6), endOnFailure: true },
  );
  expect(compared).toBeGreaterThan(150);
});
