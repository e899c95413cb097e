import { sceneOf } from '@main/labelling/scene';
import { radCube } from '@main/signal/rad-cube';
import { describe, expect, test } from 'vitest';
import { findOne, framesOf } from '../formats/support';
import { hasRealData, realData } from '../support/files';
import { scratchLibrary } from '../support/library';

describe.runIf(hasRealData())('real recordings', () => {
  test('a radar at 5.5 m/s reads its own speed, and tells a receding vehicle from the roadside', async () => {
    const physical = { startHz: 76e9, slopeHzPerS: 4e12, sampleRateHz: 4.652e6, loopPeriodS: 70.03e-6 };
    const radar = {
      kind: 'fmcw',
      samples: 256,
      loops: 128,
      txCount: 1,
      rxCount: 4,
      ...physical,
      frameBytes: 1_835_008,
    };
    const finding = await findOne(realData('dca1000-2lane-mimo'), { radar });
    for (const frame of await framesOf(finding)) {
      const { radarSpeedMps, objects } = sceneOf(radCube(finding.description.radar, frame)).look();
      const moving = objects.filter(({ isMoving }) => isMoving);
      expect(Math.abs(radarSpeedMps - 5.5)).toBeLessThan(0.22);
      expect(
        moving.some(({ rangeM, velocityMps }) => Math.abs(rangeM - 44.3) < 2 && Math.abs(velocityMps - 9.24) < 0.3),
      ).toBe(true);
      expect(moving.length).toBeLessThan(objects.length / 2);
    }
  });

  test('without Doppler, following soon gives up among hedges and walls', async () => {
    const { run } = scratchLibrary();
    await run('import', { path: realData('radiate') });
    for (const trackId of [1, 2]) {
      const published = (await run('label list', { trackId })).labels;
      const [seed] = published.splice(published.length >> 1, 1);
      await run('label remove', { labels: published.map(({ id }) => id) });
      const [{ added, back, forward }] = (await run('track follow', { labels: [seed.id] })).tracks;
      expect([back, forward]).toEqual(['unsure', 'unsure']);
      expect(added).toBeLessThanOrEqual(2);
    }
  });
});
