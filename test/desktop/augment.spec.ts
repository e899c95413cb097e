import { join } from 'node:path';
import { expect, test } from '../support/desktop';
import { hasNumpy, hasRealData, radDarFolder, runPython } from '../support/files';

const SLOW = { timeout: 120_000 };

test('real crops become a dataset, a GAN, generated crops and an .npz', async ({ launch, cli, folder }) => {
  test.skip(!hasRealData() || !hasNumpy());
  test.slow();
  cli.json('import', radDarFolder());
  const { page, goTo, answerDialogs } = await launch();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const gan = page.getByRole('region', { name: 'GAN summary' });

  await goTo('Augment');
  await press('Make a dataset');
  await press('Create');
  await expect(page.getByRole('group', { name: 'Real car' }).getByRole('img')).toHaveCount(12, SLOW);

  await page.getByLabel('Minutes').fill('0.5');
  await press('Train');
  await expect(page.getByRole('group', { name: 'Generated car' }).getByRole('img')).toHaveCount(12, SLOW);
  await expect(gan).toContainText('Time left');
  await expect(page.getByRole('img', { name: 'Score curves' }).locator('canvas')).toBeVisible();

  // The window answers while the training runs.
  await goTo('Library');
  await goTo('Augment');
  await press('Pause');
  await expect(gan).toContainText('Paused', SLOW);
  await expect(page.getByRole('button', { name: 'Resume' })).toBeVisible();

  await page.getByRole('tab', { name: 'Synthetic crops' }).click();
  await page.getByLabel('Crops per class').fill('10');
  await press('Generate with the GAN');
  await page.getByRole('button', { name: 'Reject' }).first().click(SLOW);
  await expect(page.getByRole('button', { name: 'Take back' })).toHaveCount(1);

  const out = join(folder, 'crops.npz');
  await answerDialogs(out);
  await press('Export');
  await press('Save as…');
  await expect(page.getByText('Exported 11,417 real crops and 29 synthetic crops.')).toBeVisible(SLOW);
  expect(runPython(`print(json.dumps(np.load(sys.argv[1])['x'].shape))`, out)).toEqual([11_446, 1, 11, 61]);
});
