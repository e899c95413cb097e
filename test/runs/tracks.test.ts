import { Cancelled } from '@main/domain/errors';
import { writeRecordingFolder } from '@main/formats/writing/recording-folder';
import { SAMPLE_SCENE, simulatePulsed } from '@main/simulate/pulsed/scene';
import { parse } from 'csv-parse/sync';
import { max, median, range } from 'd3-array';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasNumpy, runPython } from '../support/files';
import { scratchLibrary } from '../support/library';
import { movingPoints, placeAt, SMALL_RADAR } from '../support/moving-points';
import { detectionsIn, importScene, storeRun } from '../support/runs';

const TARGETS = [
  { rangeM: 6000, velocityMps: 250, snrDb: -8 },
  { rangeM: 9000, velocityMps: -300, snrDb: -12 },
];
const FAINT = { rangeM: 3000, velocityMps: 400, snrDb: -23 };

async function importSimulation({ run, folder }, simulation, fields = {}) {
  const path = join(folder, `recording ${JSON.stringify(fields).length}`);
  await writeRecordingFolder(path, simulation, async () => undefined);
  const radarPath = join(path, 'radar.json');
  writeFileSync(radarPath, JSON.stringify({ ...JSON.parse(readFileSync(radarPath, 'utf8')), ...fields }));
  return (await run('import', { path })).recording;
}

const pulsed = (scene) => ({ ...simulatePulsed({ ...SAMPLE_SCENE, targets: TARGETS, ...scene }), truth: undefined });

test.each(['RD-Transformer on', 'Tracks'])(
  'a run that is cancelled at "%s" is stopped, and resumes to the same tracks',
  async (start) => {
    const scratch = scratchLibrary();
    const { run } = scratch;
    const request = {
      recordings: [await importSimulation(scratch, pulsed({ frameCount: 30, targets: [...TARGETS, FAINT] }))],
    };
    const cancel = async ({ stage }) => (stage.startsWith(start) ? Promise.reject(new Cancelled()) : undefined);
    await expect(run('detect', request, cancel)).rejects.toThrow(Cancelled);
    const [stopped] = (await run('run list')).runs;
    expect([stopped.state, stopped.nextFrame > 0]).toEqual(['stopped', true]);
    expect((await run('run resume', { runs: [stopped.id] })).runs[0].state).toBe('done');

    const { tracks } = await run('run tracks', { run: (await run('detect', request)).run });
    expect((await run('run tracks', { run: stopped.id })).tracks).toEqual(tracks);
    expect(tracks.map(({ track, points }) => [track, points.length])).toEqual([
      [1, 30],
      [2, 30],
      [3, 30],
    ]);
    expect(tracks[0].points[20]).toMatchObject({ frame: 20, timeS: 1, rangeM: expect.closeTo(6250, -2) });
    expect(tracks[2].faint).toBeGreaterThan(20);
    const { plane } = await run('review evidence', { run: stopped.id, track: 3 });
    // 7 dB over the noise, which the peak includes.
    expect(plane.valuesDb[plane.valuesDb.length >> 1]).toBeGreaterThan(6);
    expect(median(plane.valuesDb)).toSatisfy((levelDb) => Math.abs(levelDb) < 1);
  },
);

test('an FMCW track unfolds its own speed and those of its detections', async () => {
  const scratch = scratchLibrary();
  const mover = { rightM: 3, forwardM: 4, rightMps: 0, forwardMps: 29, missing: [6] };
  const { frames, framePeriodS } = movingPoints([mover], { frameCount: 12 });
  const description = { radar: SMALL_RADAR, frameCount: 12, framePeriodS };
  const recording = await importSimulation(scratch, { description, frame: (index) => frames[index] });
  const { run } = await scratch.run('detect', { recordings: [recording], pfa: 1e-7 });
  const { tracks } = await scratch.run('run tracks', { run });
  const detections = await detectionsIn(scratch.run, run);
  expect(tracks).toHaveLength(1);
  const missOf = ({ frame, velocityMps }) => Math.abs(velocityMps - placeAt(mover, frame * 0.1).velocityMps);
  expect(tracks[0].points.find(({ frame }) => frame === 6).basis).toBe('carried');
  expect(max(tracks[0].points, missOf)).toBeLessThan(1);
  expect(
    max(
      detections.filter(({ frame }) => frame > 1),
      missOf,
    ),
  ).toBeLessThan(1);
});

test("a radar file's bearings and times reach detections and tracks, and lists that do not fit are refused", async () => {
  const scratch = scratchLibrary();
  const simulation = pulsed({ frameCount: 8, framePeriodS: 0.25, targets: TARGETS.slice(0, 1) });
  const timeS = range(8).map((frame) => 100 + frame / 4);
  const recording = await importSimulation(scratch, simulation, { azimuthDeg: [-20], timeS, framePeriodS: undefined });
  const { run, detections } = await scratch.run('detect', { recordings: [recording], detector: 'ca-cfar' });
  expect(new Set(detections.map(({ azimuthDeg }) => azimuthDeg))).toEqual(new Set([340]));
  const [{ points }] = (await scratch.run('run tracks', { run })).tracks;
  expect(points[7]).toMatchObject({ timeS: 1.75, azimuthDeg: expect.closeTo(340, 3) });

  await expect(importSimulation(scratch, simulation, { azimuthDeg: [0, 5, 10] })).rejects.toThrow(
    '3 bearings for 8 CPIs',
  );
  await expect(importSimulation(scratch, simulation, { timeS: [0, 1] })).rejects.toThrow('2 times for 8 CPIs');
  await expect(importSimulation(scratch, simulation, { timeS: timeS.with(3, 0) })).rejects.toThrow('CPI 3 is no later');
});

test.skipIf(!hasNumpy())('tracks export as CSV and MAT with their times, and detections name their track', async () => {
  const scratch = scratchLibrary();
  const { run, library, folder } = scratch;
  const peaks = range(10).map((frame) => ({ frame, rangeM: 5000 + 10 * frame, velocityMps: 100 }));
  const id = storeRun(library, await importScene(scratch, { frameCount: 10 }), 10, peaks.toSpliced(4, 1));
  const exported = async (name, tracks) => (await run('run export', { run: id, out: join(folder, name), tracks })).path;
  const rows = parse(readFileSync(await exported('tracks.csv', true)), { columns: true, cast: true });
  expect(rows[4]).toMatchObject({ track: 1, frame: 4, timeS: 0.4, rangeM: expect.closeTo(5040, 0), basis: 'carried' });
  const code =
    "from scipy.io import loadmat\nm = loadmat(sys.argv[1])\nprint(json.dumps(np.c_[m['timeS'], m['rangeM']].tolist()))";
  expect(runPython(code, await exported('tracks.mat', true))).toEqual(rows.map(({ timeS, rangeM }) => [timeS, rangeM]));
  expect(parse(readFileSync(await exported('detections.csv')), { columns: true })[0].track).toBe('1');
  await expect(exported('tracks.html', true)).rejects.toThrow('CSV or MAT');
});

test('a verdict on a track covers its fades, holds for other runs and is undone in one step', async () => {
  const scratch = scratchLibrary();
  const { run, library } = scratch;
  const recording = await importScene(scratch, { frameCount: 20 });
  const peaks = range(20).map((frame) => ({ frame, rangeM: 5000, velocityMps: 100 }));
  const [faded, whole] = [peaks.toSpliced(8, 3), peaks].map((own) => storeRun(library, recording, 20, own));
  await run('run tracks', { run: faded });
  await run('verdict track', { run: faded, tracks: [1], verdict: 'target' });
  const statuses = async () => new Set((await detectionsIn(run, whole)).map(({ status }) => status));
  expect(await statuses()).toEqual(new Set(['target']));
  expect((await run('run tracks', { run: whole })).tracks[0].status).toBe('target');
  await run('undo');
  expect(await statuses()).toEqual(new Set(['unreviewed']));
  await expect(run('verdict track', { run: faded, tracks: [2], verdict: 'target' })).rejects.toThrow('no track 2');
});

test('a run of one CPI has a track for each echo that is no noise, and the weakest comes first', async () => {
  const scratch = scratchLibrary();
  const peaks = [
    { frame: 0, rangeM: 3000, velocityMps: 150, snrDb: 30, score: 200 },
    { frame: 0, rangeM: 7000, velocityMps: -300, snrDb: 18, score: 20 },
    { frame: 0, rangeM: 11_000, velocityMps: 450, snrDb: 12, score: 4.2 },
  ];
  const id = storeRun(scratch.library, await importScene(scratch, { frameCount: 1 }), 1, peaks);
  await scratch.run('run tracks', { run: id });
  expect((await scratch.run('review tracks', { run: id })).tracks).toMatchObject([{ rangeM: 7000 }, { rangeM: 3000 }]);
  expect((await scratch.run('run groups', { run: id })).groups).toMatchObject([{ cause: 'noise', count: 1 }]);
});

test('what is left is grouped by cause, and one verdict clears a group', async () => {
  const scratch = scratchLibrary();
  const { run, library } = scratch;
  const recording = await importScene(scratch, { frameCount: 200 });
  const every = (step, first, peakOf) => range(first, 200, step).map((frame) => ({ frame, ...peakOf(frame) }));
  const planted = {
    sidelobe: every(40, 3, () => ({ rangeM: 3600, velocityMps: 150, snrDb: 15 })),
    multipath: every(70, 5, () => ({ rangeM: 6000, velocityMps: 300, snrDb: 20 })),
    clutter: every(3, 0, (frame) => ({ rangeM: 7000 + ((frame * 1777) % 6000), velocityMps: 10 })),
    spur: every(17, 2, () => ({ rangeM: 9000, velocityMps: -450 })),
    interference: range(9).map((at) => ({ frame: 100, rangeM: 5000 + 900 * at, velocityMps: 450 + 150 * (at % 3) })),
    noise: every(90, 8, (frame) => ({ rangeM: 12_000 - 30 * frame, velocityMps: -300, score: 4.5 })),
  };
  const target = every(1, 0, () => ({ rangeM: 3000, velocityMps: 150, snrDb: 40 }));
  const id = storeRun(library, recording, 200, [...target, ...Object.values(planted).flat()]);
  expect((await run('run tracks', { run: id })).tracks).toHaveLength(1);
  const { groups } = await run('run groups', { run: id });
  expect(Object.fromEntries(groups.map(({ cause, count }) => [cause, count]))).toEqual(
    Object.fromEntries(Object.entries(planted).map(([cause, { length }]) => [cause, length])),
  );
  const certainties = groups.map(({ certainty }) => certainty);
  expect(certainties).toEqual(certainties.toSorted((a, b) => a - b));

  const [kept] = groups.find(({ cause }) => cause === 'spur').examples;
  await run('verdict set', { detections: [kept.id], verdict: 'target' });
  await run('verdict group', { run: id, cause: 'spur', verdict: 'false-alarm' });
  const judged = (await detectionsIn(run, id)).filter(({ status }) => status !== 'unreviewed');
  expect(judged.map(({ reason, status }) => reason ?? status).sort()).toEqual([
    ...new Array(planted.spur.length - 1).fill('spur'),
    'target',
  ]);
});
