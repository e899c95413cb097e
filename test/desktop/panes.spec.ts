import { expect, test } from '../support/desktop';
import { region, settle } from '../support/screens';

const mapArea = async (page, title) =>
  JSON.parse(await page.getByRole('img', { name: `${title} map`, exact: true }).getAttribute('data-geometry')).area;

test('a pane maximises by key, empty panes give way, and the layout and settings survive a restart', async ({
  cli,
  launch,
}) => {
  cli.json('sample');
  const first = await launch();
  await first.resize(1280, 720);
  await first.page.getByText('Sample street').first().click();
  await first.goTo('Label');
  await expect.poll(async () => (await mapArea(first.page, 'Range-Doppler')).widthPx).toBeGreaterThan(340);
  await expect(region(first.page, 'Micro-Doppler')).toHaveCount(0);

  await region(first.page, 'Range-Doppler').hover();
  await first.page.keyboard.press('F4');
  await expect.poll(async () => (await mapArea(first.page, 'Range-Doppler')).widthPx).toBeGreaterThan(800);

  await first.page.keyboard.press('ControlOrMeta+,');
  await first.page.getByLabel('Theme').selectOption('Light');
  await first.page.getByLabel('Speeds').selectOption('km/h');
  await first.page.getByRole('dialog').getByLabel('Colour map').selectOption('Inferno');
  await first.page.keyboard.press('Escape');
  await first.goTo('Detect');
  await first.page.getByRole('tab', { name: 'Models' }).click();
  await first.goTo('Label');
  await settle(first.page);
  await first.quit();

  const { page, goTo } = await launch();
  await expect.poll(async () => (await mapArea(page, 'Range-Doppler')).widthPx).toBeGreaterThan(800);
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(243, 244, 246)');
  await region(page, 'Range-Doppler').hover();
  await expect(region(page, 'Range-Doppler').locator('header')).toContainText('km/h');
  await page.getByRole('button', { name: 'Restore the pane' }).click();
  await expect.poll(async () => (await mapArea(page, 'Range-Doppler')).widthPx).toBeLessThan(500);
  await goTo('Detect');
  await expect(page.getByRole('tab', { name: 'Models' })).toHaveAttribute('aria-selected', 'true');
});
