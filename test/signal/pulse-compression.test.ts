import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { valueAt } from '@main/domain/axis';
import { toDb } from '@main/domain/plane';
import { pulsedRangeAxis } from '@main/signal/pulse-axes';
import { coarseStep, pulseCompressor, vectorAt } from '@main/signal/pulse-compression';
import { pulsedMaps } from '@main/signal/pulse-maps';
import { energyOf, pulseShape } from '@main/signal/pulse-shape';
import { seededRandom } from '@main/signal/random';
import { simulateCpi } from '@main/simulate/pulsed/cpi';
import { PAPER_RADAR } from '@main/simulate/pulsed/radar-equation';

const barker = [1, 1, 1, 1, 1, -1, -1, 1, 1, -1, 1, -1, 1].flatMap((chip) => Array(10).fill([chip, 0]).flat());
const WAVEFORMS = ['up-chirp', 'down-chirp', 'compressed', { replica: barker }];

function brightest({ rows, columns, power }) {
  const cell = power.indexOf(power.reduce((a, b) => Math.max(a, b)));
  return [valueAt(rows, Math.floor(cell / columns.length)), valueAt(columns, cell % columns.length)];
}

describe('pulse compression', () => {
  test('equals a correlation with the pulse, sample by sample', () => {
    const radar = { ...PAPER_RADAR, pulses: 1 };
    const { iq } = simulateCpi(radar, {}, seededRandom(1));
    const compressed = pulseCompressor(radar)(iq);
    expect(compressed.gates).toBe(901);
    for (const lag of [0, 1, 450, 900]) {
      let real = 0;
      for (let index = 0; index < 100; index++) {
        const phase = Math.PI * 1e11 * ((index - 50) / 1e7) ** 2;
        real += iq[2 * (lag + index)] * Math.cos(phase) + iq[2 * (lag + index) + 1] * Math.sin(phase);
      }
      expect(compressed.iq[2 * lag]).toBeCloseTo(real / 10, 4);
    }
  });

  test.each(WAVEFORMS)(
    'keeps the noise power and gains the energy of the pulse, on coarse gates too (%#)',
    (waveform) => {
      const radar = { ...PAPER_RADAR, pulses: 100, waveform };
      const compress = pulseCompressor(radar, coarseStep(radar));
      const noise = compress(simulateCpi(radar, {}, seededRandom(2)).iq);
      expect(Math.abs(toDb(energyOf(noise.iq) / (noise.gates * noise.width)))).toBeLessThan(0.15);

      const target = { rangeM: valueAt(pulsedRangeAxis(radar), 402), velocityMps: 0, snrDb: 0 };
      const echo = compress(simulateCpi(radar, { targets: [target], isNoiseFree: true }, seededRandom(3)).iq);
      const gain = energyOf(vectorAt(echo, 402, new Float32Array(200))) / 100;
      expect(Math.abs(toDb(gain / energyOf(pulseShape(radar, 402).iq)))).toBeLessThan(0.3);
    },
  );

  test('refuses a pulse longer than the recording of it', () => {
    expect(() => pulseCompressor({ ...PAPER_RADAR, samples: 50 })).toThrow(/100 samples long, but only 50/);
  });
});

describe('pulsed maps', () => {
  test('show a target at its range and speed, for any waveform, sign and interval', async () => {
    const settings = fc.record({
      waveform: fc.constantFrom(...WAVEFORMS),
      dopplerSign: fc.constantFrom(1, -1),
      priS: fc.constantFrom(1e-4, 1.3e-4),
      rangeM: fc.integer({ min: 2000, max: 12000 }),
      velocityMps: fc.integer({ min: -500, max: 500 }),
    });
    await fc.assert(
      fc.property(settings, ({ waveform, dopplerSign, priS, rangeM, velocityMps }) => {
        const radar = { ...PAPER_RADAR, waveform, dopplerSign, firstSampleDelayS: 1e-5 };
        const frame = simulateCpi(
          { ...radar, priS },
          { targets: [{ rangeM, velocityMps, snrDb: 20 }] },
          seededRandom(1),
        );
        const maps = pulsedMaps(radar, { ...frame, priS });
        const [foundM, foundMps] = brightest(maps.rangeDoppler());
        expect(Math.abs(foundM - rangeM)).toBeLessThan(35);
        expect(Math.abs(foundMps - velocityMps)).toBeLessThan(13);
        expect(Math.abs(brightest(maps.rangeTime())[0] - rangeM)).toBeLessThan(35);
      }),
      { numRuns: 20 },
    );
  });
});
