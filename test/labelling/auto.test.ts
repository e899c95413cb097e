import { Cancelled } from '@main/domain/errors';
import { toGround } from '@main/domain/place';
import { findRecording } from '@main/library/recordings/recordings';
import { deviation, group, least, range } from 'd3-array';
import { expect, test } from 'vitest';
import { ROAD_CAMERA, ROAD_RADAR, writeFilmedRoad } from '../support/filmed-road';
import { scratchLibrary } from '../support/library';
import { importFrames } from '../support/recordings';

async function withRoad(options) {
  const { library, run, folder } = scratchLibrary();
  const { path, ...road } = await writeFilmedRoad(folder, options);
  const { recording } = await run('import', { path });
  const auto = (input, report) => run('label auto', { recordings: [recording], boxes: road.boxes, ...input }, report);
  return { library, run, folder, recording, auto, labels: async () => (await run('label list')).labels, ...road };
}

/** In metres, and a metre for each m/s. */
function missOf(label, object) {
  const [one, other] = [label, object].map(toGround);
  return Math.hypot(one.rightM - other.rightM, one.forwardM - other.forwardM, label.velocityMps - object.velocityMps);
}

function expectOneTrackEach(labels, truth) {
  const objects = [...group(truth, ({ object }) => object).values()];
  const tracks = [...group(labels, ({ trackId }) => trackId).values()];
  expect(tracks).toHaveLength(objects.length);
  for (const own of objects) {
    const missesOf = (track) =>
      own.filter((object) => !track.some((label) => label.frame === object.frame && missOf(label, object) < 1.3));
    const track = least(tracks, (one) => missesOf(one).length);
    expect(missesOf(track).length, own[0].class).toBeLessThanOrEqual(1);
    expect(track.length).toBeLessThanOrEqual(own.length + 1);
    expect(new Set(track.map((label) => label.class))).toEqual(new Set([own[0].class]));
    expect(new Set(track.map(({ lengthM }) => lengthM)).size).toBe(1);
    expect(Math.abs(track[0].lengthM - own[0].lengthM)).toBeLessThan(0.3 + 0.15 * own[0].lengthM);
  }
}

test('with no calibration, each object is one track through a stop, a crossing and a fold, and no ghost is', async () => {
  const { run, recording, auto, labels, truth, errors } = await withRoad({ step: 3 });
  const result = await auto();
  const made = await labels();
  expect(result).toMatchObject({ tracks: 5, labels: made.length, warnings: [] });
  expectOneTrackEach(made, truth);
  expect(made.some(({ isConfirmed, isParked }) => isConfirmed || isParked)).toBe(false);

  const { fieldOfViewDeg, calibration, scene } = await run('calibration show', { recording });
  expect(Math.abs(fieldOfViewDeg - ROAD_CAMERA.fieldOfViewDeg)).toBeLessThan(2);
  expect(Math.abs(calibration.yawDeg - ROAD_CAMERA.yawDeg)).toBeLessThan(1.5);
  expect(Math.abs(calibration.heightM - ROAD_CAMERA.heightM)).toBeLessThan(0.2);
  expect(scene.clockOffsetS).toBe(0);
  // What is left of the channels' errors is a phase that grows evenly along the array.
  const left = errors.map(([real, imaginary], channel) => {
    const [i, q] = scene.channelGains.slice(2 * channel);
    return {
      gain: Math.hypot(real, imaginary) * Math.hypot(i, q),
      rad: Math.atan2(imaginary, real) + Math.atan2(q, i),
    };
  });
  expect(deviation(left, ({ gain }) => gain)).toBeLessThan(0.03);
  expect(deviation(range(1, left.length), (channel) => left[channel].rad - left[channel - 1].rad)).toBeLessThan(0.04);

  await run('undo');
  expect(await labels()).toEqual([]);
  expect(await run('calibration show', { recording })).toMatchObject({ origin: 'guess' });
});

test("a late camera's clock is found, its pictures are paired anew, and what a person typed stays", async () => {
  const { library, run, recording, auto, labels, truth } = await withRoad({ lateS: 0.5 });
  const { shots } = findRecording(library, recording).camera;
  await run('calibration set', { recording, heightM: 1.55 });
  await auto();
  expectOneTrackEach(await labels(), truth);
  const { scene, calibration } = await run('calibration show', { recording });
  expect(Math.abs(scene.clockOffsetS + 0.5)).toBeLessThan(0.05);
  expect(calibration.heightM).toBe(1.55);
  expect(findRecording(library, recording).camera.shots[10].file).toBe(shots[15].file);
});

test("a stopped job goes on, a finished one is left alone, and doing it again keeps a person's work", async () => {
  const { run, auto, labels, truth } = await withRoad({ step: 3 });
  const stop = async ({ stage, fraction }) => {
    if (stage === 'Cutting crops' && fraction > 0.4) throw new Cancelled();
  };
  await expect(auto({}, stop)).rejects.toThrow(Cancelled);
  const half = await labels();
  expect(half.length).toBeGreaterThan(50);
  await auto();
  const whole = await labels();
  expectOneTrackEach(whole, truth);
  expect(whole).toEqual(expect.arrayContaining(half));

  const [confirmed, renamed, deleted] = new Set(whole.map(({ trackId }) => trackId));
  await run('track confirm', { track: confirmed });
  await run('track relabel', { track: renamed, class: 'motorcycle' });
  await run('track remove', { track: deleted });
  const checked = await labels();
  expect(await auto()).toMatchObject({ labels: 0, warnings: [expect.stringMatching(/labelled before/)] });
  expect(await auto({ isAgain: true })).toMatchObject({ tracks: 3 });
  const again = await labels();
  expect(again).toHaveLength(whole.length);
  expect(again).toEqual(
    expect.arrayContaining(checked.filter(({ trackId }) => [confirmed, renamed].includes(trackId))),
  );
});

test('what stands still is labelled as parked, but only under a camera that is known', async () => {
  const { run, recording, auto, labels, truth } = await withRoad({
    traffic: [{ class: 'car', at: () => [3, 15] }],
    frameCount: 30,
  });
  expect(await auto()).toMatchObject({ labels: 0, warnings: [expect.stringMatching(/saw nothing move/)] });
  const { fieldOfViewDeg, heightM, yawDeg } = ROAD_CAMERA;
  await run('calibration set', { recording, fieldOfViewDeg, heightM, yawDeg });
  await auto();
  expectOneTrackEach(await labels(), truth);
  expect((await labels()).every(({ isParked }) => isParked)).toBe(true);
  await run('track confirm', { track: (await labels())[0].trackId });
  expect(await auto({ isAgain: true })).toMatchObject({
    labels: 0,
    warnings: [expect.stringMatching(/labels already/)],
  });
});

test('what cannot be labelled is refused with its cause', async () => {
  const { run, folder, recording, auto, boxes } = await withRoad({ frameCount: 2 });
  const blind = await importFrames(run, folder, ROAD_RADAR, [
    { kind: 'samples', iq: new Float32Array(2 * 8 * 32 * 128).map((_, at) => Math.sin(at)) },
  ]);
  await expect(run('label auto', { recordings: [blind], boxes })).rejects.toThrow(/no camera/);
  await expect(auto({ recordings: [recording, blind] })).rejects.toThrow(/one recording/);
  await expect(auto({ model: 'detr' })).rejects.toThrow(/not both/);
  await expect(auto({ boxes: undefined, model: 'nothing' })).rejects.toThrow(/no model "nothing"/);
});
