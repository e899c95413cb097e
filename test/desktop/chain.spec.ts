import { radarOf, rain, sceneOf } from '../detect/pulsed-scenes';
import { expect, test } from '../support/desktop';
import { writeFrames } from '../support/recordings';

const JOB = { timeout: 120_000 };
const radar = radarOf({ pulses: 16 });

async function importRain(cli, folder, frameCount) {
  const { frames } = sceneOf(radar, [[0.8, 0.3, 22]], { adds: [rain()], frameCount });
  cli.json('import', await writeFrames(folder, radar, frames));
}

test('a recipe is set, saved, chosen, run and removed', async ({ launch, cli, folder }) => {
  await importRain(cli, folder, 4);
  const { page, goTo } = await launch();
  await goTo('Detect');
  const form = page.getByRole('region', { name: 'New run' });
  await form.getByRole('checkbox', { name: 'RD-Transformer' }).uncheck();
  await form.getByText('Chain: chosen from the data').click();
  await form.getByLabel('Clutter map').selectOption('on');
  await form.getByLabel('Nearest range').fill('10000');
  await form.getByLabel('Recipe name').fill('Coast');
  await form.getByLabel('Recipe name').press('Enter');
  await expect(form.getByText('Chain: Coast')).toBeVisible();
  const recipe = form.getByRole('combobox', { name: 'Recipe' });
  await recipe.selectOption('Automatic');
  await expect(form.getByLabel('Nearest range')).toHaveValue('');
  await recipe.selectOption('Coast');
  await expect(form.getByLabel('Nearest range')).toHaveValue('10000');

  await form.getByRole('button', { name: 'Remove Coast' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(form.getByText('Chain: 2 set by you')).toBeVisible();
  expect(cli.json('run', 'list').runs).toEqual([]);

  await form.getByRole('button', { name: 'Run', exact: true }).click();
  const runs = page.getByRole('region', { name: 'Runs' });
  await expect(runs).toContainText('"Clutter map on" was not applied', JOB);
  await runs.getByText('Chain', { exact: true }).click();
  await expect(runs.getByText('10000 m (yours)')).toBeVisible();
  await expect(page.getByRole('img', { name: /A-scope of/ })).toBeVisible();
});

test('first marks give way to those of the adapted network', async ({ launch, cli, folder }) => {
  await importRain(cli, folder, 40);
  const { page, goTo } = await launch();
  await goTo('Detect');
  await page.getByRole('checkbox', { name: 'CA-CFAR' }).uncheck();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const runs = page.getByRole('region', { name: 'Runs' });
  await expect(runs).toContainText(/[1-9]\d* detections?.*First marks/, JOB);
  await expect(page.getByRole('table', { name: 'Detections in this CPI' })).toBeVisible();

  await goTo('Review');
  await page.getByRole('tab', { name: 'Queue' }).click();
  await expect.poll(() => cli.json('run', 'list').runs[0].state, { ...JOB, intervals: [3000] }).toBe('done');
  const { unreviewed } = cli.json('run', 'list').runs[0].counts;
  const shown = page.getByLabel('Show', { exact: true });
  await expect(shown).toContainText(`Unreviewed (${unreviewed})`);
  // Only a detection that is still there has its attention shown.
  await expect(page.getByRole('img', { name: 'Attention over pulses' })).toBeVisible();
  await page.keyboard.press('t');
  await expect(shown).toContainText('Target (1)');
  await goTo('Detect');
  await expect(runs).toContainText(`${unreviewed} detections`);
  await expect(runs).not.toContainText('First marks');
});
