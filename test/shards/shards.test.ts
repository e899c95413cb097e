import { Cancelled } from '@main/domain/errors';
import { openStaging } from '@main/formats/writing/staging';
import { tasksOf } from '@main/shards/plan';
import { parseRecord, readRecords, writeRecords } from '@main/shards/records';
import { indexList } from '@main/shards/shards';
import { runOperation } from '@main/worker/run-operation';
import { range } from 'd3-array';
import * as fc from 'fast-check';
import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addCropSet, toyCrops } from '../support/crops';
import { writeYolox } from '../support/detectors';
import { scratchFolder } from '../support/files';
import { scratchLibrary } from '../support/library';
import { importScene } from '../support/runs';
import { writeShortStreet } from '../support/street-recording';

// How well a sweep's teacher has learnt is beside the point here.
vi.mock('@main/classify/train', async (original) => {
  const { trainClassifier } = await original();
  return { trainClassifier: (examples, options) => trainClassifier(examples, { ...options, steps: 10 }) };
});

const TARGETS = [{ rangeM: 4000, velocityMps: 200, snrDb: -8 }];

/** Plans the work, and runs its shards from the last to the first. */
async function inShards({ run, folder }, kind, input, shards) {
  const planned = await run(`shard ${kind}`, { ...input, shards, out: join(folder, 'plan') });
  const paths = [];
  for (const index of range(planned.shards).reverse())
    paths[index] = (await run('shard run', { plan: planned.plan, index })).path;
  return { plan: planned.plan, paths };
}

/** Every stored value of some runs, but their ids and times. */
function storedOf({ db }, runs) {
  const rows = db.prepare(
    `SELECT frame, rangeM, velocityMps, azimuthDeg, snrDb, score, cellScores, objectNumber, object, status
     FROM detections WHERE runId = ? ORDER BY id`,
  );
  return runs.map((run) => ({ ...run, id: 0, plan: 0, seconds: 0, createdAt: 0, rows: rows.all(run.id) }));
}

test('detection in shards stores what a single run stores, once, even after a cancelled merge', async () => {
  const scratch = scratchLibrary();
  const { run, library } = scratch;
  const recordings = [
    await importScene(scratch, { frameCount: 7, targets: TARGETS }),
    await importScene(scratch, { frameCount: 4, seed: 2 }),
  ];
  await run('zone add', { recording: recordings[0], rangeM: [8000, 14_000] });
  const request = { recordings, detector: 'rd-transformer,ca-cfar', firstFrame: 1, keptPfa: 1e-2 };
  const single = storedOf(library, (await run('detect', request)).runs);
  expect(single.every(({ rows }) => rows.length > 3)).toBe(true);

  const { plan } = await inShards(scratch, 'detect', request, 5);
  const cancel = ({ stage }) => (stage.startsWith('Checking') ? Promise.resolve() : Promise.reject(new Cancelled()));
  await expect(run('shard merge', { plan }, cancel)).rejects.toThrow(Cancelled);
  const { runs } = await run('shard merge', { plan });
  expect(storedOf(library, runs)).toEqual(single);
  expect((await run('shard merge', { plan })).runs).toEqual(runs);

  await run('run remove', { run: runs[1].id });
  expect(storedOf(library, (await run('shard merge', { plan })).runs)).toEqual(single);
  expect((await run('run list')).runs).toHaveLength(8);
});

test('a trial in shards gives the table of a single one, and plans only what it lacks', async () => {
  const scratch = scratchLibrary();
  const { run } = scratch;
  const recordings = [
    await importScene(scratch, { frameCount: 5, targets: TARGETS }),
    await importScene(scratch, { frameCount: 4, targets: TARGETS, seed: 2 }),
  ];
  const request = { recordings, detector: 'ca-cfar', pfa: 1e-3 };
  const single = await run('trial run', { ...request, name: 'Single' });
  await run('trial run', { ...request, recordings: recordings.slice(0, 1), name: 'Split' });
  const { plan } = await inShards(scratch, 'trial', { ...request, name: 'Split' }, 3);
  expect((await run('shard merge', { plan })).runs).toHaveLength(1);
  const figuresOf = ({ rows, pooled }) => [...rows, ...pooled].map((row) => ({ ...row, run: 0 }));
  expect(single.pooled[0].undecided).toBeGreaterThan(8);
  expect(figuresOf(await run('trial show', { trial: 'Split' }))).toEqual(figuresOf(single));
  const again = { ...request, name: 'Split', shards: 2, out: join(scratch.folder, 'again') };
  await expect(run('shard trial', again)).rejects.toThrow('has all these runs already');
});

test('labelling in shards stores the boxes and labels of a single run, and refuses another detector', async () => {
  const [single, split] = [scratchLibrary(), scratchLibrary()];
  const { path } = await writeShortStreet(single.folder, { frameCount: 6, framePeriodS: 0.4 });
  const model = writeYolox(join(single.folder, 'model.onnx'), [{ cell: 36, box: [0, 0, 0, 0], classIndex: 2 }]);
  const request = { recordings: [1], model, leastScore: 0.01 };
  for (const { run } of [single, split]) await run('import', { path });
  const expected = await single.run('label auto', request);
  const { plan } = await inShards(split, 'label', request, 4);
  const stages = new Set();
  expect(await split.run('shard merge', { plan }, async ({ stage }) => void stages.add(stage))).toEqual(expected);
  expect([...stages]).toContain('Following objects');
  expect([...stages]).not.toContain('Looking at the pictures');
  const boxesOf = ({ library }) => library.db.prepare('SELECT * FROM cameraBoxes').all();
  expect(boxesOf(split)).toHaveLength(6);
  expect(boxesOf(split)).toEqual(boxesOf(single));

  writeYolox(model, [{ cell: 9, box: [0, 0, 0, 0] }]);
  await expect(split.run('shard merge', { plan })).rejects.toThrow('not the detector that was planned');
});

test('a shard opens no library, and finds an FMCW recording that has moved', async () => {
  const { run, library, folder } = scratchLibrary();
  const { path } = await writeShortStreet(folder, { frameCount: 2 });
  const recordings = [(await run('import', { path })).recording];
  const single = storedOf(library, (await run('detect', { recordings })).runs);
  expect(single[0].rows.some(({ object }) => object)).toBe(true);
  const planned = await run('shard detect', { recordings, shards: 9, out: join(folder, 'plan') });
  expect(planned.shards).toBe(2);

  const [plan, moved, libraryFolder] = ['plan on a node', 'moved', 'no library'].map((name) => join(folder, name));
  renameSync(planned.plan, plan);
  renameSync(path, moved);
  const onNode = (input) =>
    runOperation({ libraryFolder, operation: 'shard run', input: { plan, ...input } }, async () => {});
  expect((await onNode({ index: 0 })).failure).toMatchObject({
    kind: 'input',
    message: expect.stringContaining('--data'),
  });
  for (const index of [0, 1]) expect((await onNode({ index, data: [plan, moved] })).value.wasDone).toBe(false);
  expect(existsSync(libraryFolder)).toBe(false);
  expect(storedOf(library, (await run('shard merge', { plan })).runs)).toEqual(single);
});

test('a merge names missing, damaged and foreign shards, and stores nothing', async () => {
  const [scratch, other] = [scratchLibrary(), scratchLibrary()];
  const { run, folder } = scratch;
  const request = { recordings: [await importScene(scratch, { frameCount: 7 })], detector: 'ca-cfar' };
  const { plan, paths } = await inShards(scratch, 'detect', request, 7);
  await expect(run('shard detect', { ...request, shards: 2, out: plan })).rejects.toThrow('not empty');
  await expect(run('shard run', { plan, index: 7 })).rejects.toThrow('0 to 6');
  await expect(run('shard merge', { plan: folder })).rejects.toThrow('holds no plan.json');
  await importScene(other, { frameCount: 7, seed: 5 });
  await expect(other.run('shard merge', { plan })).rejects.toThrow('the library that the plan was made from');

  const again = await run('shard detect', { ...request, shards: 7, out: join(folder, 'again') });
  cpSync(dirname(paths[0]), join(again.plan, 'results'), { recursive: true });
  expect(await run('shard status', { plan: again.plan })).toEqual({ foreign: '0-6', toRun: '0-6' });

  for (const index of [1, 2]) renameSync(paths[index], join(folder, `${index}`));
  writeFileSync(paths[3], readFileSync(paths[3]).subarray(0, -5));
  writeFileSync(paths[4], '');
  copyFileSync(paths[0], paths[6]);
  await expect(run('shard merge', { plan })).rejects.toThrow(
    'missing: 1-2; damaged or cut short: 3-4; of another plan or index: 6. Run 1-4,6',
  );
  expect((await run('run list')).runs).toEqual([]);
  await expect(run('shard run', { plan, index: 6 })).rejects.toThrow('Move it away');
  expect(await run('shard run', { plan, index: 0 })).toMatchObject({ wasDone: true });
  await run('shard run', { plan, index: 3 });
  expect(await run('shard status', { plan })).toMatchObject({ done: '0,3,5' });
});

test('an edited plan is refused, and what a killed shard has left goes with its next run or the merge', async () => {
  const scratch = scratchLibrary();
  const { run } = scratch;
  const request = { recordings: [await importScene(scratch, { frameCount: 3 })], detector: 'ca-cfar' };
  const { plan, paths } = await inShards(scratch, 'detect', request, 2);
  for (const path of paths) mkdirSync(openStaging(path).path, { recursive: true });
  await run('shard run', { plan, index: 0 });
  expect(readdirSync(dirname(paths[0]))).toHaveLength(3);
  await run('shard merge', { plan });
  expect(readdirSync(dirname(paths[0]))).toHaveLength(2);

  const planned = JSON.parse(readFileSync(join(plan, 'plan.json')));
  const edit = (changes) => writeFileSync(join(plan, 'plan.json'), JSON.stringify({ ...planned, ...changes }));
  edit({ shardCount: 2e9 });
  await expect(run('shard status', { plan })).rejects.toThrow('"shardCount" is wrong');
  edit({ shardCount: 3, kind: 'sweep' });
  await expect(run('shard run', { plan, index: 2 })).rejects.toThrow('does not go with this plan.json');
});

test('an evaluation in shards gives the curves of a single one', async () => {
  const scratch = scratchLibrary();
  const { run } = scratch;
  const request = { background: 'clutter', trials: 10, emptyCells: 2e4, swerlings: [0, 1], snrsDb: [-15, -10] };
  Object.assign(request, { pfas: [1e-2], levelsDb: [20], hasBaselines: false });
  const { evaluation, ...single } = await run('transformer evaluate', request);
  const { plan } = await inShards(scratch, 'evaluate', request, 4);
  const merged = await run('shard merge', { plan });
  expect(merged.evaluation).toBe(evaluation + 1);
  expect(await run('evaluation show', merged)).toEqual({ ...single, plan: expect.any(String) });
  expect(await run('shard merge', { plan })).toEqual(merged);
});

test('a sweep in shards gives the figures and samples of a single one', async () => {
  const scratch = scratchLibrary();
  const { run, library } = scratch;
  addCropSet(library, 'toys', toyCrops(60, 1));
  await run('dataset create', { name: 'toys', from: ['toys'], labelledPerClass: 8 });
  const request = { dataset: 'toys', presets: ['gan'], flipFactors: [0.1, 0.3], epochs: 1, width: 2 };
  const outcomeOf = async ({ sweep, results }) => ({
    results: results.map((result) => ({ ...result, seconds: 0 })),
    samples: await run('sweep samples', { sweep, trial: 1 }),
  });
  const single = await outcomeOf(await run('sweep run', request));
  const { plan } = await inShards(scratch, 'sweep', request, 2);
  const merged = await run('shard merge', { plan });
  expect(await outcomeOf(merged)).toEqual(single);
  expect((await run('shard merge', { plan })).sweep).toBe(merged.sweep);
});

test('shards cover every task once, and index lists say which', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 50 }), fc.nat(500), (shardCount, more) => {
      const plan = { shardCount, taskCount: shardCount + more };
      const shards = range(shardCount).map((index) => tasksOf(plan, index));
      expect(shards.flatMap(({ start, end }) => range(start, end))).toEqual(range(plan.taskCount));
      expect(shards.every(({ start, end }) => end > start)).toBe(true);
    }),
  );
  expect(indexList([0, 2, 3, 4, 9, 10])).toBe('0,2-4,9-10');
});

test('records keep arrays and every number', async () => {
  const path = join(scratchFolder(onTestFinished), 'records');
  const records = [
    { scores: Float32Array.of(1, NaN, 0.1).subarray(1), numbers: [0.1 + 0.2, -Infinity, NaN, null] },
    { bytes: Uint8Array.of(0, 255), text: 'two\nlines\u2028' },
  ];
  await writeRecords(path, records);
  expect(await Array.fromAsync(readRecords(path))).toEqual(records);
});

test.each(['{"a": ', '{"$float32": "AAA"}', '{"$bytes": {"length": 2e9}}'])('the record %s is refused', (line) => {
  expect(() => parseRecord('a.gz', line)).toThrow('a record in it is damaged');
});

test('a file that unpacks to a thousand times its size is refused', async () => {
  const path = join(scratchFolder(onTestFinished), 'bomb.gz');
  writeFileSync(path, gzipSync(Buffer.alloc(70 * 2 ** 20, ' ')));
  await expect(Array.fromAsync(readRecords(path))).rejects.toThrow(/bomb\.gz.*unpacks to far more/);
});
