import { join } from 'node:path';
import { expect, test } from '../support/desktop';
import { hasNumpy, hasRealData, radDarFolder, runPython } from '../support/files';
import { reach, typeInto } from '../support/keyboard';

const SLOW = { timeout: 120_000 };

test('real crops become a dataset, a GAN, generated crops and an .npz, by keyboard alone', async ({
  launch,
  cli,
  folder,
}) => {
  test.skip(!hasRealData() || !hasNumpy());
  test.slow();
  cli.json('import', radDarFolder());
  const { page, answerDialogs } = await launch();
  const press = (key) => page.keyboard.press(key);
  const gan = page.getByRole('region', { name: 'GAN summary' });

  await press('Alt+3');
  await page.getByText('No dataset yet').waitFor();
  await press('Control+n');
  await expect(page.getByLabel('Name')).toBeFocused();
  await expect(page.getByRole('button', { name: 'Create' })).toBeEnabled();
  await press('Enter');
  await expect(page.getByRole('group', { name: 'Real car' }).getByRole('img')).toHaveCount(12, SLOW);

  await typeInto(page.getByLabel('Minutes'), '0.5');
  await press('Enter');
  await expect(page.getByRole('group', { name: 'Generated car' }).getByRole('img')).toHaveCount(12, SLOW);
  await expect(gan).toContainText('Time left');
  await expect(page.getByRole('img', { name: 'Score curves' }).locator('canvas')).toBeVisible();

  // The window answers while the training runs, also from inside a field, and keeps what was typed.
  await press('Alt+1');
  await page.getByRole('listbox', { name: 'Recordings' }).waitFor();
  await press('Alt+3');
  await expect(page.getByLabel('Minutes')).toHaveValue('0.5');
  await press('p');
  await expect(gan).toContainText('Paused', SLOW);
  await expect(page.getByRole('button', { name: 'Resume' })).toBeVisible();

  await reach(page.getByRole('tab', { name: 'Training' }), 'F6');
  await press('ArrowRight');
  await typeInto(page.getByLabel('Crops per class'), '10');
  await press('Enter');
  const crops = page.getByRole('group', { name: 'Synthetic crops', exact: true }).getByRole('button');
  await expect(crops).toHaveCount(10, SLOW);
  await reach(crops.first(), 'Shift+F6');
  await press('End');
  await press('Enter');
  await expect(crops.last()).toHaveAccessibleName('Take back');

  const out = join(folder, 'crops.npz');
  await answerDialogs(out);
  await press('Control+e');
  await expect(page.getByLabel('Format')).toBeFocused();
  await expect(page.getByText("No evaluation on validation crops shows whether the GAN's crops help.")).toBeVisible();
  await press('Enter');
  await expect(page.getByText('Exported 11,417 real crops and 29 synthetic crops.')).toBeVisible(SLOW);
  await expect(crops.last()).toBeFocused();
  expect(runPython(`print(json.dumps(np.load(sys.argv[1])['x'].shape))`, out)).toEqual([11_446, 1, 11, 61]);

  await press('Control+4');
  const dropout = page.getByRole('group', { name: 'Dropouts' }).getByRole('checkbox').first();
  const wasTicked = await dropout.isChecked();
  await dropout.click();
  await press('Control+1');
  await expect(dropout).toBeHidden();
  await press('Control+4');
  await expect(dropout).toBeChecked({ checked: !wasTicked });
});
