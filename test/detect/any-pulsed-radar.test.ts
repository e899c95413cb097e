import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { detectorsFor } from '@main/detect/detectors';
import { seededRandom } from '@main/signal/random';
import { simulateCpi } from '@main/simulate/pulsed/cpi';
import { PAPER_RADAR } from '@main/simulate/pulsed/radar-equation';
import { CLASSICAL, detectorOf, isHit, randomTarget } from './pulsed-trials';

const BARKER = [1, 1, 1, 1, 1, -1, -1, 1, 1, -1, 1, -1, 1];

const radars = fc
  .record({
    oversampling: fc.constantFrom(1, 1.25, 2, 3, 7.5, 20),
    cells: fc.integer({ min: 60, max: 120 }),
    timeBandwidth: fc.constantFrom(1, 5, 13, 30),
    pulses: fc.constantFrom(1, 2, 3, 7, 16, 33),
    channels: fc.constantFrom(1, 1, 1, 2, 5),
    kind: fc.constantFrom('up-chirp', 'down-chirp', 'compressed', 'barker'),
  })
  .map(({ oversampling, cells, timeBandwidth, kind, ...counts }) => {
    const chip = Math.round(oversampling);
    const waveform =
      kind === 'barker' ? { replica: BARKER.flatMap((sign) => Array(chip).fill([sign, 0]).flat()) } : kind;
    const sampleRateHz = 1e6 * (kind === 'barker' ? chip : oversampling);
    const samples = Math.round(((cells + timeBandwidth) * sampleRateHz) / 1e6);
    return { ...PAPER_RADAR, ...counts, waveform, sampleRateHz, samples, pulseWidthS: timeBandwidth / 1e6 };
  });

// The ANMF needs more pulses than some of these radars have to reach a strict Pfa.
const names = fc.constantFrom(...CLASSICAL.filter((name) => name !== 'anmf'));

test('on any radar, a strong target gives one detection, with finite figures', async () => {
  await fc.assert(
    fc.asyncProperty(radars, names, fc.nat(1000), async (radar, name, seed) => {
      fc.pre(detectorsFor(radar).some((kind) => kind.name === name));
      const random = seededRandom(seed);
      const target = randomTarget(radar, 45, random);
      const { peaks } = await detectorOf(name, radar).detect(simulateCpi(radar, { targets: [target] }, random), 1e-6);
      expect(peaks.map((peak) => isHit(radar, peak, target))).toEqual([true]);
      expect(Object.values(peaks[0]).every(Number.isFinite)).toBe(true);
    }),
    { numRuns: 25 },
  );
});
