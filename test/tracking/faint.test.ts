import { BLIND, powerOfLevel } from '@main/detect/pulsed/evidence-layout';
import { SPIKY_CLUTTER } from '@main/simulate/pulsed/clutter';
import { RATIOS } from '@main/tracking/faint/likelihoods';
import { range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { passingTarget, searchScene } from '../support/faint';
import { S_BAND } from '../support/plots';

test('in noise the likelihood ratios have a mean of just under 1, on which the false-track rate rests', () => {
  const half = powerOfLevel(0);
  const chanceOf = (level) => Math.exp(half - powerOfLevel(level)) - Math.exp(-half - powerOfLevel(level));
  expect(sum(range(127), (level) => chanceOf(level) * RATIOS[level])).toSatisfy((mean) => mean > 0.95 && mean <= 1);
  expect(RATIOS[BLIND]).toBeLessThan(1);
});

test.each([0, 1])(
  'a target of Swerling %i at -26 dB is followed from where it comes to where it goes',
  async (swerling) => {
    const strong = { rangeM: 12_000, velocityMps: 100, snrDb: 5 };
    const { tracks, framesFollowed } = await searchScene({
      frameCount: 110,
      targets: [passingTarget(1, 30, { snrDb: -26, swerling }), strong],
    });
    expect(tracks).toHaveLength(1);
    expect(framesFollowed(0)).toBeGreaterThanOrEqual(40);
    expect(tracks[0].length).toBeLessThan(65);
  },
);

test('a faint target is found in spiky clutter, at a speed beyond the Doppler limit, and nothing else is', async () => {
  const radar = { ...S_BAND, pulses: 32, samples: 300 };
  const { tracks, framesFollowed } = await searchScene({
    radar,
    frameCount: 60,
    clutter: { ...SPIKY_CLUTTER, widthMps: 2, driftMps: 3 },
    // 6 dB in a CPI.
    targets: [{ rangeM: 6000, velocityMps: 150, accelerationMps2: -3, snrDb: -26 }],
  });
  expect(tracks).toHaveLength(1);
  expect(framesFollowed(0)).toBeGreaterThanOrEqual(50);
});

test('an array finds faint targets at their bearings, and no echo of a strong one in its other beams', async () => {
  const radar = { ...S_BAND, pulses: 16, samples: 150, channels: 4, elementSpacingM: 0.05 };
  // A CPI adds 35 dB.
  const targets = [
    { rangeM: 1200, velocityMps: 60, azimuthDeg: -30, snrDb: -29 },
    { rangeM: 2000, velocityMps: -70, azimuthDeg: 20, snrDb: -29 },
    { rangeM: 5200, velocityMps: 30, azimuthDeg: 5, snrDb: -10 },
  ];
  const { tracks, framesFollowed } = await searchScene({ radar, frameCount: 50, targets });
  const bearings = tracks.map((points) => points[points.length >> 1]).sort((a, b) => a.rangeM - b.rangeM);
  expect(bearings.map(({ azimuthDeg }, index) => Math.abs(azimuthDeg - targets[index].azimuthDeg) < 8)).toEqual([
    true,
    true,
  ]);
  expect(Math.min(framesFollowed(0), framesFollowed(1))).toBeGreaterThanOrEqual(40);
});

test('noise gives fewer false tracks than the rate allows, and more at a looser rate', async () => {
  const countAt = async (rate) => (await searchScene({ frameCount: 500 }, rate)).tracks.length;
  const [strict, loose] = [await countAt(1e-3), await countAt(0.1)];
  expect(strict).toBeLessThanOrEqual(1);
  expect(loose).toSatisfy((count) => count > strict && count < 50);
});
