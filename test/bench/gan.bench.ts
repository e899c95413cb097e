// The simulated figures of docs/measurements/augmenting.md.
import { classifyOnce } from '@main/classify/classifier';
import { trainClassifier } from '@main/classify/train';
import { cutCrop } from '@main/datasets/cut-crop';
import { STANDARD_CLASSES } from '@main/domain/labels/classes';
import { planeOf } from '@main/domain/augmentation/crop';
import { cropSheet } from '@main/review/export/crop-sheet';
import { radCube } from '@main/signal/rad-cube';
import { simulateStreet } from '@main/simulate/street/street';
import { mean, range } from 'd3-array';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { addCropSet } from '../support/crops';
import { scratchLibrary } from '../support/library';
import { printFigures } from './timing';

const AN_HOUR_MS = 3_600_000;
const SHOWN = 6;
const SHEET_FOLDER = 'test-results';
const SHAPE = { planes: 2, rows: 64, columns: 64 };

function streetCrops(seeds) {
  return seeds.flatMap((seed) => {
    const street = simulateStreet({ seed });
    return range(0, street.description.frameCount, 4).flatMap((frame) => {
      const cube = radCube(street.description.radar, street.frame(frame));
      return street
        .truth(frame)
        .filter(({ snrDb }) => snrDb >= 15)
        .map((object) => ({ classId: STANDARD_CLASSES.indexOf(object.class), ...cutCrop(cube, object) }));
    });
  });
}

test('simulated streets, judged by a classifier from other streets', { timeout: AN_HOUR_MS }, async () => {
  const { library, run } = scratchLibrary();
  const recording = addCropSet(library, 'streets', streetCrops([1, 2, 3, 4, 5]), SHAPE);
  const { dataset } = await run('dataset create', { name: 'streets', from: [recording] });
  const trained = await run('gan train', { dataset, minutes: 3 });
  await run('gan generate', { model: trained.model, perClass: 100 });
  const judge = await trainClassifier(streetCrops([6, 7, 8]), { shape: SHAPE, seed: 2, steps: 300 });
  const [agreement, rows] = [{}, []];
  const { planes } = await run('dataset show', { dataset });
  const { samples } = await run('dataset samples', { dataset, perClass: SHOWN });
  const rowOf = (title, crops) => ({
    title,
    planes: crops.flatMap(({ valuesDb }) => [0, 1].map((plane) => planeOf({ planes, valuesDb }, plane))),
  });
  for (const [classId, name] of STANDARD_CLASSES.entries()) {
    const { crops } = await run('synthetic crops', { dataset, setId: 1, classId, count: 100 });
    agreement[name] = mean(await classifyOnce(judge, crops), (guess) => Number(guess.classId === classId));
    const simulated = samples.filter((sample) => sample.classId === classId);
    rows.push(rowOf(`${name}, simulated`, simulated), rowOf(`${name}, generated`, crops.slice(0, SHOWN)));
  }
  mkdirSync(SHEET_FOLDER, { recursive: true });
  writeFileSync(join(SHEET_FOLDER, 'simulated-and-generated.png'), await cropSheet(rows));
  printFigures('Simulated', { ...trained, agreement });
});
