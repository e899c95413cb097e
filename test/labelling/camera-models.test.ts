import { Cancelled } from '@main/domain/errors';
import { reportNothing } from '@main/domain/progress';
import { cachedPath, PUBLISHED_MODELS } from '@main/labelling/detector/catalogue';
import { copyModel, fetchModel } from '@main/labelling/detector/fetch-model';
import { openBoxSource } from '@main/labelling/suggestions/box-source';
import { openRecording } from '@main/library/recordings/open';
import { createCanvas } from '@napi-rs/canvas';
import { range } from 'd3-array';
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { FMCW, folderWith, npy } from '../formats/support';
import { FFMPEG, hasFfmpeg, realWeights, writeYolox } from '../support/detectors';
import { hasRealData, realData } from '../support/files';
import { scratchLibrary } from '../support/library';

beforeEach(() => {
  vi.stubEnv('RADARDESK_MODELS_FOLDER', folderWith());
  return () => vi.unstubAllEnvs();
});

describe('fetching', () => {
  const bytes = Buffer.alloc(300_000, 'weights');
  const model = { ...PUBLISHED_MODELS[1], byteCount: bytes.length, sha256: hash('sha256', bytes) };
  const cached = () => readdirSync(process.env.RADARDESK_MODELS_FOLDER);

  async function mockHub(answer) {
    const asked = [];
    const server = createServer(({ url }, response) => asked.push(url) && answer(response, url)).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => void server.close().closeAllConnections());
    vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}`);
    return asked;
  }

  test('asks once, for the pinned revision, and follows the hub to its store', async () => {
    const asked = await mockHub((response, url) =>
      url === '/store' ? response.end(bytes) : response.writeHead(302, { location: '/store' }).end(),
    );
    const fractions = [];
    const { path } = await fetchModel(model, async ({ fraction }) => void fractions.push(fraction));
    expect(readFileSync(path).equals(bytes)).toBe(true);
    expect(fractions.some((fraction) => fraction > 0 && fraction < 1)).toBe(true);
    expect(await fetchModel(model, reportNothing)).toMatchObject({ path });
    expect(asked).toEqual([`/${model.repository}/resolve/${model.revision}/onnx/model.onnx`, '/store']);
  });

  test.for([
    ['a refusal', (response) => response.writeHead(403).end(), /answered 403/],
    ['a dropped line', (response) => response.write(bytes.subarray(0, 999), () => response.destroy()), /closed/],
    ["a hotel's login page", (response) => response.end('<html>'), /not the published file/],
    ['one changed byte', (response) => response.end(Buffer.from(bytes).fill(0, 7, 8)), /not the published file/],
    ['too much', (response) => response.end(Buffer.concat([bytes, bytes])), /longer/],
  ])('%s leaves nothing, and says what to do', async ([, answer, cause]) => {
    await mockHub(answer);
    const error = await fetchModel(model, reportNothing).catch((failure) => failure);
    expect(error).toMatchObject({ name: 'InputError', message: expect.stringMatching(cause) });
    expect(error.message).toMatch(/download http.*model\.onnx.*--from FOLDER/);
    expect(cached()).toEqual([]);
  });

  test('can be cancelled', async () => {
    await mockHub((response) => response.end(bytes));
    const report = async ({ fraction }) => fraction > 0 && Promise.reject(new Cancelled());
    await expect(fetchModel(model, report)).rejects.toThrow(Cancelled);
    expect(cached()).toEqual([]);
  });

  test('a copy is found by its content, with no request', async () => {
    const asked = await mockHub((response) => response.end(bytes));
    const damaged = Buffer.from(bytes).fill(0, 7, 8);
    await expect(copyModel([model], folderWith({ 'model.onnx': damaged }), reportNothing)).rejects.toThrow(
      /no whole copy/,
    );
    const folder = folderWith({ 'model.onnx': damaged, 'onnx/model (1).onnx': bytes });
    expect(await copyModel([model], folder, reportNothing)).toEqual({ model: 'd-fine', path: cachedPath(model) });
    expect(asked).toEqual([]);
  });
});

describe("a model's boxes in a recording", () => {
  const levelOf = (picture) => 40 + 5 * picture;
  function greyPicture(picture) {
    const painter = createCanvas(64, 64).getContext('2d');
    painter.fillStyle = `rgb(${Array(3).fill(levelOf(picture))})`;
    painter.fillRect(0, 0, 64, 64);
    return painter.canvas.toBuffer('image/png');
  }
  const picturesIn = (folder, count) =>
    Object.fromEntries(range(count).map((index) => [`${folder}/${index}.png`, greyPicture(index)]));
  const driveWith = (files) =>
    folderWith({ 'a.npy': npy([12, 4, 8]), 'radar.json': { ...FMCW, framePeriodS: 0.1 }, ...files });

  /** The model's score is the picture's level, and so names the picture that it saw. */
  async function looking(path) {
    const { library, run } = scratchLibrary();
    const { recording } = await run('import', { path });
    const model = writeYolox(join(folderWith(), 'model.onnx'), [{ cell: 9, box: [0, 0, 0, 0] }]);
    const open = (origin = { model }) => openBoxSource(library, openRecording(library, recording), origin, 0.1);
    async function seen(frames, report) {
      const source = await open();
      const boxes = await source.boxesIn(frames, report).finally(source.close);
      return [...boxes.values()].map(([{ score }]) => Math.round((255 * score - levelOf(0)) / 5) + 0);
    }
    return { open, seen };
  }

  test('only the pictures asked for are looked at, once, also after a stop; a changed one is looked at anew', async () => {
    const folder = driveWith(picturesIn('camera', 12));
    const { seen } = await looking(folder);
    const stop = async ({ fraction }) => fraction >= 0.5 && Promise.reject(new Cancelled());
    await expect(seen([1, 4, 7, 10], stop)).rejects.toThrow(Cancelled);
    const fractions = [];
    const note = async ({ fraction }) => void fractions.push(fraction);
    expect(await seen([10, 1, 4, 7], note)).toEqual([1, 4, 7, 10]);
    expect(await seen([4], note)).toEqual([4]);
    expect(fractions).toEqual([0.5, 0.75, 1]);
    writeFileSync(join(folder, 'camera', '4.png'), greyPicture(30));
    expect(await seen([4])).toEqual([30]);
  });

  test('with no model, the message says how to get one', async () => {
    const { open } = await looking(driveWith(picturesIn('camera', 12)));
    await expect(open({})).rejects.toThrow(/"radardesk model fetch" \(167 MB\).*--from FOLDER.*radar alone/);
    await expect(open({ model: 'd-fine' })).rejects.toThrow(/model fetch d-fine/);
    await expect(open({ model: 'yolo' })).rejects.toThrow(/Give detr or d-fine, or the path/);
  });

  function filmed(name, options) {
    const [pictures, folder] = [folderWith(picturesIn('.', 36)), driveWith({})];
    const encoding = ['-pix_fmt', 'yuv420p', '-g', '8', ...options];
    execFileSync(FFMPEG, [
      '-loglevel',
      'error',
      '-framerate',
      '30',
      '-i',
      join(pictures, '%d.png'),
      ...encoding,
      join(folder, name),
    ]);
    return folder;
  }

  test.skipIf(!hasFfmpeg()).for([
    ['camera.mp4', ['-c:v', 'libx264', '-qp', '4', '-bf', '3']],
    ['camera.mov', ['-c:v', 'libx264', '-qp', '4', '-output_ts_offset', '5']],
    ['camera.mkv', ['-c:v', 'libx264', '-qp', '4', '-output_ts_offset', '5']],
    ['camera.webm', ['-c:v', 'libvpx-vp9', '-lossless', '1']],
  ])('each frame gets its own picture of %s', async ([name, options]) => {
    const { seen } = await looking(filmed(name, options));
    expect(await seen([5, 6, 11])).toEqual([15, 18, 33]);
    expect(await seen(range(12))).toEqual(range(0, 36, 3));
  });

  test.skipIf(!hasFfmpeg())('without FFmpeg, the message says how to get it', async () => {
    const { seen } = await looking(filmed('camera.mp4', []));
    vi.stubEnv('RADARDESK_FFMPEG', join(folderWith(), 'none'));
    await expect(seen([0])).rejects.toThrow(/needs FFmpeg\. Install it/);
  });
});

test.skipIf(!hasRealData() || !realWeights())(
  "DETR's published weights find what they find in PyTorch, and three road users",
  async () => {
    const { library, run } = scratchLibrary();
    await run('model fetch', { from: realWeights() });
    expect((await run('model list')).models.map(({ path }) => path !== null)).toEqual([true, false]);

    const road = await run('import', { path: realData('raddet-adc') });
    const source = await openBoxSource(library, openRecording(library, road.recording), {}, 0.7);
    const boxes = (await source.boxesIn([10]).finally(source.close)).get(10);
    // From Transformers 5.17's DetrForObjectDetection, at the picture's own size.
    const expected = [
      [0.9982, 292.2, 214.5, 464.5, 332.5],
      [0.9919, 572.4, 249.8, 603.8, 273.5],
      [0.8485, 601.8, 252.7, 620.5, 266.9],
    ];
    expect(boxes.map(Object.values)).toEqual(
      expected.map(([score, ...corners]) => [
        'car',
        expect.closeTo(score, 2),
        ...corners.map((px) => expect.closeTo(px, 0)),
      ]),
    );

    const { recording } = await run('import', { path: realData('uw-raw-adc') });
    await run('suggest from-camera', { recording, leastScore: 0.7 });
    const { labels } = await run('label list', { recording });
    expect(labels.map((label) => label.class).sort()).toEqual(['car', 'cyclist', 'pedestrian']);
  },
);
