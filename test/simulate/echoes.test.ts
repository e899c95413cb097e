import { binOf } from '@main/domain/axis';
import { fmcwCube } from '@main/signal/fmcw-cube';
import { seededRandom } from '@main/signal/random';
import { addEchoes } from '@main/simulate/echoes';
import { pointTargetFrame, tdmRadar } from '@main/simulate/street/point-targets';
import { max, maxIndex } from 'd3-array';
import { expect, test } from 'vitest';

const POINT = { rangeM: 9.3, azimuthDeg: 24, velocityMps: 11, amplitude: 3, phaseRad: 1 };
const SMALL = { loops: 30, samples: 60 };

function frameOf(radar, noisePower = 1) {
  const iq = new Float32Array(2 * radar.txCount * radar.rxCount * radar.loops * radar.samples);
  addEchoes(radar, iq, [POINT], noisePower);
  return iq;
}

function beamOf(radar, iq = frameOf(radar)) {
  const { azimuthSpectrum, range, velocity } = fmcwCube(radar, iq);
  return azimuthSpectrum(Math.round(binOf(range, POINT.rangeM)), Math.round(binOf(velocity, POINT.velocityMps)));
}

test.each([{}, { dopplerSign: -1, azimuthSign: -1, txCount: 3 }])(
  'echoes follow the physical model of %o',
  (changes) => {
    const radar = tdmRadar({ ...SMALL, ...changes });
    const { iq } = pointTargetFrame(radar, [{ ...POINT, amplitude: 6 }]);
    expect(max(frameOf(radar, 4), (part, at) => Math.abs(part - iq[at]))).toBeLessThan(1e-4);
  },
);

test('coded transmitters and calibrated channels give the beam of an ideal array', () => {
  const [ideal, random] = [tdmRadar(SMALL), seededRandom(1)];
  const channelGains = Array.from({ length: 16 }, () => random.uniform(0.5, 1));
  const [beam, expected] = [beamOf({ ...ideal, txCodes: [1, 1, 1, -1], channelGains }), beamOf(ideal)];
  // Two transmitters send at once.
  expect(max(beam, (power, bin) => Math.abs(power / 2 - expected[bin]))).toBeLessThan(0.03 * max(expected));
  expect(maxIndex(beam)).toBe(maxIndex(expected));
});

test('real samples stay real, and show the echo as strongly', () => {
  const radar = tdmRadar({ ...SMALL, isHalfSpectrum: true });
  const iq = frameOf(radar);
  expect(iq.some((part, at) => at % 2 === 1 && part !== 0)).toBe(false);
  expect(max(beamOf(radar, iq)) / max(beamOf(tdmRadar(SMALL)))).toBeCloseTo(1, 2);
});
