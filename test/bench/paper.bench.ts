// Table 2 of the GAN paper, for docs/measurements/augmenting.md. `-t 'the cgan'` runs one network.
import { seededRandom } from '@main/signal/random';
import { group } from 'd3-array';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { addCropSet } from '../support/crops';
import { hasRealData, radDarFolder } from '../support/files';
import { scratchLibrary } from '../support/library';
import { printFigures } from './timing';

const CLASS_IDS = { Cars: 0, Drones: 1, People: 2 };
const SHAPE = { planes: 1, rows: 8, columns: 16 };
const WIDTH = 8;

function middleOf(cells, count) {
  const first = (cells.length >> 1) - count / 2;
  return cells.slice(first, first + count);
}

function centreOf(path) {
  const rows = middleOf(readFileSync(path, 'utf8').trim().split('\n'), SHAPE.rows);
  return Float32Array.from(rows.flatMap((row) => middleOf(row.split(','), SHAPE.columns)));
}

/** Shuffled and without repeats, so that the validation crops are like the training crops and can all be covered. */
function smallCrops() {
  const crops = Object.entries(CLASS_IDS).flatMap(([name, classId]) =>
    readdirSync(join(radDarFolder(), name), { recursive: true })
      .filter((path) => path.endsWith('.csv'))
      .sort()
      .map((path) => ({ classId, valuesDb: centreOf(join(radDarFolder(), name, path)) })),
  );
  const alike = group(crops, ({ valuesDb }) => valuesDb.join());
  return seededRandom(1).shuffle([...alike.values()].map(([first]) => first));
}

describe.runIf(hasRealData())('table 2', { timeout: 3_600_000 }, () => {
  test.each(['gan', 'cgan', 'dcgan'])('the %s', async (preset) => {
    const { library, run } = scratchLibrary();
    const recording = addCropSet(library, 'RAD-DAR', smallCrops(), SHAPE);
    const { dataset, counts } = await run('dataset create', { name: 'RAD-DAR', from: [recording] });
    printFigures('Crops', counts);
    const { results } = await run('sweep run', { dataset, grid: 'table-2', presets: [preset], width: WIDTH });
    for (const result of results) printFigures('Trial', result);
  });
});
