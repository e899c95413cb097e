import { boxesByFrame } from '@main/formats/boxes/pairing';
import { readBoxes } from '@main/formats/boxes/read';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../formats/support';
import { CVAT_VIDEO, LABEL_STUDIO_VIDEO, LABELME, VOC } from '../support/label-tools';

const PICTURE = { widthPx: 200, heightPx: 100 };
const sides = (leftPx, topPx, rightPx, bottomPx) =>
  Object.fromEntries(
    Object.entries({ leftPx, topPx, rightPx, bottomPx }).map(([side, px]) => [side, expect.closeTo(px)]),
  );
const CAR = { className: 'car', ...sides(20, 10, 60, 40) };
const IMAGES = { kind: 'images', shots: [{ file: '6.jpg' }, { file: '7.jpg' }] };
const videoOf = (count, periodS) => ({
  kind: 'video',
  shots: Array.from({ length: count }, (_, position) => ({ file: 'a.mp4', position, timeS: position * periodS })),
});
const framesOf = (files, camera) => boxesByFrame('boxes', readBoxes(folderWith(files), PICTURE), camera).frames;

const value = { x: 10, y: 10, width: 20, height: 30, rectanglelabels: ['car'] };
const image = '/data/upload/3/0a1b2c3d-7.jpg';
const studioWith = (shape) => ({ 'a.json': [{ data: { image }, annotations: [{ result: [{ value: shape }] }] }] });
const cvatWith = (shape) => ({ 'a.xml': `<annotations><image name="7.jpg">${shape}</image></annotations>` });
const cocoWith = (annotation, name = '7_jpg.rf.0a1b.jpg') => ({
  images: [{ id: 0, file_name: name }],
  categories: [{ id: 1, name: 'car' }],
  annotations: annotation ? [{ image_id: 0, category_id: 1, ...annotation }] : [],
});
const READMES = { 'README.dataset.txt': 'A set', 'README.roboflow.txt': 'Exported' };

test.for([
  ["Roboflow's VOC", { ...READMES, 'valid/7_jpg.rf.0a1b.xml': VOC }],
  [
    "Roboflow's COCO",
    {
      ...READMES,
      'train/_annotations.coco.json': cocoWith(),
      'test/_annotations.coco.json': cocoWith({ bbox: [20, 10, '40.0', '30.0'] }),
    },
  ],
  ['COCO outlines', { 'annotations/a.json': cocoWith({ bbox: [], segmentation: [[20, 10, 60, 25, 30, 40]] }) }],
  ['VOC, drawn from the right', { '7.xml': VOC.replace('>10<', '>30,0<').replace('>30<', '>10<') }],
  [
    'roLabelImg',
    {
      '7.xml': VOC.replace(
        /<bndbox>.*<\/bndbox>/,
        '<robndbox><cx>20</cx><cy>12.5</cy><w>15</w><h>20</h><angle>1.570796</angle></robndbox>',
      ),
    },
  ],
  ['LabelMe', { '7.json': LABELME, '8.json': LABELME }],
  ["CVAT's mask", cvatWith('<mask label="car" rle="1" left="20" top="10" width="40" height="30"/>')],
  ["CVAT's ellipse", cvatWith('<ellipse label="car" cx="40" cy="25" rx="20" ry="15"/>')],
  ["CVAT's YOLO", { 'obj_Validation_data/7.txt': '0 .2 .25 .2 .3', 'obj.names': 'car', 'Validation.txt': 'a' }],
  ['a YOLO outline', { 'train/labels/7.txt': '0 .1 .1 .3 .1 .3 .4 .1 .4', 'data.yaml': 'names: [car]' }],
  ['YOLO key points', { '7.txt': '0 .2 .25 .2 .3 .9 .9 .8 .8', 'data.yaml': 'names: [car]\nkpt_shape: [2, 2]' }],
  [
    "Label Studio's polygon",
    studioWith({
      points: [
        [10, 10],
        [30, 25],
        [15, 40],
      ],
      polygonlabels: ['car'],
    }),
  ],
  ["Label Studio's ellipse", studioWith({ x: 20, y: 25, radiusX: 10, radiusY: 15, ellipselabels: ['car'] })],
  ["Label Studio's storage", { '12.json': { id: 12, result: [{ value }], task: { data: { image } } } }],
  ["Label Studio's completions", { 'a.json': [{ data: { image }, completions: [{ result: [{ value }] }] }] }],
  ['Pascal VOC, made on a smaller copy', { 'Annotations/7.xml': VOC }],
  [
    'CVAT for images',
    {
      'annotations.xml': `<annotations><image id="0" name="a/7.jpg" width="200" height="100">
        <polygon label="car" points="20,10;60,25;30,40"/></image></annotations>`,
    },
  ],
  [
    'Label Studio, by its latest annotation',
    {
      'project.json': [
        {
          data: { image },
          annotations: [
            { id: 2, result: [{ value }] },
            { id: 1, result: [{ value: { ...value, x: 50 } }] },
            { id: 3, was_cancelled: true },
          ],
        },
      ],
    },
  ],
  ["Label Studio's JSON-MIN", { 'project.json': [{ image, annotation_id: 1, label: [value] }] }],
  [
    'Label Studio, turned about a corner',
    {
      'project.json': [
        {
          data: { image },
          annotations: [{ result: [{ value: { ...value, x: 30, width: 15, height: 40, rotation: 90 } }] }],
        },
      ],
    },
  ],
  ["Label Studio's YOLO", { 'labels/0a1b2c3d-7.txt': '0 .2 .25 .2 .3', 'classes.txt': 'car', 'notes.json': {} }],
])('the same box comes from %s', ([, files]) => {
  expect([...framesOf(files, IMAGES)]).toMatchObject([[1, [CAR]]]);
});

test("CVAT's tracks end where they are outside", () => {
  expect([...framesOf({ 'annotations.xml': CVAT_VIDEO }, videoOf(4, 0.1))]).toMatchObject([
    [1, [{ ...CAR, track: '4' }]],
    [2, [{ ...sides(30, 10, 70, 40), track: '4' }]],
  ]);
});

test("Label Studio's tracks are interpolated, and paired by time with a video of another rate", () => {
  const frames = framesOf({ 'project.json': LABEL_STUDIO_VIDEO }, videoOf(5, 0.08));
  expect([...frames]).toMatchObject(
    [0, 1, 2].map((frame) => [frame, [sides(20 + 40 * frame, 10, 60 + 40 * frame, 40)]]),
  );
});

test("Label Studio's older tracks tell their rate by their keyframes' times", () => {
  const sequence = [1, 5].map((frame) => ({ ...value, x: 10 * frame, frame, time: 0.04 * frame }));
  const frames = framesOf(studioWith({ labels: ['car'], sequence }), videoOf(5, 0.08));
  expect([...frames.values()]).toMatchObject([20, 60, 100].map((leftPx) => [{ leftPx: expect.closeTo(leftPx) }]));
});

test("a project's tracks are refused, since its tasks share one count of frames", () => {
  const xml = CVAT_VIDEO.replace('<meta>', '<meta><project><tasks><task/><task/></tasks></project>');
  expect(() => framesOf({ 'a.xml': xml }, videoOf(4, 0.1))).toThrow(/several tasks/);
});

test.for([
  ['0 .2 .25 .2 .3 12', { score: 1, track: '12' }],
  ['0 .2 .25 .2 .3 0.5 1', { score: 0.5, track: '1' }],
  ['0 .2 .25 .2 .3 1', { score: 1, track: undefined }],
])("Ultralytics' line %s", ([line, expected]) => {
  expect(framesOf({ '7.txt': line }, IMAGES).get(1)).toMatchObject([expected]);
});

test.for([
  [VOC.slice(0, -5), /not valid XML/],
  [VOC.replace('<xmin>10</xmin>', ''), /object 1 lacks/],
  ['<html/>', /neither a Pascal VOC nor a CVAT/],
  ['<!DOCTYPE a [<!ENTITY b "c">]><annotation>&b;</annotation>', /not valid XML/],
])('bad XML is refused with its cause: %#', ([text, cause]) => {
  expect(() => readBoxes(join(folderWith({ '7.xml': text }), '7.xml'), PICTURE)).toThrow(cause);
});
