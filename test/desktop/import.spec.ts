import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/desktop';
import { hasNumpy, runPython } from '../support/files';
import { framesOf, radar, writeBadFiles, writeBareArray, writeCrops } from '../support/importing';
import { writeFrames } from '../support/recordings';

const currentWorkspace = (page) => page.getByRole('navigation').locator('[aria-current]');

test('a folder chosen in the dialog is one glance and Enter, and dropping it again opens the same recording', async ({
  launch,
  folder,
  cli,
}) => {
  const path = await writeFrames(folder, radar, framesOf(3));
  const { page, answerDialogs, drop, goTo } = await launch();
  await answerDialogs(path);
  await page.getByRole('button', { name: 'Import a folder' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('img', { name: 'Preview map' })).toBeVisible();
  await expect(dialog).toContainText('0.446 m cells');
  await page.keyboard.press('Enter');
  await expect(currentWorkspace(page)).toHaveText('Label');

  await goTo('Review');
  await drop(path);
  await expect(dialog).toContainText('already in the library');
  await dialog.getByRole('button', { name: 'Open', exact: true }).click();
  await expect(currentWorkspace(page)).toHaveText('Label');
  expect(cli.json('recording', 'list').recordings).toMatchObject([{ kind: 'fmcw', frameCount: 3 }]);
});

test('truncated, empty and wrong files are named with their cause, and nothing is added', async ({
  launch,
  folder,
}) => {
  const { page, drop } = await launch();
  for (const { path, cause } of await writeBadFiles(folder)) {
    await drop(path);
    const alert = page.getByRole('dialog').getByRole('alert');
    await expect(alert).toContainText(path);
    await expect(alert).toContainText(cause);
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await expect(page.getByRole('heading', { name: 'Welcome' })).toBeVisible();
});

test('a bare array is asked about, stays in bins until told, and its radar can be kept', async ({
  launch,
  folder,
  cli,
}) => {
  const path = await writeBareArray(folder);
  const { page, drop, answerDialogs } = await launch();
  await drop(path);
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('alert')).toContainText('3 × 2 × 4 × 32 × 64');
  await expect(dialog.getByRole('button', { name: 'Import', exact: true })).toBeDisabled();

  await dialog.getByLabel('The data is').selectOption('fmcw');
  await dialog.getByLabel('Axis 2').selectOption('tx');
  await dialog.getByLabel('Axis 3').selectOption('rx');
  await expect(dialog).toContainText('64 samples, 32 loops, 2 TX × 4 RX');
  await expect(dialog).toContainText('In bins');
  await dialog.getByLabel('Slope (MHz/µs)').pressSequentially('21.0017');
  await dialog.getByLabel('Sample rate (MHz)').fill('4');
  await expect(dialog).toContainText('0.446 m cells');

  await dialog.getByRole('button', { name: 'Keep as a named radar' }).click();
  await dialog.getByLabel('Name of the radar').fill('Roof');
  await page.keyboard.press('Enter');
  await answerDialogs(join(folder, 'roof.json'));
  await dialog.getByRole('button', { name: 'Save as a radar file' }).click();
  await expect(dialog.getByRole('status')).toHaveText('Saved as roof.json.');
  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(currentWorkspace(page)).toHaveText('Label');

  const radarFile = {
    kind: 'fmcw',
    axes: ['frame', 'tx', 'rx', 'loop', 'sample'],
    slopeHzPerS: 21.0017e12,
    sampleRateHz: 4e6,
  };
  expect(JSON.parse(readFileSync(join(folder, 'roof.json'), 'utf8'))).toEqual(radarFile);
  expect(cli.json('radar', 'list').radars).toMatchObject([{ name: 'Roof', radarFile }]);
  expect(cli.json('recording', 'show', 'capture').radarFile).toEqual(radarFile);
});

test('a radar file dropped on the dialog is used, and parameters can be given after the import', async ({
  launch,
  folder,
}) => {
  const { page, drop, goTo } = await launch();
  const config = join(folder, 'mine.json');
  writeFileSync(config, JSON.stringify({ kind: 'fmcw', axes: ['frame', 'tx', 'rx', 'loop', 'sample'] }));
  await drop(await writeBareArray(folder));
  await expect(page.getByRole('dialog')).toContainText('No radar file says');
  await drop(config);
  await expect(page.getByRole('dialog')).toContainText('2 TX × 4 RX');
  await page.keyboard.press('Enter');
  await expect(currentWorkspace(page)).toHaveText('Label');

  await goTo('Library');
  await page.getByRole('button', { name: 'Radar parameters' }).click();
  await page.getByLabel('Start frequency (GHz)').fill('77');
  await page.getByLabel('Loop period (µs)').fill('120');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('complementary', { name: 'Recording details' })).toContainText('to ±8.11 m/s');
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('the class mapping of a crop set is shown and can be changed', async ({ launch, folder, cli }) => {
  const { page, drop } = await launch();
  await drop(writeCrops(join(folder, 'crops'), ['People', 'Vans', 'Drones']));
  await expect(page.getByLabel('Class for People')).toHaveValue('pedestrian');
  await expect(page.getByLabel('Class for Vans')).toHaveValue('vans');
  await page.getByLabel('Class for Vans').selectOption('truck');
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(currentWorkspace(page)).toHaveText('Augment');
  expect(cli.json('class', 'list').classes.slice(4)).toMatchObject([{ name: 'drones' }]);
});

test('a folder of recordings is imported in part, then renamed, tagged, searched, relinked and removed', async ({
  cli,
  launch,
  folder,
}) => {
  const day = join(folder, 'day');
  mkdirSync(day);
  for (const count of [1, 2, 3]) renameSync(await writeFrames(day, radar, framesOf(count)), join(day, `run${count}`));
  const { page, drop, answerDialogs, goTo } = await launch();
  await drop(day);
  await page.getByLabel('Import run1').uncheck();
  await page.getByRole('button', { name: 'Import 2 recordings' }).click();
  const rows = page.getByRole('listbox', { name: 'Recordings' }).getByRole('option');
  await expect(rows).toHaveCount(2);

  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('run2');
  await page.keyboard.press('F2');
  await page.keyboard.type('<b>Bri');
  // An edit from outside draws the inspector anew, which must not wipe what is half typed.
  cli.json('recording', 'tag', 'run2', '--add', 'night');
  await expect(rows.filter({ hasText: 'night' })).toBeVisible();
  await page.keyboard.type('dge</b>\n');
  await page.getByLabel('Add a tag').pressSequentially('rain\n');
  await page.getByLabel('Search').fill('RAIN');
  await expect(rows).toHaveText([/<b>Bridge<\/b>/]);

  await goTo('Review');
  renameSync(join(day, 'run2'), join(folder, 'archive'));
  await goTo('Library');
  await page.getByRole('option', { name: 'Bridge' }).click();
  await answerDialogs(join(folder, 'archive'));
  await page.getByRole('button', { name: 'Relink' }).click();
  await expect(page.getByRole('option', { name: 'Bridge' }).getByRole('img')).toBeVisible();

  writeFileSync(join(folder, 'table.csv'), 'frame,class,range,azimuth\n1,car,8,10\n');
  await answerDialogs(join(folder, 'table.csv'));
  await page.getByRole('button', { name: 'Import labels' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  await expect(page.getByRole('option', { name: 'Bridge' })).toContainText('1 label in 1 frame');

  cli.json('detect', cli.json('recording', 'search', 'Bridge').recordings[0].id);
  await page.keyboard.press('Delete');
  await expect(page.getByRole('dialog')).toContainText(/also removes its 1 label.*needed by run 1/s);
  const remove = page.getByRole('dialog').getByRole('button', { name: 'Remove' });
  await expect(remove).toBeDisabled();
  await page.getByLabel('Also remove its 1 run').check();
  await remove.click();
  await expect(rows).toHaveCount(0);
  await page.getByLabel('Search', { exact: true }).clear();
  await expect(rows).toHaveText([/run3/]);
});

test('the sample project is one click from the welcome screen', async ({ launch }) => {
  const { page, goTo } = await launch();
  await page.getByRole('button', { name: 'Open the sample project' }).click();
  await expect(currentWorkspace(page)).toHaveText('Label', { timeout: 90_000 });
  await goTo('Library');
  await expect(page.getByRole('listbox', { name: 'Recordings' }).getByRole('option')).toHaveText([
    /street.*simulated/,
    /pulsed.*simulated/,
  ]);
  await expect(page.getByRole('img', { name: 'Camera at frame 0' })).toBeVisible();
});

test('recordings of one name and different radars are imported together, each with its own form', async ({
  launch,
  folder,
  cli,
}) => {
  const batch = join(folder, 'batch');
  for (const [seed, day] of ['monday', 'tuesday'].entries()) {
    mkdirSync(join(batch, day), { recursive: true });
    const own = { ...radar, sampleRateHz: 4e6 + seed * 1e6 };
    renameSync(await writeFrames(folder, own, framesOf(1, seed)), join(batch, day, 'drive'));
  }
  const { page, drop } = await launch();
  await drop(batch);
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Of monday drive alone');
  await dialog.getByText('tuesday drive', { exact: true }).click();
  await expect(dialog).toContainText('Of tuesday drive alone');
  await dialog.getByLabel('Loop period (µs)').fill('240');
  await expect(dialog).toContainText(/to ±4\.0\d m\/s/);
  await dialog.getByRole('button', { name: 'Import 2 recordings' }).click();
  await expect(dialog).toBeHidden();
  const periodOf = (name) => cli.json('recording', 'show', name).radarFile.loopPeriodS;
  expect(['monday drive', 'tuesday drive'].map(periodOf)).toEqual([120e-6, 240e-6]);
});

test('an outdated recording is offered to be read again', async ({ launch, folder, cli }) => {
  test.skip(!hasNumpy());
  const { recording } = cli.json('import', await writeFrames(folder, radar, framesOf(2)), '--name', 'drive');
  const insert = `INSERT INTO outdatedReadings VALUES (${recording}, 'Its speeds have the wrong sign.', 0)`;
  runPython(
    'import sqlite3; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])',
    join(folder, 'library', 'library.sqlite'),
    insert,
  );
  const { page } = await launch();
  await expect(page.getByText('may have read 1 recording wrongly')).toBeVisible();
  await page
    .getByRole('complementary', { name: 'Recording details' })
    .getByRole('button', { name: 'Read again…' })
    .click();
  await expect(page.getByRole('dialog')).toContainText('wrong sign');
  await page.getByRole('dialog').getByRole('button', { name: 'Read again' }).click();
  await expect(page.getByText('Read 1 recording again.')).toBeVisible();
  await expect(page.getByText('outdated', { exact: true })).toBeHidden();
  await expect(page.getByText('may have read')).toBeHidden();
});
