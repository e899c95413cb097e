import { nonlinearChirp } from '@main/detect/learned/training/radars';
import { along, tone } from '@main/detect/pulsed/complex-vectors';
import { inverseTimes, whitenerMaker } from '@main/detect/pulsed/whitener';
import { pulsedRangeAxis, pulseSamples } from '@main/signal/pulse-axes';
import { pulseRow, pulseShape } from '@main/signal/pulse-shape';
import { seededRandom } from '@main/signal/random';
import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { ground, outcomeOf, radarOf, rain, sceneOf } from './pulsed-scenes';
import { asInRun } from './pulsed-trials';

const radar = radarOf({});
const USUAL = [
  [0.35, 0.3, 20],
  [0.55, -0.2, 19],
  [0.85, 0.075, 25],
];
const BARKER = { replica: [1, 1, 1, 1, 1, -1, -1, 1, 1, -1, 1, -1, 1].flatMap((sign) => [sign, 0]) };

async function expectRight(name, scene, recipe) {
  const { detector, chain } = await asInRun(name, scene.radar, scene.frames, recipe);
  const { pd, excess } = await outcomeOf(detector, scene);
  expect(pd).toBeGreaterThan(0.9);
  expect(excess).toBeLessThan(5);
  return chain;
}

test('the whitener has the inverse spectrum of an autoregressive process', () => {
  // x[n] = 0.9 exp(2 pi j 0.1) x[n - 1] + e[n], whose spectrum is 1 / |1 - 0.9 exp(2 pi j (0.1 - f))|^2.
  const [pulses, cells, warmUp] = [256, 64, 100];
  const iq = seededRandom(1).fillNormal(new Float32Array(2 * (pulses * cells + warmUp)), Math.SQRT1_2);
  const [real, imaginary] = [0.9 * Math.cos(0.2 * Math.PI), 0.9 * Math.sin(0.2 * Math.PI)];
  for (let at = 2; at < iq.length; at += 2) {
    iq[at] += real * iq[at - 2] - imaginary * iq[at - 1];
    iq[at + 1] += real * iq[at - 1] + imaginary * iq[at - 2];
  }
  const whitener = whitenerMaker(pulses, cells)(iq.subarray(2 * warmUp))(range(cells).map((cell) => 2 * cell * pulses));
  expect(whitener.order).toBe(1);
  for (const cycles of [0.2, -0.1, 0.45]) {
    const [gain] = along(tone(pulses, cycles), inverseTimes(whitener, tone(pulses, cycles)));
    expect(gain / (1.81 - 1.8 * Math.cos(2 * Math.PI * (0.1 - cycles)))).toBeCloseTo(1, 1);
  }
});

describe.each(['rd-transformer', 'ca-cfar', 'amf'])('%s, at its defaults', (name) => {
  test('pays for no window in white noise', async () => {
    const chain = await expectRight(name, sceneOf(radar, USUAL));
    expect(chain).toMatchObject({ rangeWindow: 'none', clutterMap: 'off', walkMps: 0, cautions: [] });
    expect([chain.dopplerWindow ?? 'none', chain.notch, chain.eclipsedM]).toEqual(['none', undefined, undefined]);
  });

  test.each([{}, { pulses: 12, waveform: { replica: nonlinearChirp(25, 1.25) } }])(
    'sees in and beside rain (%#)',
    async (changes) => {
      await expectRight(name, sceneOf(radarOf(changes), USUAL, { adds: [rain()] }));
    },
  );

  test('sees under ground clutter 50 dB over the noise, with a Barker code', async () => {
    const coded = radarOf({ waveform: BARKER, sampleRateHz: 1e6, pulses: 24 });
    const chain = await expectRight(
      name,
      sceneOf(coded, [...USUAL.slice(0, 2), [0.2, 0.17, 25]], { adds: [ground()] }),
    );
    expect(chain.clutterMap).toBe(name === 'rd-transformer' ? 'off' : 'on');
  });

  test("blanks another radar's pulses", async () => {
    const bursts = (_, iq, random) => {
      for (let count = 0; count < 4; count++) {
        const start = 2 * random.integer(iq.length / 2 - 8);
        iq.set(
          tone(8, random.uniform()).map((part) => 100 * part),
          start,
        );
      }
    };
    expect((await expectRight(name, sceneOf(radar, USUAL, { adds: [bursts] }))).blankedShare).toBeCloseTo(32 / 9600, 3);
  });

  test('finds where the receiver is off, and an eclipsed echo once', async () => {
    const dead = pulseSamples(radar) + 3;
    const eclipse = (_, iq) => range(radar.pulses).forEach((pulse) => pulseRow(radar, iq, pulse).fill(0, 0, 2 * dead));
    const chain = await expectRight(name, sceneOf(radar, [...USUAL, [0.07, 0.1, 40]], { adds: [eclipse] }));
    expect(chain.eclipsedM).toBeCloseTo(dead * pulsedRangeAxis(radar).step);
  });

  test("makes no targets of a transmitter's ripple", async () => {
    const { iq } = pulseShape(radar);
    const replica = range(iq.length / 2).flatMap((at) => {
      const phase = Math.atan2(iq[2 * at + 1], iq[2 * at]) + 0.07 * Math.sin((12 * Math.PI * at) / (iq.length / 2));
      return [Math.cos(phase), Math.sin(phase)];
    });
    await expectRight(
      name,
      sceneOf(radar, [[0.35, 0.3, 55], USUAL[1]], { sentBy: { ...radar, waveform: { replica } } }),
    );
  });
});

test.each(['rd-transformer', 'ca-cfar'])('%s follows targets that cross four cells in a CPI', async (name) => {
  const wide = radarOf({
    carrierHz: 1e10,
    bandwidthHz: 1e8,
    sampleRateHz: 1.25e8,
    pulseWidthS: 2e-7,
    pulses: 128,
    samples: 200,
  });
  const scene = sceneOf(
    wide,
    [
      [0.2, 3.2, 18],
      [0.5, 0.2, 18],
      [0.8, -2.7, 40],
    ],
    { frameCount: 12 },
  );
  // 480 m/s.
  expect((await expectRight(name, scene)).walkMps).toBeGreaterThan(400);
  const { detector } = await asInRun(name, wide, scene.frames, { walkMps: 0 });
  expect((await outcomeOf(detector, scene)).pd).toBeLessThan(0.7);
});

test("a recipe's settings are obeyed, and what they leave open is still chosen", async () => {
  const { frames } = sceneOf(radar, USUAL, { frameCount: 1 });
  async function found(recipe) {
    const { detector, chain } = await asInRun('ca-cfar', radar, frames, recipe);
    expect(chain).toMatchObject({ guardCells: 1, ...recipe });
    const { peaks, cellsTested } = await detector.detect(frames[0], 1e-6);
    return { peaks: peaks.sort((a, b) => a.rangeM - b.rangeM), cellsTested };
  }
  const plain = await found({});
  const rangesOf = ({ peaks }) => peaks.map(({ rangeM }) => Math.round(rangeM / 1000));
  expect(rangesOf(plain)).toEqual([12, 18, 28]);
  expect(rangesOf(await found({ slowestMps: 200 }))).toEqual([12, 18]);
  const gated = await found({ nearestM: 15_000, farthestM: 21_000 });
  expect([rangesOf(gated), gated.cellsTested]).toEqual([[18], 51]);
  // Harris's table 1 gives these windows a loss of 3.0 and 1.3 dB. The two together cost that much of the score.
  const tapered = await found({ dopplerWindow: 'blackman-harris', rangeWindow: 'hamming', referenceCells: 64 });
  expect(Math.abs(plain.peaks[2].snrDb - tapered.peaks.at(-1).snrDb - 4.3)).toBeLessThan(2);
  await expect(found({ nearestM: 1e6 })).rejects.toThrow('No range is left');
  await expect(found({ slowestMps: 1e4 })).rejects.toThrow('Lower the least speed');
});

test.each(['so-cfar', 'energy', 'anmf', 'mti'])('%s says that it does not suit drifting rain', async (name) => {
  const { frames } = sceneOf(radar, [], { adds: [rain()], frameCount: 4 });
  expect((await asInRun(name, radar, frames)).chain.cautions).toEqual([expect.stringMatching(/not suit|unsuited/)]);
});

test('the AMF holds its Pfa at the edges of rain', async () => {
  const scene = sceneOf(radarOf({ pulses: 64 }), [[0.8, 0.3, 20]], { adds: [rain()], frameCount: 200, seed: 21 });
  const { pd, excess } = await outcomeOf((await asInRun('amf', scene.radar, scene.frames)).detector, scene);
  expect(pd).toBe(1);
  expect(excess).toBeLessThanOrEqual(0);
});
