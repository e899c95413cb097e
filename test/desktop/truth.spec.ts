import { range } from 'd3-array';
import { decode } from 'fast-png';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SAMPLE_SCENE, simulatePulsed } from '@main/simulate/pulsed/scene';
import { expect, test } from '../support/desktop';
import { hasRealData, realData } from '../support/files';
import { writeFrames } from '../support/recordings';

const JOB = { timeout: 60_000 };
const shot = (page, name) => page.screenshot({ path: test.info().outputPath(`${name}.png`) });

/** Imports 30 CPIs of the sample's targets, and writes where they were as a table. */
async function importFlight(cli, folder, seed = 1) {
  const scene = { ...SAMPLE_SCENE, frameCount: 30, framePeriodS: 0.1, seed };
  const { frame, truth } = simulatePulsed(scene);
  const { recording } = cli.json('import', await writeFrames(folder, scene.radar, range(30).map(frame)));
  const rows = range(30)
    .flatMap(truth)
    .map(({ frame, track, rangeM, velocityMps }) => [frame / 10, 'ABCDE'[track], rangeM, velocityMps].join());
  const table = join(folder, 'flight.csv');
  writeFileSync(table, ['time_s,track,range_m,velocity_mps', ...rows].join('\n'));
  return { recording, table };
}

test('dropped truth settles the queue, and its figures are saved at any size', async ({ launch, cli, folder }) => {
  const { recording, table } = await importFlight(cli, folder);
  const { run } = cli.json('detect', recording, '--detector', 'os-cfar,ca-cfar');
  const { page, goTo, drop, answerDialogs } = await launch();
  await goTo('Detect');
  await drop(table);
  await expect(page.getByText('It lists 5 targets in 150 rows.')).toBeVisible();
  await shot(page, 'import');
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Truth' })).toContainText('5 targets, from flight.csv', JOB);
  await shot(page, 'maps');

  await goTo('Review');
  await page.getByRole('tab', { name: 'Statistics' }).click();
  const { byTarget } = cli.json('run', 'statistics', run);
  await expect(page.getByRole('region', { name: 'Targets' }).getByRole('row', { name: /^E / })).toContainText(
    `${byTarget[4].found} of 30`,
  );
  await shot(page, 'statistics');
  for (const format of ['png', 'svg']) {
    await page
      .getByRole('region', { name: 'Pd against range' })
      .getByRole('button', { name: 'Save the figure' })
      .click();
    await page.getByLabel('Width (px)').fill('2000');
    await page.getByLabel('Format').selectOption(format);
    await answerDialogs(join(folder, `pd.${format}`));
    await shot(page, 'figure');
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await expect(page.getByText(`pd.${format}`)).toBeVisible();
  }
  expect(decode(readFileSync(join(folder, 'pd.png')))).toMatchObject({ width: 2000, height: 880 });
  expect(readFileSync(join(folder, 'pd.svg'), 'utf8')).toMatch(/Pd against range.*Range \(km\).*OS-CFAR/s);
});

test("one key explains Mountaintop's target, and a click moves the place", async ({ launch, cli }) => {
  test.skip(!hasRealData());
  cli.json('import', realData('mountaintop', 't38pre01v1_cpi_6.mat'));
  const { page, goTo, clickMap } = await launch();
  await goTo('Detect');
  await clickMap('Range-Doppler', { x: 54, y: 151_700 });
  await page.keyboard.press('e');
  await expect(page.getByRole('dialog', { name: /^Explain 151\..* 1[345]\.0°/ })).toBeVisible(JOB);
  await shot(page, 'mountaintop');
  await clickMap('Angle-Doppler, plain beams', { x: 54, y: -16 });
  await expect(page.getByRole('heading', { name: /Adaptive beam towards -1[56]/ })).toBeVisible();
});

test("IPIX's range cell has a spectrogram before any run", async ({ launch }) => {
  test.skip(!hasRealData());
  const { page, drop } = await launch();
  await drop(realData('ipix', 'file-30-target.npy'));
  await page.getByLabel('The data is').selectOption('Pulsed I/Q');
  await page.getByLabel('Waveform').selectOption('Compressed');
  const typed = { Samples: 1, Carrier: 9.39, 'Sample rate': 5, Bandwidth: 5, 'Pulse repetition interval': 1000 };
  for (const [title, value] of Object.entries(typed))
    await page.getByLabel(new RegExp(`^\\s*${title}`)).fill(String(value));
  await page.keyboard.press('Tab');
  await page.getByRole('button', { name: 'Import', exact: true }).click(JOB);
  await page.getByRole('button', { name: 'Explain' }).click();
  await expect(page.getByRole('img', { name: 'Spectrogram of the range cell map' })).toBeVisible(JOB);
  await shot(page, 'ipix');
});

test('a trial pools tagged recordings, and leads to a run that can be measured on added targets', async ({
  launch,
  cli,
  folder,
}) => {
  for (const seed of [1, 2, 3]) {
    const { recording, table } = await importFlight(cli, folder, seed);
    cli.json('recording', 'rename', recording, `Flight ${seed}`);
    cli.json('truth', 'import', recording, table);
    cli.json('recording', 'tag', recording, '--add', seed < 3 ? 'calm' : 'rough');
  }
  const { page, goTo } = await launch();
  await goTo('Detect');
  await page.getByRole('tab', { name: 'Trials' }).click();
  for (const name of ['calm', 'RD-Transformer', 'OS-CFAR']) await page.getByRole('checkbox', { name }).click();
  await page.getByRole('button', { name: 'Start 4 runs' }).click();
  const table = page.getByRole('table', { name: 'Trial calm' });
  await expect(table.getByRole('button')).toHaveCount(4, JOB);
  const [{ pd }] = cli.json('trial', 'show', 'calm').pooled;
  await expect(table.getByRole('row', { name: 'Pooled' })).toContainText(`${(100 * pd).toFixed(1)} % of 300`);
  await shot(page, 'trial');

  await table.getByRole('button').first().click();
  await page.getByRole('tab', { name: 'Statistics' }).click();
  await page.getByRole('button', { name: 'Add targets…' }).click();
  await page.getByLabel('Targets at each SNR').fill('20');
  await shot(page, 'adding');
  await page.getByRole('button', { name: 'Measure' }).click();
  await expect(page.getByRole('img', { name: 'Pd of simulated targets added' })).toBeVisible(JOB);
  await shot(page, 'added');
});

test('a renamed run is run again under other parameters, and Review returns to it', async ({ launch, cli, folder }) => {
  const { recording } = await importFlight(cli, folder);
  const { detections } = cli.json('detect', recording, '--detector', 'ca-cfar,os-cfar');
  cli.json('verdict', 'set', detections[0].id, '--verdict', 'target');
  const { page, goTo, quit } = await launch();
  await goTo('Detect');
  await page.getByRole('group', { name: 'OS-CFAR' }).getByRole('button', { name: 'Rename' }).click();
  await page.keyboard.type('Second try');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('group', { name: 'Second try' })).toBeVisible();
  await shot(page, 'renamed');

  await goTo('Library');
  await page.getByRole('button', { name: 'Radar parameters…' }).click();
  await page.getByLabel('Pulse repetition interval').fill('100 125');
  await expect(page.getByText('(1 verdict) moves')).toBeVisible();
  await shot(page, 'parameters');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect
    .poll(() => cli.json('run', 'list').runs, JOB)
    .toMatchObject([{ id: 4, name: 'Second try', state: 'done', counts: { target: 1 } }, { id: 3 }]);
  expect(cli.json('recording', 'show', recording).radarFile.priS).toEqual([1e-4, 1.25e-4]);

  await goTo('Review');
  await page.getByLabel('Run', { exact: true }).selectOption({ label: 'Second try' });
  await expect.poll(() => page.evaluate(() => JSON.parse(localStorage.place).reviewedId)).toBe(4);
  await quit();
  await expect((await launch()).page.getByLabel('Run', { exact: true })).toHaveValue('4');
});
