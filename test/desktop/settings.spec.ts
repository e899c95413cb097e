import { join } from 'node:path';
import { expect, test } from '../support/desktop';

test('Settings shows the engines, tests the machine, and keeps a choice for the command line', async ({
  folder,
  cli,
  launch,
}) => {
  process.env.RADARDESK_ENGINES_FOLDER = join(folder, 'engines');
  const { page } = await launch();
  await page.keyboard.press('Control+,');
  const settings = page.getByRole('dialog', { name: 'Settings' });
  await expect(settings.getByRole('row', { name: /^CPU/ })).toContainText('Works');
  await settings.getByLabel('Engine for training').selectOption('CPU');
  await expect(settings.getByRole('row', { name: /Training large/ })).toContainText('You chose it.');
  expect(cli.json('engines', 'show').setting).toBe('cpu');

  await settings.getByRole('button', { name: 'Test this machine' }).click();
  await expect(settings.getByRole('row', { name: /Default RD-Transformer/ })).toContainText(/\d µs/, {
    timeout: 120_000,
  });
});

test.afterAll(() => delete process.env.RADARDESK_ENGINES_FOLDER);
