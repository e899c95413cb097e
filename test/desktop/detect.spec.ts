import { SAMPLE_SCENE, simulatePulsed } from '@main/simulate/pulsed/scene';
import { decode } from 'fast-png';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliOn } from '../support/cli';
import { expect, test } from '../support/desktop';
import { hasNumpy, hasRealData, realData } from '../support/files';
import { LONG_BURSTS } from '../support/interference';
import { pressByKey, reach, typeInto } from '../support/keyboard';
import { NUMPY_TARGETS, writeNumpyCpis } from '../support/numpy-cpis';
import { writeFrames } from '../support/recordings';
import { UW_OBJECTS } from '../support/uw';

const JOB = { timeout: 60_000 };

test("detect in NumPy's CPIs, and judge on the map and in the list", async ({ launch, cli, folder }) => {
  test.skip(!hasNumpy());
  const { path, config } = writeNumpyCpis(folder, 12);
  const { recording } = cli.json('import', path, '--config', config);
  const { page, goTo, clickMap, answerDialogs } = await launch();
  await goTo('Detect');
  for (const name of ['RD-Transformer', 'CA-CFAR']) await expect(page.getByRole('checkbox', { name })).toBeChecked();
  await page.getByLabel('Pfa', { exact: true }).fill('1e-6');
  await page.getByText('More settings').click();
  await page.getByLabel('Keep down to Pfa').fill('1e-2');
  await goTo('Library');
  await goTo('Detect');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  const legend = page.getByRole('region', { name: 'Runs' });
  await expect(legend.getByText('24 detections at 1e-6')).toHaveCount(2, JOB);
  await expect(page.getByRole('img', { name: 'Range-time map' })).toBeVisible();
  await expect(page.getByRole('img', { name: /A-scope of/ })).toHaveCount(2);

  const [near, far] = NUMPY_TARGETS;
  const list = page.getByRole('table', { name: /^Detections in this/ });
  await clickMap('Range-Doppler', { x: near.velocityMps, y: near.rangeM });
  await page.keyboard.press('t');
  await expect(list.getByRole('img', { name: 'Target' })).toHaveCount(2);
  await list.getByRole('row').nth(1).click();
  await page.keyboard.press('x');
  await expect(list.getByRole('img', { name: 'False alarm' })).toHaveCount(2);

  await clickMap('Range-time', { x: 7, y: far.rangeM });
  await expect(page.getByRole('region', { name: 'Detection', exact: true })).toContainText('CPI 7');
  await clickMap('Range-Doppler', { x: 500, y: 12_000 });
  await page.keyboard.press('m');
  await expect
    .poll(() =>
      cli
        .json('verdict', 'list', recording)
        .verdicts.map(({ frame, verdict, rangeM }) => [frame, verdict, Math.round(rangeM / 500) / 2]),
    )
    .toEqual([
      [0, 'target', 4.5],
      [0, 'false-alarm', 9],
      [7, 'target', 12],
    ]);

  // Loose enough that so few CPIs are sure to have false alarms.
  await page.getByLabel('Shown Pfa').fill('2');
  const elsewhere = cliOn(join(folder, 'elsewhere'));
  elsewhere.json('import', path, '--config', config);
  for (const name of ['RD-Transformer', 'CA-CFAR']) {
    const { detections } = elsewhere.json('detect', 1, '--detector', name.toLowerCase(), '--pfa', 1e-2);
    await expect(legend.getByRole('group', { name })).toContainText(`${detections.length} detections at `);
  }
  await expect(legend.getByText('24 detections')).not.toHaveCount(2);
  await page.getByRole('button', { name: 'Side by side' }).click();
  await answerDialogs(join(folder, 'map.png'));
  await page
    .getByRole('region', { name: 'Range-Doppler: CA-CFAR' })
    .getByRole('button', { name: 'Save the figure' })
    .click();
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByText('map.png')).toBeVisible();
  expect(new Set(decode(readFileSync(join(folder, 'map.png'))).data).size).toBeGreaterThan(100);
});

test('review the queue and the gallery by key, undo, and read the figures', async ({ launch, cli, folder }) => {
  test.skip(!hasNumpy());
  const { path, config } = writeNumpyCpis(folder, 12);
  const { recording } = cli.json('import', path, '--config', config);
  const { detections } = cli.json('detect', recording, '--detector', 'ca-cfar', '--pfa', 5e-3);
  const falseCount = detections.length - 24;
  const { page, goTo } = await launch();
  await goTo('Review');
  await page.getByRole('tab', { name: 'Queue' }).click();
  const [items, shown] = [page.getByRole('listbox').getByRole('option'), page.getByLabel('Show', { exact: true })];
  await expect(items.first()).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('region', { name: 'Neighbours in time' }).getByRole('img').first()).toBeVisible();

  await page.keyboard.press('n');
  await page.keyboard.type('textbook echo');
  await page.keyboard.press('Enter');
  // The two targets of each CPI have the highest scores.
  for (let count = 0; count < 24; count++) await page.keyboard.press('t');
  await expect(shown).toContainText('Target (24)');
  await page.keyboard.press('u');
  await expect(items.getByRole('img', { name: 'Unsure' })).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(items.getByRole('img', { name: 'Unsure' })).toBeHidden();
  await page.keyboard.press('ArrowLeft');
  await expect(
    page.getByRole('listbox').getByRole('option', { selected: true }).getByRole('img', { name: 'Target' }),
  ).toBeVisible();
  expect(cli.json('verdict', 'list', recording).verdicts.filter(({ note }) => note)).toMatchObject([
    { note: 'textbook echo', verdict: 'target' },
  ]);

  await page.getByRole('tab', { name: 'Gallery' }).click();
  const order = page.getByLabel('Order', { exact: true });
  await order.dispatchEvent('pointerdown');
  await order.focus();
  await order.selectOption('range');
  await expect(items).toHaveCount(falseCount);
  // A list that was worked by mouse leaves the arrows to the gallery.
  await page.keyboard.press('ArrowRight');
  await expect(items.nth(1)).toHaveAttribute('aria-selected', 'true');
  await expect(order).toHaveValue('range');
  await page.keyboard.press('Control+a');
  await expect(page.getByRole('heading', { name: `Verdict on ${falseCount} detections` })).toBeVisible();
  await page.keyboard.press('1');
  await expect(items.getByRole('img', { name: 'False alarm' })).toHaveCount(falseCount);
  await page.keyboard.press('Control+z');
  await expect(items.getByRole('img', { name: 'Unreviewed' })).toHaveCount(falseCount);
  await page.keyboard.press('Control+y');

  await page.getByRole('tab', { name: 'Statistics' }).click();
  const figures = page.getByRole('region', { name: 'Figures' });
  await expect(figures).toContainText(`${falseCount} (${falseCount} noise)`);
  await expect(figures).toContainText('100.0 % of 24');
  await expect(page.getByRole('img', { name: 'ROC' })).toBeVisible();
});

test('one key judges a whole list, also the pages that were never loaded', async ({ launch, cli, folder }) => {
  test.skip(!hasNumpy());
  const { path, config } = writeNumpyCpis(folder, 12);
  const { recording } = cli.json('import', path, '--config', config);
  const { detections } = cli.json('detect', recording, '--detector', 'ca-cfar', '--pfa', 0.3);
  expect(detections.length).toBeGreaterThan(200);
  const { page, goTo } = await launch();
  await goTo('Review');
  await page.getByRole('tab', { name: 'Queue' }).click();
  await expect(page.getByRole('listbox').getByRole('option').first()).toBeVisible();
  await page.keyboard.press('Control+a');
  await expect(page.getByRole('heading', { name: 'Verdict on the whole list' })).toBeVisible();
  await page.keyboard.press('1');
  const shown = page.getByLabel('Show', { exact: true });
  await expect(shown).toContainText(`False alarm (${detections.length})`, JOB);
  await page.keyboard.press('Control+z');
  await expect(shown).toContainText('False alarm (0)');
});

test('a real FMCW detection becomes a label with one key', async ({ launch, cli }) => {
  test.skip(!hasRealData());
  const { recording } = cli.json('import', realData('uw-raw-adc'));
  const { page, goTo, clickMap } = await launch();
  await goTo('Detect');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('table', { name: /^Detections in this/ })).toBeVisible(JOB);
  const { rangeM, azimuthDeg } = UW_OBJECTS.pedestrian;
  await clickMap('Range-azimuth', { x: azimuthDeg, y: rangeM });
  await page.keyboard.press('Shift+Digit3');
  await expect(page.getByText('Labelled as pedestrian')).toBeVisible();
  expect(cli.json('label', 'list', recording).labels).toMatchObject([
    { class: 'pedestrian', rangeM: expect.closeTo(rangeM, 0) },
  ]);
});

test('detect, review, fine-tune and report, by keyboard alone', async ({ launch, cli, folder }) => {
  const scene = { ...SAMPLE_SCENE, frameCount: 80, targets: [], interference: LONG_BURSTS };
  const { frame } = simulatePulsed(scene);
  cli.json(
    'import',
    await writeFrames(
      folder,
      scene.radar,
      Array.from({ length: 80 }, (_, index) => frame(index)),
    ),
  );
  const { page, answerDialogs } = await launch();
  const press = (key) => page.keyboard.press(key);
  const button = (name) => page.getByRole('button', { name });
  await press('Alt+4');
  await reach(page.getByRole('checkbox', { name: 'CA-CFAR' }));
  await press('Space');
  await typeInto(page.getByLabel('Pfa', { exact: true }), '1e-3');
  await press('Control+Enter');
  await expect.poll(() => cli.json('run', 'list').runs, JOB).toMatchObject([{ state: 'done', pfa: 1e-3 }]);
  await pressByKey(button('Review this run'));
  await page.getByRole('tab', { name: 'Queue' }).waitFor();
  await press('Control+2');
  await expect(page.getByRole('img', { name: 'Attention over pulses' })).toBeVisible();
  await page.keyboard.press('5');
  await expect(page.getByLabel('Show', { exact: true })).toContainText('False alarm (1)');

  await press('Control+5');
  await pressByKey(button('Mark as target-free'));
  await pressByKey(button('Fine-tune'));
  const version = page.getByRole('article');
  await expect(version).toContainText('held-back frames 60 to 79', JOB);
  await expect(version).toContainText('supports a Pfa down to');
  const [before, after] = await version.getByRole('row', { name: 'False alarms' }).getByRole('cell').allTextContents();
  // The run's own adaptation already holds the Pfa, and the new version must too: 20 CPIs of 901 cells at 1e-3.
  for (const falseAlarms of [before, after]) expect(Number.parseInt(falseAlarms)).toBeLessThanOrEqual(18);

  const [{ model }] = cli.json('transformer', 'list').models;
  await pressByKey(button('Run it on this recording'));
  await expect.poll(() => cli.json('run', 'list').runs[0], JOB).toMatchObject({ model, state: 'done' });
  await expect(button('Review this run')).toHaveCount(2);
  await pressByKey(button('Review this run').last());
  await answerDialogs(join(folder, 'report.html'));
  await pressByKey(button('Export'));
  await pressByKey(button('Report'));
  await expect(page.getByText('report.html')).toBeVisible(JOB);
  expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain('(1 interference)');
});
