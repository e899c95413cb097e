// The figures of docs/augmenting.md. Training goes by steps, so that load changes only the times.
import { classifyOnce } from '@main/classify/classifier';
import { trainClassifier } from '@main/classify/train';
import { cutCrop } from '@main/datasets/cut-crop';
import { STANDARD_CLASSES } from '@main/domain/classes';
import { radCube } from '@main/signal/rad-cube';
import { simulateStreet } from '@main/simulate/street/street';
import { mean, range } from 'd3-array';
import { test } from 'vitest';
import { addCropSet } from '../support/crops';
import { hasRealData, radDarFolder } from '../support/files';
import { scratchLibrary } from '../support/library';
import { printFigures } from './timing';

const AN_HOUR_MS = 3_600_000;
const SHAPE = { planes: 2, rows: 64, columns: 64 };

test.runIf(hasRealData())('RAD-DAR with 50 labels a class', { timeout: AN_HOUR_MS }, async () => {
  const { run } = scratchLibrary();
  const { recording } = await run('import', { path: radDarFolder() });
  const { dataset } = await run('dataset create', { name: 'few', from: [recording], labelledPerClass: 50 });
  const trained = await run('gan train', { dataset, steps: 4000 });
  printFigures('Training', trained);
  printFigures('Evaluation', await run('gan evaluate', { model: trained.model }));
});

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
  const trained = await run('gan train', { dataset, steps: 1500, batchSize: 16 });
  await run('gan generate', { model: trained.model, perClass: 100 });
  const judge = await trainClassifier(streetCrops([6, 7, 8]), { shape: SHAPE, seed: 2, steps: 300 });
  const agreement = {};
  for (const [classId, name] of STANDARD_CLASSES.entries()) {
    const { crops } = await run('synthetic crops', { dataset, setId: 1, classId, count: 100 });
    agreement[name] = mean(await classifyOnce(judge, crops), (guess) => Number(guess.classId === classId));
  }
  printFigures('Simulated', { ...trained, agreement });
});
