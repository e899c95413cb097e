import { join } from 'node:path';
import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { recognise } from '@main/formats';
import { writeVideo } from '../support/videos';
import { findOne, FMCW, folderWith, npy, refusalOf } from './support';

/** Six radar frames, 0.1 s apart unless `radar` says otherwise, beside a video with pictures at these times. */
async function pairedWith(name, timesS, request = {}, radar = { framePeriodS: 0.1 }) {
  const folder = folderWith({ 'a.npy': npy([6, 4, 8]), 'radar.json': { ...FMCW, ...radar } });
  const packets = timesS.map((timeS, index) => ({ bytes: [index ? 1 : 0, 0, 0], isKey: index === 0, timeS }));
  await writeVideo(join(folder, name), packets, { width: 64, height: 48 });
  const { camera, warnings } = await findOne(folder, request);
  const pictures = camera?.shots.map(
    (shot) => shot && timesS.findIndex((timeS) => Math.abs(timeS - shot.timeS) < 1e-3),
  );
  return { pictures, size: camera?.size, warnings: warnings.join() };
}

const atRate = (count, rateHz) => range(count).map((index) => index / rateHz);

describe.each(['camera.mp4', 'camera.webm'])('%s', (name) => {
  test('is paired by its own times, and a gap or its end leaves frames without a picture', async () => {
    const { pictures, size, warnings } = await pairedWith(name, atRate(13, 30).toSpliced(4, 5));
    expect(pictures).toEqual([0, 3, null, 4, 7, null]);
    expect(size).toEqual({ widthPx: 64, heightPx: 48 });
    expect(warnings).toMatch(/taken to start with the first frame.*2 of 6 frames/);
  });

  test('an offset and a rate move it', async () => {
    expect((await pairedWith(name, atRate(20, 30), { cameraOffsetS: 0.2 })).pictures).toEqual([null, null, 0, 3, 6, 9]);
    expect((await pairedWith(name, atRate(20, 30), { cameraRateHz: 20 })).pictures).toEqual([0, 2, 4, 6, 8, 10]);
  });

  test('with a picture for each frame it is paired in order; otherwise the radar needs a period', async () => {
    expect(await pairedWith(name, atRate(6, 25))).toMatchObject({
      pictures: range(6),
      warnings: expect.stringMatching(/rates differ/),
    });
    expect(await pairedWith(name, atRate(6, 25), {}, {})).toMatchObject({ pictures: range(6), warnings: '' });
    expect(await pairedWith(name, atRate(9, 25), {}, {})).toMatchObject({
      pictures: undefined,
      warnings: expect.stringMatching(/needs framePeriodS/),
    });
  });
});

test('a damaged video is refused when asked for, and left out when only found', async () => {
  const folder = folderWith({ 'a.npy': npy([6, 4, 8]), 'radar.json': FMCW, 'camera.mp4': 'no video', 'b.avi': 'RIFF' });
  expect((await findOne(folder)).warnings.join()).toMatch(/Left out.*not a sound MP4 or WebM/);
  expect((await refusalOf(recognise({ path: folder, camera: join(folder, 'b.avi') }))).message).toMatch(/Convert it/);
});
