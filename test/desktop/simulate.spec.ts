import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/desktop';

test('simulates from the menu and the Library, and says what to put right', async ({ launch, cli, folder }) => {
  const { page, goTo, answerDialogs, resize } = await launch();
  await resize(1280, 720);
  const dialog = page.getByRole('dialog', { name: 'Simulate a recording' });
  const simulate = () => dialog.getByRole('button', { name: 'Simulate', exact: true }).click();

  await page.keyboard.press('ControlOrMeta+Shift+M');
  await dialog.getByLabel('Name').fill('Two targets');
  await dialog.getByLabel('Frames').fill('3');
  await dialog.getByLabel('Targets', { exact: true }).fill('2');
  await dialog.getByLabel('Swerling case').selectOption('1');
  await dialog.getByText('More settings').click();
  await dialog.getByLabel('Bandwidth').fill('20');
  await simulate();
  await expect(dialog.getByRole('alert')).toContainText('wider than the sample rate');
  await dialog.getByLabel('Bandwidth').fill('2');
  await simulate();
  await expect(dialog).toBeHidden({ timeout: 30_000 });

  await goTo('Library');
  await page.getByRole('button', { name: 'Simulate…' }).click();
  await dialog.getByRole('radio', { name: 'Ray-traced body' }).check();
  writeFileSync(join(folder, 'fin.obj'), 'v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n');
  await answerDialogs(join(folder, 'fin.obj'));
  await dialog.getByRole('button', { name: 'Use an OBJ or STL file…' }).click();
  await expect(dialog.getByText('fin.obj')).toBeVisible();
  await dialog.getByLabel('Frames').fill('2');
  await simulate();

  await expect(dialog).toBeHidden({ timeout: 30_000 });

  const recordings = cli.json('recording', 'list').recordings.map(({ name, frameCount }) => [name, frameCount]);
  expect(recordings.sort()).toEqual([
    ['Simulated fin', 2],
    ['Two targets', 3],
  ]);
});
