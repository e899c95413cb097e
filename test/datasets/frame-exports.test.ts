import { writeExport } from '@main/datasets/export/format';
import { augmentedFrames, realFrames } from '@main/datasets/frames/list';
import { binAxis } from '@main/domain/axis';
import { recognise } from '@main/formats';
import { findDataset } from '@main/library/datasets/datasets';
import { resampled } from '@main/signal/resample';
import { sum } from 'd3-array';
import * as fc from 'fast-check';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hasNumpy, hasRealData, realData, runPython, scratchFolder } from '../support/files';
import { frameDataset, SMALL_RADAR, TRAINED } from '../support/frame-datasets';
import { scratchLibrary } from '../support/library';

const near = (value, within) => expect.toSatisfy((found) => Math.abs(found - value) <= within, `near ${value}`);
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((file) => statSync(join(folder, file)).isFile());
const sizeOf = (folder) => sum(filesIn(folder), (file) => statSync(join(folder, file)).size);

test.runIf(hasNumpy())(
  'NumPy finds each echo at the middle of its box in frames and point clouds, also past the Doppler limit',
  async () => {
    const { run, exportAs } = await frameDataset();
    await run('dataset augment', { dataset: 'd', frames: 4 });
    const { bytes } = await run('dataset size', { dataset: 'd', format: 'frames' });
    const [frames, points] = [await exportAs('frames'), await exportAs('points')];
    expect(frames).toMatchObject({ real: 4, synthetic: 4, unit: 'frame' });
    expect(sizeOf(frames.path) / bytes).toEqual(near(1, 0.02));
    const seen = runPython(
      `
import glob, os
rows = []
for path in sorted(glob.glob(sys.argv[1] + '/*/*.npz')):
    frame, cloud = np.load(path), np.load(path.replace(sys.argv[1], sys.argv[2]))
    speeds = frame['velocityMps']
    turn = len(speeds) * (speeds[1] - speeds[0])
    assert frame['cube'].dtype == np.float32 and np.array_equal(frame['boxes'], cloud['boxes'])
    assert frame['synthetic'] == frame['inserted'].any() == ('augmented' in path)
    for index, box in enumerate(frame['boxes']):
        beam = frame['cube'][abs(frame['rangeM'] - box[0]).argmin(), :, abs((speeds - box[2] + turn / 2) % turn - turn / 2).argmin()]
        own = cloud['points'][cloud['objects'] == index]
        rows.append(dict(split=os.path.basename(os.path.dirname(path)), isInserted=bool(frame['inserted'][index]), speed=float(box[2]),
            offDeg=float(frame['azimuthDeg'][beam.argmax()] - box[1]), overDb=float(beam.max() - np.median(frame['cube'])),
            offM=float(min(abs(np.hypot(own[:, 0], own[:, 1]) - box[0]), default=9))))
print(json.dumps(rows))`,
      frames.path,
      points.path,
    );
    expect(seen.filter(({ speed }) => Math.abs(speed) > 9).length).toBeGreaterThan(6);
    expect(new Set(seen.filter(({ isInserted }) => isInserted).map(({ split }) => split))).toEqual(new Set(['train']));
    for (const row of seen)
      expect(row, JSON.stringify(row)).toMatchObject({
        offDeg: near(0, 3),
        overDb: expect.toSatisfy((db) => db > 14),
        offM: near(0, 0.3),
      });
    expect(await exportAs('frames', { overwrite: true, synthetic: false })).toMatchObject({ real: 4, synthetic: 0 });
  },
);

const LONG_RANGE_RADAR = { ...SMALL_RADAR, slopeHzPerS: 8e12, txCount: 3, elementPositions: [...Array(12).keys()] };

test.each([
  ['raddet', SMALL_RADAR],
  ['cruw', SMALL_RADAR],
  ['carrada', LONG_RANGE_RADAR],
])(
  '%s imports again with the same boxes on the same echoes, and its augmented frames stay synthetic',
  async (format, radar) => {
    const { library, run, exportAs } = await frameDataset({ frames: 1, radar });
    await run('dataset augment', { dataset: 'd', frames: 1 });
    const dataset = findDataset(library, 'd');
    const frames = [...realFrames(library, dataset).frames, ...augmentedFrames(library, dataset)];
    const { path, bytes } = await exportAs(format);
    expect(sizeOf(path) / bytes).toEqual(near(1, 0.05));

    const other = scratchLibrary();
    await other.run('import', { path });
    const { labels } = await other.run('label list');
    const wanted = frames.flatMap(({ objects }) => objects);
    expect(labels).toHaveLength(wanted.length);
    for (const box of wanted) {
      expect(labels).toContainEqual(
        expect.objectContaining({
          ...{
            classId: box.classId,
            trackId: expect.any(Number),
            rangeM: near(box.rangeM, 0.2),
            azimuthDeg: near(box.azimuthDeg, 0.5),
          },
          ...{ rangeExtentM: near(box.rangeExtentM, 0.2), azimuthExtentDeg: near(box.azimuthExtentDeg, 0.5) },
          ...(format !== 'cruw' && {
            velocityMps: near(box.velocityMps, 0.2),
            velocityExtentMps: near(box.velocityExtentMps, 0.2),
          }),
        }),
      );
    }
    for (const { recordingId, rangeM, azimuthDeg } of labels.filter(
      (label) => label.recordingId === labels[0].recordingId,
    )) {
      const { detections } = await other.run('detect', { recordings: [recordingId] });
      expect(detections).toContainEqual(
        expect.objectContaining({ rangeM: near(rangeM, 0.7), azimuthDeg: near(azimuthDeg, 4) }),
      );
    }

    const from = (await other.run('recording list')).recordings.map(({ id }) => id);
    const { warnings } = await other.run('dataset create', { name: 'again', from, detected: 0 });
    expect(warnings).toContain('Left out 1 recording of synthetic frames.');

    const out = join(other.folder, 'labels');
    await other.run('label export', { recording: from[0], format: 'source', out });
    const written = filesIn(out).filter((file) => !file.endsWith('frame_oriented.json'));
    expect(written.length).toBeGreaterThan(0);
    for (const file of written) expect(filesIn(path)).toContainEqual(expect.stringContaining(file));
    await exportAs(format, { overwrite: true, synthetic: false });
  },
);

test.runIf(hasNumpy())(
  "the three layouts have the files, types and shapes that their projects' loaders ask for",
  async () => {
    const exported = [await (await frameDataset({ frames: 1 })).exportAs('raddet')];
    const movers = [{ ...TRAINED[1], rangeM: 35, index: 0 }];
    const { exportAs } = await frameDataset({
      frames: 16,
      movers,
      radar: { ...SMALL_RADAR, loops: 16, slopeHzPerS: 12e12 },
    });
    exported.push(await exportAs('cruw'), await exportAs('carrada'));
    expect(exported[1].warnings.at(-1)).toContain('cannot use 1 frame');
    const read = runPython(
      readFileSync(join(import.meta.dirname, 'read_layouts.py'), 'utf8'),
      ...exported.map(({ path }) => path),
    );
    expect(read).toEqual({ raddet: ['car', 'person'], cruw: 16, carrada: 12 });
  },
);

test.runIf(hasRealData()).each(['radiate', 'uw-raw-adc'])(
  "labels written in %s's own format import as they were",
  async (name) => {
    const { folder, run } = scratchLibrary();
    const copy = join(folder, name);
    cpSync(realData(name), copy, { recursive: true });
    for (const file of ['', ...readdirSync(copy, { recursive: true })]) chmodSync(join(copy, file), 0o755);
    const { recording } = await run('import', { path: copy });
    await run('label add', {
      recording,
      frame: 0,
      class: 'truck',
      rangeM: 12,
      azimuthDeg: 30,
      lengthM: 7,
      widthM: 2.5,
      headingDeg: name === 'radiate' ? 25 : 0,
    });
    const out = join(folder, 'labels');
    await run('label export', { recording, format: 'source', out });
    const { root } = (await recognise({ path: copy }))[0].source;
    for (const old of ['annotations', 'text_labels']) rmSync(join(root, old), { recursive: true, force: true });
    cpSync(out, root, { recursive: true });
    const [{ labels: read }] = await recognise({ path: copy });
    const { labels } = await run('label list');
    expect(read).toHaveLength(labels.length);
    for (const { frame, rangeM, azimuthDeg, lengthM, widthM } of labels) {
      const sizes = Object.entries({ rangeM, azimuthDeg, lengthM, widthM }).map(([key, value]) => [
        key,
        near(value, 0.01),
      ]);
      expect(read).toContainEqual(expect.objectContaining({ frame, ...Object.fromEntries(sizes) }));
    }
    expect(read.map(({ className }) => className)).toContain('truck');
  },
);

test('a frame with no object is exported once it is marked complete', async () => {
  const { run, train, test: tested, exportAs } = await frameDataset();
  const { labels } = await run('label list', { recording: train });
  await run('label remove', { labels: labels.filter(({ frame }) => frame > 0).map(({ id }) => id) });
  await run('frame complete', { recording: train, frame: 2 });
  await run('dataset create', { name: 'e', from: [train], testFrom: [tested], detected: 0 });
  const { path, warnings } = await exportAs('points', { dataset: 'e' });
  expect([readdirSync(join(path, 'train')), warnings]).toEqual([['1-000000.npz', '1-000002.npz'], []]);
});

test('an export says its size first, and one that will not fit writes nothing', async () => {
  const [path, said] = [join(scratchFolder(onTestFinished), 'new', 'out'), []];
  const attempt = (bytes) =>
    writeExport(
      { bytes, write: async (staged) => writeFileSync(staged, said.join()) },
      { path, overwrite: false },
      async ({ warning }) => void said.push(warning),
    );
  await expect(attempt(2e15)).rejects.toThrow('the export takes about 2000 TB');
  expect(existsSync(dirname(path))).toBe(false);
  await attempt(1.23e8);
  expect(readFileSync(path, 'utf8')).toBe('The export will take about 120 MB.');
});

test('resampling keeps an even level, and loses no echo between bins', async () => {
  const lengths = fc.integer({ min: 2, max: 80 });
  await fc.assert(
    fc.property(lengths, lengths, fc.nat(), (old, length, place) => {
      const axes = [{ from: binAxis('old', old), to: { ...binAxis('new', length), step: old / length }, wraps: true }];
      for (const level of resampled(new Float32Array(old).fill(3), axes, 0)) expect(level).toBeCloseTo(3, 4);
      const echo = new Float32Array(old).map((_, bin) => Number(bin === place % old));
      expect((sum(resampled(echo, axes, 0)) * old) / length).toEqual(near(1, 0.25));
    }),
  );
});
