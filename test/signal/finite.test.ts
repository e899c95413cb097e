import { coarseStep, pulseCompressor } from '@main/signal/pulse-compression';
import { radCube } from '@main/signal/rad-cube';
import { PAPER_RADAR } from '@main/simulate/pulsed/radar-equation';
import { tdmRadar } from '@main/simulate/street/point-targets';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

const fmcw = (changes) => {
  const radar = tdmRadar(changes);
  return [2 * 8 * radar.loops * radar.samples, (iq) => radCube(radar, { kind: 'samples', iq })];
};

// Detection reads its frames unchecked, and relies on this.
test.each([
  [
    'pulse compression',
    2 * PAPER_RADAR.pulses * PAPER_RADAR.samples,
    pulseCompressor(PAPER_RADAR, coarseStep(PAPER_RADAR)),
  ],
  ['a padded FMCW cube', ...fmcw({ loops: 11, samples: 21 })],
  ['a cube of one loop', ...fmcw({ loops: 1, samples: 32 })],
])('%s refuses any one sample that is not finite, and takes the next frame', async (_, length, transform) => {
  await fc.assert(
    fc.property(fc.nat(length - 1), fc.constantFrom(NaN, Infinity, -Infinity), (at, value) => {
      const iq = new Float32Array(length).fill(1);
      expect(() => transform(iq.with(at, value))).toThrow('NaN');
      transform(iq);
    }),
  );
});
