// Other people's loaders on our exports, by the very lines that the data cards show.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runPython } from '../support/files';
import { frameDataset } from '../support/frame-datasets';
import { TORCH_PYTHON } from './peers';

/** For each format: what its card's `train` holds, as a Python expression. */
const COUNTS = {
  npz: 'len(train)',
  imagefolder: 'len([picture.size for picture, _ in train])',
  frames: 'len([frame for batch in batches for frame in batch if frame["cube"].dim() == 3])',
  points: 'len([frame for batch in batches for frame in batch if len(frame["points"])])',
  coco: 'sum(len(boxes) for _, boxes in train)',
  yolo: 'sum(len(labels["cls"]) for labels in train.labels) * (train[0]["img"].dim() == 3)',
  raddet:
    'len([cube for cube, boxes, classes in train if cube.shape == (256, 256, 64) and len(boxes) == len(classes)])',
  cruw: 'len([maps for maps in train if maps.shape == (2, 128, 128)])',
  carrada: 'len([levels for levels, mask in train if mask.shape[1:] == levels.shape])',
};

/** The reference evaluator, given the boxes themselves as detections, must find them all. */
const COCO_SCORE = `
from pycocotools.cocoeval import COCOeval
scoring = COCOeval(train.coco, train.coco.loadRes([dict(box, score=1) for box in train.coco.dataset["annotations"]]), "bbox")
scoring.evaluate(), scoring.accumulate(), scoring.summarize()
assert scoring.stats[0] > 0.999`;

/** Ultralytics would report its use, install packages, and fetch a font that only its plots need. */
function offlineEnvironment(folder) {
  const settings = join(folder, 'settings');
  mkdirSync(join(settings, 'Ultralytics'), { recursive: true });
  for (const font of ['Arial.ttf', 'Arial.Unicode.ttf']) writeFileSync(join(settings, 'Ultralytics', font), '');
  return { ...process.env, YOLO_OFFLINE: '1', YOLO_AUTOINSTALL: 'false', YOLO_CONFIG_DIR: settings };
}

test("every data card's lines load its export in PyTorch, torchvision, pycocotools or Ultralytics", async () => {
  const { folder, run, exportAs } = await frameDataset({ frames: 2 });
  await run('dataset augment', { dataset: 'd', frames: 2 });
  await run('dataset augment', { dataset: 'd', perClass: 2 });
  const [script, expected] = [['import json, os', 'counts = {}'], {}];
  for (const [format, count] of Object.entries(COUNTS)) {
    const isFile = format === 'npz';
    const { path, real, synthetic } = await exportAs(format, isFile ? { out: join(folder, 'crops.npz') } : {});
    const card = isFile
      ? runPython(`print(json.dumps(np.load(sys.argv[1])['card'].tobytes().decode()))`, path)
      : readFileSync(join(path, 'README.md'), 'utf8');
    script.push(`os.chdir(${JSON.stringify(isFile ? folder : path)})`, /```python\n([^]*?)```/.exec(card)[1]);
    script.push(`counts["${format}"] = ${count}`, format === 'coco' ? COCO_SCORE : '');
    // One frame with one object is held out.
    expected[format] = real + synthetic - 1;
  }
  script.push('print("\\n" + json.dumps(counts))');
  const printed = execFileSync(TORCH_PYTHON, ['-c', script.join('\n')], {
    encoding: 'utf8',
    env: offlineEnvironment(folder),
  });
  expect(JSON.parse(printed.trim().split('\n').at(-1))).toEqual(expected);
});
