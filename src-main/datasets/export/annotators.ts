import { group } from 'd3-array';
import { stringify } from 'yaml';
import { python } from './data-card';
import { pictureFormat, type FramePicture } from './frame-pictures';

const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals));

function cocoFile(pictures: FramePicture[], classNames: string[]): string {
  // The reference evaluator takes an image or annotation id of 0 for "none"; a category's may be 0.
  const boxes = pictures.flatMap((picture, index) => picture.boxes.map((box) => ({ ...box, imageId: index + 1 })));
  return JSON.stringify({
    info: { description: 'Radar frames exported by RadarDesk' },
    licenses: [],
    categories: classNames.map((name, id) => ({ id, name, supercategory: 'object' })),
    images: pictures.map(({ name, rows, columns }, index) => {
      return { id: index + 1, file_name: `${name}.png`, width: columns.length, height: rows.length };
    }),
    annotations: boxes.map(({ imageId, classId, track, attributes, leftPx, topPx, widthPx, heightPx }, index) => ({
      id: index + 1,
      image_id: imageId,
      category_id: classId,
      track_id: track,
      bbox: [leftPx, topPx, widthPx, heightPx].map((value) => rounded(value, 3)),
      area: rounded(widthPx * heightPx, 3),
      // The reference evaluator ignores a crowd, and whatever is detected in it.
      iscrowd: Number(attributes.includes('ignore')),
      attributes: { occluded: attributes.includes('occluded'), parked: attributes.includes('parked') },
      segmentation: [],
    })),
  });
}

export const coco = pictureFormat('COCO', {
  canIgnore: true,
  usage:
    '`annotations/instances_<split>.json` describes the pictures in `images/<split>/`. Category ids are the class ids above.' +
    python(`from torchvision.datasets import CocoDetection

train = CocoDetection("images/train", "annotations/instances_train.json")
picture, boxes = train[0]`),
  files: (pictures, classNames) =>
    Array.from(
      group(pictures, ({ split }) => split),
      ([split, ofSplit]) => [`annotations/instances_${split}.json`, cocoFile(ofSplit, classNames)],
    ),
});

function yoloLines({ boxes, rows, columns }: FramePicture): string {
  return boxes
    .map(({ classId, leftPx, topPx, widthPx, heightPx }) => {
      const centre = [(leftPx + widthPx / 2) / columns.length, (topPx + heightPx / 2) / rows.length];
      const shares = [...centre, widthPx / columns.length, heightPx / rows.length];
      return `${[classId, ...shares.map((share) => share.toFixed(6))].join(' ')}\n`;
    })
    .join('');
}

export const yolo = pictureFormat('YOLO', {
  canIgnore: false,
  usage:
    '`data.yaml` names the classes and the splits; `labels/<split>/` holds one line for each box.' +
    python(`from ultralytics.cfg import get_cfg
from ultralytics.data import build_yolo_dataset
from ultralytics.data.utils import check_det_dataset

data = check_det_dataset("data.yaml")
train = build_yolo_dataset(get_cfg(), data["train"], 16, data)`),
  files(pictures, classNames) {
    const folders = Object.fromEntries(pictures.map(({ split }) => [split, `images/${split}`]));
    // Ultralytics refuses a file without `val`, and chooses its best weights by it: the test frames must not stand in.
    const note = folders.val ? '' : '# No frames are held out for validation, so its scores are training scores.\n';
    const data = { val: folders.train, ...folders, names: new Map(classNames.entries()) };
    return [
      ['data.yaml', note + stringify(data)],
      ...pictures.map((picture): [string, string] => [
        `labels/${picture.split}/${picture.name}.txt`,
        yoloLines(picture),
      ]),
    ];
  },
});
