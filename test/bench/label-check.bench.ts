import { seededRandom } from '@main/signal/random';
import { range } from 'd3-array';
import { test } from 'vitest';
import { hasRealData, radDarFolder } from '../support/files';
import { scratchLibrary } from '../support/library';
import { printFigures } from './timing';

const WRONG_SHARE = 0.03;

test.skipIf(!hasRealData())('wrong labels planted in RAD-DAR come first', { timeout: 600_000 }, async () => {
  const { run } = scratchLibrary();
  await run('import', { path: radDarFolder() });
  const { crops } = await run('crop list', { limit: 20_000 });
  const names = [...new Set(crops.map((crop) => crop.class))];
  const random = seededRandom(1);
  const planted = random.shuffle(crops).slice(0, Math.round(WRONG_SHARE * crops.length));
  for (const { crop, class: name } of planted) {
    await run('crop relabel', { crops: [crop], class: names.filter((other) => other !== name)[random.integer(2)] });
  }

  const startMs = performance.now();
  const result = await run('crop check');
  const seconds = (performance.now() - startMs) / 1000;
  const { keys } = await run('crop keys', { order: 'likely-mislabelled' });
  const foundShares = range(1, 4).map(
    (times) => planted.filter(({ crop }) => keys.indexOf(crop) < times * planted.length).length / planted.length,
  );
  printFigures('Label check on RAD-DAR', { planted: planted.length, ...result, foundShares, seconds });
});
