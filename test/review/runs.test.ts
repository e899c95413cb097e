import { Cancelled } from '@main/domain/errors';
import { seededRandom } from '@main/signal/random';
import { pointTargetFrame, tdmRadar } from '@main/simulate/street/point-targets';
import { simulateStreet } from '@main/simulate/street/street';
import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { scratchLibrary } from '../support/library';
import { importFrames } from '../support/recordings';
import { detectionsIn, importScene } from '../support/runs';

const TARGETS = [{ rangeM: 6000, velocityMps: 250, snrDb: -8 }];
const places = (detections) =>
  detections.map(({ frame, rangeM, velocityMps, score }) => [frame, rangeM, velocityMps, score]);

test('cancelled runs resume to what they would have been', async () => {
  const scratch = scratchLibrary();
  const { run } = scratch;
  const recording = await importScene(scratch, { frameCount: 300, targets: TARGETS });
  // So loose a Pfa fills a batch well before the last frame.
  const request = { recordings: [recording], detector: 'ca-cfar,os-cfar', keptPfa: 0.3 };
  await expect(run('detect', request, () => Promise.reject(new Cancelled()))).rejects.toThrow(Cancelled);
  const [unstarted, stopped] = (await run('run list')).runs;
  expect([stopped.state, unstarted.state, unstarted.nextFrame]).toEqual(['stopped', 'stopped', 0]);
  expect(stopped.nextFrame).toBeGreaterThan(0);

  let refusal;
  const resumed = await run('run resume', { runs: [stopped.id] }, async () => {
    refusal ??= await run('run resume', { runs: [stopped.id] }).catch((error) => error.message);
  });
  expect(refusal).toContain('under way');
  const whole = await run('detect', { ...request, detector: 'ca-cfar' });
  expect(places(resumed.detections)).toEqual(places(whole.detections));
  expect([resumed.cellsTested, resumed.cellsOverThreshold]).toEqual([300 * 901, whole.cellsOverThreshold]);
});

test('several detectors run over a range of frames of several recordings', async () => {
  const scratch = scratchLibrary();
  const { run } = scratch;
  const recordings = [
    await importScene(scratch, { frameCount: 6, targets: TARGETS }),
    await importScene(scratch, { frameCount: 4, targets: TARGETS, seed: 2 }),
  ];
  const request = { recordings, detector: 'CA-CFAR, os-cfar', pfa: 1e-7, firstFrame: 2, lastFrame: 3 };
  const { runs, detections } = await run('detect', request);
  expect(runs.map(({ recordingId, detector }) => [recordingId, detector])).toEqual(
    recordings.flatMap((id) => [
      [id, 'ca-cfar'],
      [id, 'os-cfar'],
    ]),
  );
  expect(detections.map(({ frame }) => frame)).toEqual([2, 3, 2, 3, 2, 3, 2, 3]);

  await expect(run('detect', { ...request, lastFrame: 5 })).rejects.toThrow('no frame 5');
  await expect(run('detect', { ...request, detector: 'ca-cfar,sonar' })).rejects.toThrow('no detector named "sonar"');
  await expect(run('detect', { ...request, keptPfa: 1e-9 })).rejects.toThrow('at least as loose');
  expect((await run('run list')).runs).toHaveLength(4);
});

test('moving the Pfa afterwards gives what a run at that Pfa gives', async () => {
  const scratch = scratchLibrary();
  const request = {
    recordings: [await importScene(scratch, { frameCount: 60, targets: TARGETS })],
    detector: 'ca-cfar',
  };
  const strict = await scratch.run('detect', { ...request, pfa: 1e-5 });
  const loose = await scratch.run('detect', { ...request, pfa: 1e-3, keptPfa: 1e-3 });
  expect(loose.detections.length).toBeGreaterThan(strict.detections.length);
  expect(places(await detectionsIn(scratch.run, strict.run, { pfa: 1e-3 })).sort()).toEqual(
    places(loose.detections).sort(),
  );
});

test('a radar of unknown parameters reports bins under their own names', async () => {
  const { run, folder } = scratchLibrary();
  const radar = tdmRadar();
  const frame = pointTargetFrame(
    radar,
    [{ rangeM: 10, azimuthDeg: 20, velocityMps: 2, amplitude: 1 }],
    seededRandom(1),
  );
  const unknown = {
    ...radar,
    startHz: undefined,
    slopeHzPerS: undefined,
    sampleRateHz: undefined,
    loopPeriodS: undefined,
  };
  const [found] = (await run('detect', { recordings: [await importFrames(run, folder, unknown, [frame])], pfa: 1e-9 }))
    .detections;
  const binM = (299_792_458 * radar.sampleRateHz) / (2 * radar.slopeHzPerS * radar.samples);
  expect(found).toMatchObject({ rangeBin: expect.closeTo(10 / binM, 0), velocityBin: expect.any(Number) });
  expect(Object.keys(found).filter((key) => /(M|Mps)$/.test(key))).toEqual([]);
});

test('FMCW objects are judged whole, become labels, and are named by a classifier trained on them', async () => {
  const { run, folder } = scratchLibrary();
  const street = simulateStreet({ seed: 1, frameCount: 40 });
  const recording = await importFrames(run, folder, street.description.radar, range(40).map(street.frame));
  const first = await run('detect', { recordings: [recording], lastFrame: 29 });
  const truthOf = (found) =>
    street
      .truth(found.frame)
      .find(
        (object) =>
          Math.abs(object.rangeM - found.rangeM) < object.rangeExtentM / 2 + 0.3 &&
          Math.abs(object.azimuthDeg - found.azimuthDeg) < object.azimuthExtentDeg / 2 + 3,
      );
  const objects = (await detectionsIn(run, first.run, { objects: true })).filter(truthOf);
  for (const found of objects) await run('verdict label', { detection: found.id, class: truthOf(found).class });

  const [lead] = objects;
  const peaks = (await detectionsIn(run, first.run)).filter(
    ({ frame, object }) => frame === lead.frame && object === lead.object,
  );
  expect(peaks.length).toBeGreaterThan(1);
  expect(new Set(peaks.map(({ status }) => status))).toEqual(new Set(['target']));
  const labelCount = async () => (await run('label list', { recording })).labels.length;
  const count = await labelCount();
  expect(count).toBeGreaterThan(0.9 * objects.length);
  await run('verdict label', { detection: lead.id, class: truthOf(lead).class });
  expect(await labelCount()).toBe(count);

  const { dataset } = await run('dataset create', { name: 'street', from: [recording] });
  await run('classifier train', { dataset, steps: 60 });
  const second = await run('detect', { recordings: [recording], firstFrame: 30 });
  const named = (await detectionsIn(run, second.run, { objects: true })).filter(truthOf);
  expect(named.length).toBeGreaterThan(20);
  expect(named.filter((found) => found.class === truthOf(found).class).length / named.length).toBeGreaterThan(0.5);
});
