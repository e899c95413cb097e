import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyCorrections, findCorrections } from '@main/formats/sample-checks';
import { seededRandom } from '@main/signal/random';
import { pointTargetFrame, tdmRadar } from '@main/simulate/street/point-targets';

const FULL_RANGE_M = 28.5;
const frameOf = (samples, targets, seed) =>
  pointTargetFrame(
    tdmRadar({ samples, loops: 16, txCount: 1 }),
    targets.map((target, index) => ({
      velocityMps: index % 5,
      azimuthDeg: 7 * (index % 9),
      phaseRad: index ** 2,
      ...target,
    })),
    seed === undefined ? undefined : seededRandom(seed),
  ).iq;

it('never mirrors noise or a handful of far targets', async () => {
  const target = fc.record({
    rangeM: fc.double({ min: FULL_RANGE_M / 2, max: FULL_RANGE_M, noNaN: true }),
    amplitude: fc.constantFrom(1, 30, 1000),
  });
  const scene = [
    fc.constantFrom(32, 64, 100, 128, 256),
    fc.array(target, { maxLength: 6 }),
    fc.option(fc.nat(), { nil: undefined }),
  ];
  const property = fc.property(...scene, (samples, targets, seed) => {
    const { corrections } = findCorrections(frameOf(samples, targets, seed), {
      isComplex: true,
      chirpSamples: samples,
    });
    expect(corrections).toEqual({ swapIq: false });
  });
  await fc.assert(property, { numRuns: 300 });
});

it('never mirrors a row of targets that fills the far half', () => {
  const row = Array.from({ length: 14 }, (_, index) => ({ rangeM: 15 + index, amplitude: 100 }));
  for (const samples of [64, 128]) {
    expect(
      findCorrections(frameOf(samples, row, 1), { isComplex: true, chirpSamples: samples }).corrections.swapIq,
    ).toBe(false);
  }
});

it('swaps back a cluttered scene, unless told not to', () => {
  const clutter = Array.from({ length: 60 }, (_, index) => ({ rangeM: 0.4 + index / 5, amplitude: 300 / (1 + index) }));
  const iq = frameOf(128, clutter, 1);
  const mirrored = iq.map((_, index) => iq[index ^ 1]);
  const traits = { isComplex: true, chirpSamples: 128 };
  expect(findCorrections(mirrored, { ...traits, swapIq: false })).toEqual({
    corrections: { swapIq: false },
    warnings: [],
  });
  const { corrections, warnings } = findCorrections(mirrored, traits);
  expect(warnings).toEqual([expect.stringContaining('mirrored')]);
  expect(applyCorrections(mirrored, corrections, true)).toEqual(iq);
});

it('only asks about a lone echo in the far half, which is also what a near one looks like mirrored', () => {
  const warningsAt = (rangeM) =>
    findCorrections(frameOf(128, [{ rangeM, amplitude: 30 }], 1), { isComplex: true, chirpSamples: 128 }).warnings;
  expect(warningsAt(27)).toEqual([expect.stringContaining('swapIq')]);
  expect(warningsAt(17)).toEqual([expect.stringContaining('swapIq')]);
  expect(warningsAt(12)).toEqual([]);
});

it('restores signed samples from either unsigned coding, and leaves signed ones alone', async () => {
  const scene = [fc.constantFrom(8, 12, 14, 16), fc.double({ min: 0.02, max: 0.8, noNaN: true }), fc.nat()];
  const property = fc.property(...scene, (bits, level, seed) => {
    const span = 2 ** bits;
    const signed = frameOf(64, [{ rangeM: 5.3, amplitude: 30 }], seed).map(
      (value) => Math.round((value / 30) * level * (span / 2)) + 0,
    );
    for (const stored of [
      signed.slice(),
      signed.map((value) => (value + span) % span),
      signed.map((value) => value + span / 2),
    ]) {
      expect(applyCorrections(stored, findCorrections(stored, { isComplex: true }).corrections, true).join()).toBe(
        signed.join(),
      );
    }
  });
  await fc.assert(property);
});
