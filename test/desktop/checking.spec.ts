import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, test } from '../support/desktop';
import { realWeights } from '../support/detectors';
import { hasRealData, realData } from '../support/files';
import { accessibilityFaults, clippedControls, dragOn, region } from '../support/screens';
import { writeShortStreet } from '../support/street-recording';
import { UW_OBJECTS } from '../support/uw';

test('tracks are checked card by card, and each finding leads to its frame', async ({ folder, cli, launch }) => {
  const { street, path } = await writeShortStreet(folder, { frameCount: 24, framePeriodS: 0.1 });
  const { recording } = cli.json('import', path);
  const seeds = street
    .truth(12)
    .filter(({ cameraBox }) => cameraBox)
    .slice(0, 3)
    .map(
      ({ class: name, rangeM, azimuthDeg }) =>
        cli.json(
          'label',
          'add',
          recording,
          '--frame',
          12,
          '--class',
          name,
          '--range',
          rangeM,
          '--azimuth',
          azimuthDeg,
          '--snap',
        ).label,
    );
  const { track: broken } = cli.json('track', 'follow', ...seeds).tracks[0];
  cli.json('track', 'remove', broken, '--first-frame', 14, '--last-frame', 17);
  const labelsOf = (track) => cli.json('label', 'list', '--track', track).labels;
  const [first, second] = cli.json('track', 'cards', recording).cards;

  const { page, goTo, resize } = await launch();
  const tab = (name) => page.getByRole('tab', { name }).click();
  const cards = page.getByRole('listbox', { name: 'Track cards' }).getByRole('option');
  await goTo('Label');
  await tab('Check');
  await expect(cards.first()).toContainText(`Track ${first.id}`);
  await expect(cards.first().getByRole('img', { name: 'Photo', exact: true })).toHaveCount(3);
  await expect(cards.first()).toContainText('Micro-Doppler');
  await page.getByRole('button', { name: 'Look for unlabelled echoes' }).click();
  await expect(region(page, 'Findings')).toContainText('Moving echo with no label', { timeout: 120_000 });
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.keyboard.press('p');
  await expect(cards.first()).toContainText('parked');
  await cards.first().click();
  await page.keyboard.press('Enter');
  await expect(page.getByText('2 of 3 tracks to confirm')).toBeVisible();
  await expect(region(page, 'Track')).toContainText(`Track ${second.id}`);
  expect(labelsOf(first.id).every(({ isConfirmed, isParked }) => isConfirmed && isParked)).toBe(true);
  expect(labelsOf(second.id).filter(({ isConfirmed }) => isConfirmed)).toHaveLength(1);

  await page
    .getByRole('button', { name: /^Moving echo/ })
    .first()
    .click();
  await expect(region(page, 'Selection')).toContainText('Not labelled yet');
  await tab('Check');
  await page.getByRole('button', { name: `Gap in track ${broken} frames 14 to 17` }).click();
  await expect(region(page, 'Selection')).toContainText('Not in this frame');
  await expect(page.getByRole('group', { name: 'Tracks' })).toContainText('1 gap');
  await resize(1000, 700);
  await expect.poll(() => page.evaluate('innerWidth')).toBe(1000);
  expect(await clippedControls(page)).toEqual([]);
  await page.keyboard.press('i');
  await expect(region(page, 'Selection')).toContainText('unconfirmed');
  await page.keyboard.press('q');
  await expect.poll(() => labelsOf(broken).flatMap(({ frame, isOccluded }) => (isOccluded ? frame : []))).toEqual([14]);

  await tab('Check');
  await page.getByRole('button', { name: 'Confirm all' }).click();
  await expect(page.getByText('All tracks are confirmed.')).toBeVisible();
  expect(labelsOf(second.id).every(({ isConfirmed }) => isConfirmed)).toBe(true);

  await tab('Gallery');
  await page.getByLabel('Order').selectOption('By track');
  const tiles = page.getByRole('listbox', { name: 'Crops' }).getByRole('option');
  await expect(tiles.nth(1)).toContainText(`#${broken}`);
  await expect(tiles.nth(1).getByRole('img', { name: 'Photo', exact: true })).toBeVisible();
});

test('a box that is drawn over another is a new one, and a box moves by its grip', async ({ cli, launch }) => {
  test.skip(!hasRealData());
  cli.json('import', realData('uw-raw-adc'));
  const { page, goTo } = await launch();
  const labels = () => cli.json('label', 'list').labels;
  async function draw([left, top, right, bottom], key) {
    await dragOn(page, 'Camera', { x: left, y: top }, { x: right, y: bottom });
    await expect(region(page, 'Selection')).toContainText('Not labelled yet');
    await page.keyboard.press(key);
    await expect(region(page, 'Selection')).toContainText('confirmed');
  }
  await goTo('Label');
  await expect(region(page, 'Objects')).toContainText('unlabelled');
  await expect(page.getByRole('img', { name: 'Camera map' })).toBeVisible();
  await draw(UW_OBJECTS.cyclist.box, '2');
  const [cyclist] = labels();
  await draw(UW_OBJECTS.car.box.with(0, 475), '1');
  expect(labels()).toEqual([cyclist, expect.objectContaining({ class: 'car', rangeM: expect.closeTo(18.5, -0.5) })]);

  const { x, y } = await page.getByLabel('Move the box').boundingBox();
  await page.mouse.move(x + 5, y + 4);
  await page.mouse.down();
  await page.mouse.move(x + 25, y + 4, { steps: 2 });
  await page.mouse.up();
  await expect.poll(() => labels()[1].cameraBox.leftPx).toBeGreaterThan(500);
});

test('Settings says what would be fetched, what to do if that fails, and takes a copy', async ({ folder, launch }) => {
  const asked = [];
  const hub = createServer(({ url }, response) => asked.push(url) && response.writeHead(503).end()).listen(
    0,
    '127.0.0.1',
  );
  await once(hub, 'listening');
  const before = process.env;
  process.env = {
    ...before,
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
    RADARDESK_MODELS_FOLDER: join(folder, 'models'),
  };
  const { page, answerDialogs } = await launch().finally(() => (process.env = before));
  await page.keyboard.press('ControlOrMeta+,');
  const panel = region(page, 'Camera detector');
  await expect(panel).toContainText(/D-FINE-S.*42 MB.*Apache-2\.0.*dfine_s_coco-ONNX/s);
  expect(asked).toEqual([]);
  await panel.getByRole('button', { name: 'Fetch DETR' }).click();
  await expect(panel.getByRole('alert')).toContainText(/answered 503.*another computer/, { timeout: 60_000 });
  hub.close();
  if (!realWeights()) return;
  await answerDialogs(realWeights());
  await panel.getByRole('button', { name: 'From a folder' }).click();
  await expect(panel.getByRole('row', { name: 'DETR' })).toContainText('In use', { timeout: 120_000 });
  expect(asked).toHaveLength(1);
});
