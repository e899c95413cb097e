import { offsetOn } from '@main/domain/labels/footprint';
import { toGround } from '@main/domain/place';
import { sceneOf } from '@main/labelling/scene';
import { radCube } from '@main/signal/rad-cube';
import { group, index } from 'd3-array';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findOne, framesOf } from '../formats/support';
import { hasRealData, realData } from '../support/files';
import { scratchLibrary } from '../support/library';

describe.runIf(hasRealData())('real recordings', () => {
  test('one passing car calibrates the camera, though it is once called a truck and another is parked far off', async () => {
    // Model-labelled: left, top, width and height in every third picture.
    const passing = [
      [0, 183, 179, 258],
      [0, 152, 319, 281],
      [151, 195, 260, 166],
      [264, 213, 191, 124],
      [332, 221, 150, 101],
      [393, 228, 116, 82],
    ];
    const images = passing.map((_, id) => ({ id, file_name: `${String(3 * id).padStart(6, '0')}.jpg` }));
    const annotations = passing.flatMap((bbox, image_id) => [
      { image_id, bbox, category_id: Number(image_id === 5) },
      ...[
        [573, 250, 30, 23],
        [595, 254, 14, 12],
        [604, 253, 15, 13],
        [614, 254, 15, 12],
      ].map((parked) => ({ image_id, bbox: parked, category_id: 0 })),
    ]);
    const { run, folder } = scratchLibrary();
    const [boxes, categories] = [join(folder, 'boxes.json'), ['car', 'truck'].map((name, id) => ({ id, name }))];
    writeFileSync(boxes, JSON.stringify({ images, annotations, categories }));
    const { recording } = await run('import', { path: realData('raddet-adc') });
    expect(await run('label auto', { recordings: [recording], boxes })).toMatchObject({ tracks: 1, labels: 16 });
    const { fieldOfViewDeg, scene } = await run('calibration show', { recording });
    expect(Math.abs(fieldOfViewDeg - 43)).toBeLessThan(3);
    expect(scene.clockOffsetS).toBe(0);
  });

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

  test('without Doppler, each vehicle is followed through all its frames from its middle label', async () => {
    const { run } = scratchLibrary();
    await run('import', { path: realData('radiate') });
    const all = (await run('label list')).labels;
    for (const published of group(all, ({ trackId }) => trackId).values()) {
      const seed = published[published.length >> 1];
      await run('label remove', { labels: (await run('label list')).labels.map(({ id }) => id) });
      const { label } = await run('label add', { recording: seed.recordingId, ...seed, box: undefined });
      await run('track follow', { labels: [label] });
      const made = index((await run('label list')).labels, ({ frame }) => frame);
      const misses = published.filter((truth) => {
        const found = made.get(truth.frame);
        const [sideM, aheadM] = found ? offsetOn(toGround(truth), truth.headingDeg, toGround(found)) : [NaN, NaN];
        // Give or take two cells.
        return !(Math.abs(sideM) < truth.widthM / 2 + 0.35 && Math.abs(aheadM) < truth.lengthM / 2 + 0.35);
      });
      expect(
        misses.map(({ frame }) => frame),
        `track ${seed.trackId}`,
      ).toEqual([]);
      expect(new Set([...made.values()].map(({ lengthM }) => lengthM))).toEqual(new Set([seed.lengthM]));
    }
  });
});
