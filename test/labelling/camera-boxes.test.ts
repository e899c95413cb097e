import { readCocoBoxes } from '@main/formats/boxes/coco';
import { COCO_NAMES } from '@main/formats/boxes/coco-names';
import { boxesByFrame } from '@main/formats/boxes/pairing';
import { readBoxes } from '@main/formats/boxes/read';
import { withRidersMerged } from '@main/labelling/suggestions/riders';
import { startDetector } from '@main/labelling/detector/detector';
import { readCameraModel } from '@main/labelling/detector/read-model';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import * as fc from 'fast-check';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../formats/support';
import { hasRealData, realData } from '../support/files';
import { scratchLibrary } from '../support/library';
import { UW_OBJECTS } from '../support/uw';
import { port, SIDE_PX, tensor, writeYolox } from '../support/detectors';

const PICTURE = { widthPx: 200, heightPx: 100 };
const box = (className, leftPx, topPx, rightPx, bottomPx, score = 1) => ({
  className,
  score,
  leftPx,
  topPx,
  rightPx,
  bottomPx,
});
const rounded = (boxes) => JSON.parse(JSON.stringify(boxes, (_, value) => (value.toFixed ? +value.toFixed(2) : value)));

describe('files', () => {
  const LINE = '1 0.5 0.25 0.2 0.1';

  test.for([
    [{ 'classes.txt': 'car\r\nbus\r\n', '7.txt': `\ufeff${LINE}\r\n\r\n` }, 'bus'],
    [{ 'data.yaml': 'names:\n  0: car\n  1: bus', 'labels/train/7.txt': LINE, 'README.roboflow.txt': 'Hello' }, 'bus'],
    [{ 'data.yaml': "names: ['car', 'bus']", 'train/labels/7.txt': LINE.replaceAll(' ', '\t') }, 'bus'],
    [{ '7.txt': LINE }, '1'],
  ])('YOLO as %j', ([files, name]) => {
    expect(readBoxes(folderWith(files), PICTURE)).toEqual([{ name: '7.txt', boxes: [box(name, 80, 20, 120, 30)] }]);
  });

  test('YOLO lines in pixels are refused by their number, and no text is a fault', async () => {
    for (const line of ['0 100 50 20 20', '0 10 10 20 10 20 30 10 30', 'car .5 .5 .1 .1']) {
      expect(() => readBoxes(folderWith({ 'a.txt': `${LINE}\n${line}` }), PICTURE)).toThrow(/a\.txt: line 2/);
    }
    const folder = folderWith();
    await fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'01 .-e\n'), size: 'medium' }), (text) => {
        writeFileSync(join(folder, 'a.txt'), text);
        try {
          expect(readBoxes(folder, PICTURE)[0].boxes.every(({ leftPx }) => Number.isFinite(leftPx))).toBe(true);
        } catch (error) {
          expect(error.name).toBe('InputError');
        }
      }),
    );
  });

  test("a detector's bare COCO results are read, without crowds", () => {
    const found = { image_id: 7, category_id: 3, bbox: [10, 20, 30, 40], score: 0.5 };
    const folder = folderWith({ 'results.json': JSON.stringify([found, { ...found, iscrowd: 1 }]) });
    expect(readCocoBoxes(join(folder, 'results.json'), PICTURE)).toEqual([
      { name: '7', boxes: [box('3', 10, 20, 40, 60, 0.5)] },
    ]);
  });

  test("boxes find their frames by the picture's name, and never another drive's", () => {
    const camera = { shots: [null, { file: 'left_0007.png' }, { file: 'left_0008.png' }] };
    const pair = (...names) =>
      boxesByFrame(
        'boxes',
        names.map((name) => ({ name, boxes: [name] })),
        camera,
      );
    expect(pair('a/LEFT_0008.jpg', '007.txt', '9.txt')).toEqual({
      frames: new Map([
        [1, ['007.txt']],
        [2, ['a/LEFT_0008.jpg']],
      ]),
      strayCount: 1,
    });
    expect(() => pair('right_0007.png')).toThrow(/named like right_0007.png/);
    expect(() => pair('a/left_0007.png', 'b/left_0007.png')).toThrow(/both/);
  });

  test("a video's pictures go by CVAT's names", () => {
    const camera = { shots: [0, 3].map((position) => ({ file: 'drive3.mp4', position })) };
    const pair = (name) => boxesByFrame('boxes', [{ name, boxes: [] }], camera);
    expect([...pair('frame_000003.PNG').frames.keys()]).toEqual([1]);
    expect(() => pair('3.txt')).toThrow(/like frame_000000/);
  });

  test('a rider is merged with the machine, and a passer-by is not', () => {
    const [machine, passerBy] = [box('motorcycle', 10, 40, 50, 80), box('person', 30, 20, 45, 95)];
    expect(withRidersMerged([box('person', 20, 15, 40, 70), machine, passerBy])).toEqual([
      { ...machine, topPx: 15 },
      passerBy,
    ]);
  });
});

describe('YOLOX', () => {
  const modelOf = (rows, options) => writeYolox(join(folderWith(), 'model.onnx'), rows, options);

  /** In an orange picture of 256 x 128, which fills the upper half of the input at a quarter of its size. */
  async function detect(rows, options) {
    const painter = createCanvas(256, 128).getContext('2d');
    painter.fillStyle = 'rgb(255, 153, 51)';
    painter.fillRect(0, 0, 256, 128);
    const detector = await startDetector(readCameraModel(modelOf(rows, options)), 0.1);
    return rounded(
      await detector.detect(await loadImage(painter.canvas.toBuffer('image/png'))).finally(detector.close),
    );
  }

  test('the model is fed blue, green and red from 0 to 255, above grey', async () => {
    const scoreAt = async (probe) => (await detect([{ cell: 0, box: [1, 1, 0, 0] }], { probe }))[0].score;
    const probes = [
      [0, 5, 60],
      [1, 30, 5],
      [2, 5, 5],
      [2, 33, 5],
    ];
    expect(await Promise.all(probes.map(scoreAt))).toEqual([0.2, 0.6, 1, 0.45]);
  });

  test('cells of every stride are decoded, and overlaps give way to the best', async () => {
    const rows = [
      { cell: 8 + 2, box: [0.5, 0.5, 0, Math.LN2], classIndex: 0 },
      { cell: 64 + 2, box: [0.5, 1, 0, 0], classIndex: 2, objectness: 0.9 },
      { cell: 80 + 1, box: [0.25, 0.5, -Math.LN2, -0.6], classIndex: 7, objectness: 0.5 },
      { cell: 3, box: [0, 0, 0, 0], classIndex: 5, objectness: 0.05 },
    ];
    expect(COCO_NAMES).toHaveLength(80);
    expect(await detect(rows, { probe: [2, 0, 0] })).toEqual([
      box('person', 64, 16, 96, 80),
      box('car', 128, 32, 192, 96, 0.9),
    ]);
  });

  test('a model that decodes its own boxes gives the same', async () => {
    const rows = [
      { cell: 10, box: [20, 12, 8, 16] },
      { cell: 83, box: [48, 48, 30, 30], objectness: 0 },
    ];
    expect(await detect(rows, { probe: [2, 0, 0] })).toEqual([box('person', 64, 16, 96, 80)]);
  });

  const external = {
    ...tensor('other', [1], []),
    dataLocation: 1,
    externalData: [{ key: 'location', value: 'weights.bin' }],
  };
  const attribute = (value) => ({ opType: 'Constant', output: ['unused'], attribute: [{ name: 'value', ...value }] });

  test.for([
    ['among its weights', (graph) => graph.initializer.push(external), /other files/],
    ['in an attribute', (graph) => graph.node.push(attribute({ t: external })), /other files/],
    ['in a sparse tensor', (graph) => (graph.sparseInitializer = [{ values: external }]), /other files/],
    ['in a subgraph', (graph) => graph.node.push(attribute({ g: { initializer: [external] } })), /other files/],
    [
      "by a vendor's operator",
      (graph) => graph.node.push({ opType: 'EPContext', domain: 'com.microsoft' }),
      /com.microsoft/,
    ],
  ])('a model that names a file %s is refused before it runs', ([, change, cause]) => {
    expect(() => readCameraModel(modelOf([], { change }))).toThrow(cause);
  });

  test('other models, and other files, are refused by name', async () => {
    const withPort = (side, shape) =>
      modelOf([], { change: (graph) => (graph[side] = [port(graph[side][0].name, shape)]) });
    expect(() => readCameraModel(withPort('output', [1, 84, 8400]))).toThrow(/no detector that RadarDesk knows/);
    expect(() => readCameraModel(withPort('input', [1, 3, 1e6, 1e6]))).toThrow(/no detector that RadarDesk knows/);
    for (const text of ['', '<html>']) {
      expect(() => readCameraModel(join(folderWith({ 'a.onnx': text }), 'a.onnx'))).toThrow(
        /a\.onnx: this is not an ONNX model/,
      );
    }
    const broken = readCameraModel(modelOf([], { change: (graph) => (graph.node[1].opType = 'Nonsense') }));
    await expect(startDetector(broken, 0.3)).rejects.toThrow(/cannot be run/);
  });

  test.skipIf(!hasRealData())("its boxes find the real frame's three road users with no calibration", async () => {
    const { run } = scratchLibrary();
    const { recording } = await run('import', { path: realData('uw-raw-adc') });
    const rows = ['person', 'bicycle', 'car'].map((name, cell) => {
      const [left, top, right, bottom] = Object.values(UW_OBJECTS)[cell].box.map((px) => (px * SIDE_PX) / 1440 / 8);
      const cells = [(left + right) / 2 - cell, (top + bottom) / 2, Math.log(right - left), Math.log(bottom - top)];
      return { cell, box: cells, classIndex: COCO_NAMES.indexOf(name) };
    });
    const path = modelOf([...rows, { cell: 9, box: [0, 0, 0, 0], classIndex: COCO_NAMES.indexOf('kite') }]);
    expect(await run('suggest from-camera', { recording, path })).toMatchObject({ suggested: 3, unmatched: 0 });

    const { labels } = await run('label list');
    const speeds = Object.fromEntries(labels.map((label) => [label.class, label.velocityMps]));
    const near = ({ velocityMps }) => expect.closeTo(velocityMps, 0);
    const { pedestrian, cyclist, car } = UW_OBJECTS;
    expect(speeds).toEqual({ pedestrian: near(pedestrian), bicycle: near(cyclist), car: near(car) });
    expect((await run('class list')).classes.map(({ name }) => name).slice(4)).toEqual(['bicycle']);
    await run('undo');
    expect([(await run('label list')).labels.length, (await run('class list')).classes.length]).toEqual([0, 4]);
  });
});
