import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/desktop';
import { writeShortStreet } from '../support/street-recording';

const COLUMNS = [
  'frame',
  'class',
  'rangeM',
  'azimuthDeg',
  'velocityMps',
  'rangeExtentM',
  'azimuthExtentDeg',
  'velocityExtentMps',
];

test('frames are augmented, previewed with the size of their export, and exported', async ({ launch, cli, folder }) => {
  test.slow();
  const { street, path } = await writeShortStreet(folder, { frameCount: 2 }, { cameraJpeg: undefined });
  const rows = [0, 1].flatMap((frame) => street.truth(frame).map((object) => COLUMNS.map((key) => object[key])));
  writeFileSync(join(path, 'labels.csv'), [COLUMNS, ...rows].join('\n'));
  cli.json('dataset', 'create', 'street', '--from', cli.json('import', path).recording, '--detected', 0);
  const { page, goTo, answerDialogs } = await launch();
  await goTo('Augment');
  await page.getByRole('tab', { name: 'Whole frames' }).click();
  await page.getByText('No augmented frames yet').waitFor();
  await page.getByLabel('Whole frames to add').fill('3');
  await page.getByRole('button', { name: 'Add frames' }).click();
  await page.getByRole('button', { name: 'Next frame' }).click();
  await page.getByText('2 of 3').waitFor();
  await page.getByText('Dashed boxes were inserted').waitFor();

  await page.getByRole('button', { name: 'Export' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Format').selectOption('frames');
  await dialog.getByText(/About \d+ MB: \d real frames? and 3 synthetic frames/).waitFor();
  await dialog.getByText('Range and azimuth').waitFor();
  const out = join(folder, 'frames');
  await answerDialogs(out);
  await dialog.getByRole('button', { name: 'Save as…' }).click();
  await page.getByText(/^Exported .* and 3 synthetic frames/).waitFor();
  expect(readdirSync(join(out, 'train')).filter((name) => name.startsWith('augmented-'))).toHaveLength(3);
});
