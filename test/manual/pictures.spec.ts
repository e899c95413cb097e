// Takes the manual's screenshots, on the demo's library: `npm run pictures`.
import { join } from 'node:path';
import { expect, test } from '../support/desktop';
import { settle } from '../support/screens';

test('the pictures of the manual', async ({ cli, launch }) => {
  test.setTimeout(0);
  cli.json('demo');
  const { page, goTo, resize } = await launch();
  await resize(1440, 860);
  async function choose(name) {
    await page.getByRole('combobox', { name: 'Recording' }).click();
    await page.getByRole('option', { name, exact: true }).click();
  }
  const take = async (name) => {
    await page.mouse.move(0, 0);
    await settle(page);
    await page.screenshot({ path: join(import.meta.dirname, '..', '..', 'docs', 'images', `${name}.png`) });
  };

  await take('library');

  await goTo('Label');
  await choose('Sample street');
  await settle(page);
  for (const key of 'vvvv') await page.keyboard.press(key);
  await settle(page);
  await page
    .getByRole('row', { name: /pedestrian/ })
    .first()
    .click();
  await take('label');

  await goTo('Augment');
  await take('augment');

  await goTo('Detect');
  await choose('Sample pulsed radar');
  await expect(page.getByRole('region', { name: /A-scope/ }).locator('canvas')).toHaveCount(2);
  await take('detect');

  await goTo('Review');
  await page.getByRole('tab', { name: 'Queue' }).click();
  await take('review');
});
