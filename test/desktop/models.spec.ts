import { expect, test } from '../support/desktop';
import { reach } from '../support/keyboard';

const SLOW = { timeout: 180_000 };

test('a form is worked by keyboard, keeps all its settings, and its job is cancelled with no fault', async ({
  launch,
}) => {
  const { page, goTo } = await launch();
  await goTo('Detect');
  await page.getByRole('tab', { name: 'Models' }).click();
  await reach(page.getByLabel('Radar'), 'F6');
  await reach(page.getByLabel('Preset'));
  await page.keyboard.type('t');
  await page.getByText('More settings').click();
  await page.getByLabel('Name', { exact: true }).pressSequentially('test 1');
  await page.getByLabel('Mix in ray-traced echoes').check();

  await page.keyboard.press('Alt+1');
  await expect(page.getByRole('tab')).toHaveCount(0);
  await page.keyboard.press('Alt+4');
  await expect(page.getByText('More settings (1 changed)')).toBeVisible();
  await expect(page.getByLabel('Mix in ray-traced echoes')).toBeChecked();
  const jobs = page.getByRole('contentinfo');
  await expect(jobs, 'typing T started nothing').toContainText('No jobs running');

  await page.keyboard.press('t');
  await expect(jobs.getByRole('progressbar')).toBeVisible();
  await page.keyboard.press('Control+Shift+K');
  await expect(jobs).toContainText('No jobs running', SLOW);
});

test('a model is trained, gated and evaluated', async ({ launch }) => {
  test.slow();
  const { page, goTo } = await launch();
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const fill = async (values) => {
    for (const [label, value] of Object.entries(values)) await page.getByLabel(label, { exact: true }).fill(value);
  };

  await goTo('Detect');
  await page.getByRole('tab', { name: 'Models' }).click();
  await page.getByText('More settings').click();
  await fill({ Epochs: '3', 'Steps an epoch': '40', 'Calibration cells': '20000', Name: 'Brief' });
  await press('Train');
  const row = page.getByRole('table', { name: 'Models' }).getByRole('row', { name: 'Brief' });
  await row.getByRole('button', { name: 'Make default' }).click(SLOW);
  await expect(row).toContainText('Default');

  const gate = page.getByLabel('Threshold', { exact: true });
  const strict = Number(await gate.inputValue());
  await fill({ Pfa: '1e-2' });
  await page.keyboard.press('Tab');
  await expect.poll(async () => Number(await gate.inputValue())).toBeLessThan(strict);

  await page.getByRole('tab', { name: 'Evaluation' }).click();
  await fill({ 'Trials a point': '10', 'Empty cells': '50000' });
  await press('Evaluate');
  const table = page.getByRole('table', { name: 'SNR for a Pd of 0.9' });
  await expect(table.getByRole('row', { name: 'Energy, no compression' })).toContainText('4.1', SLOW);
  await expect(table.getByRole('row', { name: 'Limit' })).toContainText('-17.');
  await expect(page.getByRole('img', { name: 'Pd against SNR' }).locator('canvas')).toBeVisible();
});
