import { toScreen } from '@main/plot/geometry';
import { expect, test } from '../support/desktop';
import { hasRealData, realData } from '../support/files';
import { reach } from '../support/keyboard';
import { accessibilityFaults, dragOn, region } from '../support/screens';
import { UW_OBJECTS } from '../support/uw';

test.skip(!hasRealData());

const { pedestrian, cyclist, car } = UW_OBJECTS;
const objectRows = (page) => region(page, 'Objects').locator('tbody tr');

async function openFrame(launch) {
  const desk = await launch();
  await desk.goTo('Label');
  await expect(desk.page.getByRole('img', { name: 'Camera map' })).toBeVisible();
  return desk;
}

/** By the arrows, to within half a step. */
async function moveCursor(map, to) {
  const press = (key) => map.page().keyboard.press(key);
  const { xPx, yPx } = toScreen(JSON.parse(await map.getAttribute('data-geometry')), to);
  await press('ArrowLeft');
  const from = await map.locator('~ .cursor').evaluate(({ offsetLeft, offsetTop }) => [offsetLeft, offsetTop]);
  for (const [px, back, forth] of [
    [xPx - from[0], 'ArrowLeft', 'ArrowRight'],
    [yPx - from[1], 'ArrowUp', 'ArrowDown'],
  ])
    for (let step = 0; step < Math.round(Math.abs(px) / 10); step++) await press(px < 0 ? back : forth);
}

test('a real frame shows its objects in four views, and a label outlives the window', async ({ cli, launch }) => {
  cli.json('import', realData('uw-raw-adc'));
  const first = await openFrame(launch);
  for (const [title, rows, columns] of [
    ['Range-azimuth', 'm', '°'],
    ['Range-Doppler', 'm', 'm/s'],
    ['Top view', 'm', 'm'],
  ]) {
    const geometry = await first.page.getByRole('img', { name: `${title} map` }).getAttribute('data-geometry');
    expect(JSON.parse(geometry)).toMatchObject({ rows: { unit: rows }, columns: { unit: columns } });
  }
  expect(await objectRows(first.page).count()).toBeLessThanOrEqual(10);

  const selectedRange = async () =>
    parseFloat(/Range\s+([\d.]+)/.exec(await region(first.page, 'Selection').innerText())?.[1]);
  for (const [title, point, { rangeM }] of [
    ['Range-Doppler', { x: car.velocityMps, y: car.rangeM }, car],
    ['Top view', { x: -1.6, y: 2.7 }, cyclist],
    ['Camera', { x: 540, y: 560 }, car],
    ['Range-azimuth', { x: pedestrian.azimuthDeg, y: pedestrian.rangeM }, pedestrian],
  ]) {
    await first.clickMap(title, point);
    await expect.poll(async () => Math.abs((await selectedRange()) / rangeM - 1)).toBeLessThan(0.1);
  }
  await first.page.keyboard.press('3');
  const cropPixels = async (page) => {
    const planes = page.getByRole('group', { name: 'Crop', exact: true }).getByRole('img');
    await expect(planes).toHaveCount(2);
    return planes.evaluateAll((canvases) =>
      canvases.map((canvas) => [canvas.width, canvas.height, canvas.toDataURL()]),
    );
  };
  const crop = await cropPixels(first.page);
  expect(crop.map(([width, height]) => [width, height])).toEqual([
    [64, 64],
    [64, 64],
  ]);
  await first.quit();

  const { page } = await openFrame(launch);
  await objectRows(page).filter({ hasText: 'pedestrian' }).click();
  expect(await cropPixels(page)).toEqual(crop);
  expect(cli.json('label', 'list').labels).toMatchObject([{ class: 'pedestrian', frame: 0, origin: 'person' }]);
});

test('a box drawn on the photo finds its radar object, is edited in every view, and is undone', async ({
  cli,
  launch,
}) => {
  cli.json('import', realData('uw-raw-adc'));
  const { page } = await openFrame(launch);
  const labels = () => cli.json('label', 'list').labels;

  await dragOn(page, 'Camera', { x: 650, y: 50 }, { x: 800, y: 300 });
  await expect(page.getByText('No radar object matches that box')).toBeVisible();
  const [left, top, right, bottom] = car.box;
  await dragOn(page, 'Camera', { x: left, y: top }, { x: right, y: bottom });
  await page.keyboard.press('2');
  await page.keyboard.press('1');
  await expect.poll(labels).toMatchObject([{ class: 'car' }]);
  const [placed] = labels();
  expect(Math.abs(placed.velocityMps - car.velocityMps)).toBeLessThan(0.3);

  for (const [title, size] of [
    ['Range-azimuth', (label) => label.azimuthExtentDeg],
    ['Range-Doppler', (label) => label.velocityExtentMps],
    ['Top view', (label) => label.rangeExtentM],
    ['Camera', (label) => label.cameraBox.rightPx - label.cameraBox.leftPx],
  ]) {
    const before = size(labels()[0]);
    const { x, y } = await region(page, title).getByLabel('Resize from the bottom right').boundingBox();
    await page.mouse.move(x + 3, y + 3);
    await page.mouse.down();
    await page.mouse.move(x + 18, y + 13, { steps: 2 });
    await page.mouse.up();
    await expect.poll(() => size(labels()[0])).toBeGreaterThan(before);
  }
  for (let edit = 0; edit < 4; edit++) await page.keyboard.press('Control+z');
  await expect.poll(labels).toEqual([placed]);
  await page.keyboard.press('Delete');
  await expect(objectRows(page).filter({ hasText: 'car' })).toHaveCount(0);
  await page.keyboard.press('Control+z');
  await expect(objectRows(page).filter({ hasText: 'car' })).toHaveCount(1);
});

test('a click inside the selected box picks the object behind it', async ({ cli, launch }) => {
  cli.json('import', realData('uw-raw-adc'));
  const truck = '--class truck --range 14 --azimuth -5 --velocity 3 --range-extent 16 --azimuth-extent 60';
  cli.json('label', 'add', 1, '--frame', 0, ...truck.split(' '));
  const { page } = await openFrame(launch);
  await objectRows(page).filter({ hasText: 'truck' }).click();
  const behind = { x: car.azimuthDeg, y: car.rangeM };
  await dragOn(page, 'Range-azimuth', behind, behind);
  await page.keyboard.press('1');
  await expect.poll(() => cli.json('label', 'list').labels.map((label) => label.class)).toEqual(['truck', 'car']);
});

test("display settings are restored, the radar's speed is given, and the keys work afterwards", async ({
  cli,
  launch,
}) => {
  cli.json('import', realData('uw-raw-adc'));
  const { page } = await openFrame(launch);
  const press = (name) => page.getByRole('button', { name }).click();
  await press('Display');
  await page.getByLabel('Colour map').selectOption('inferno');
  await press('Restore defaults');
  await expect(page.getByLabel('Colour map')).toHaveValue('viridis');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  await expect(region(page, 'Selection')).toContainText('Not labelled yet');

  await press('Not moving');
  await page.getByLabel('A steady speed').fill('5.5');
  await page.keyboard.press('Enter');
  await press('Moving at 5.50 m/s');
  await press('Estimate it again');
  await expect(page.getByRole('button', { name: 'Not moving' })).toBeVisible();
});

test('the keyboard alone labels a place on a map, types its box, and draws one on the photo', async ({
  cli,
  launch,
}) => {
  cli.json('import', realData('uw-raw-adc'));
  const { page } = await openFrame(launch);
  const press = (key) => page.keyboard.press(key);
  const labels = () => cli.json('label', 'list').labels;
  const map = page.getByRole('img', { name: 'Range-Doppler map' });
  await reach(map, 'F6');
  await moveCursor(map, { x: car.velocityMps, y: car.rangeM });
  await press('Enter');
  await press('1');
  await expect.poll(labels).toMatchObject([{ class: 'car', rangeM: expect.closeTo(car.rangeM, 0) }]);
  expect(await accessibilityFaults(page)).toEqual([]);

  const [placed] = labels();
  await press('b');
  await page.getByLabel('Range size').fill('4.5');
  await press('Enter');
  await expect.poll(labels).toMatchObject([{ rangeM: placed.rangeM, rangeExtentM: 4.5 }]);
  await expect(map).toBeFocused();

  const photo = page.getByRole('img', { name: 'Camera map' });
  const [left, top, right, bottom] = pedestrian.box;
  await reach(photo, 'Shift+F6');
  for (const key of ['Space', 'ArrowUp', 'Escape']) await press(key);
  await expect(photo, 'Escape drops the box, not the focus').toBeFocused();
  await moveCursor(photo, { x: left, y: top });
  await press('Space');
  await moveCursor(photo, { x: right, y: bottom });
  await press('Space');
  await press('3');
  await expect.poll(labels).toHaveLength(2);
  const { rangeM, cameraBox } = labels().find((label) => label.class === 'pedestrian');
  expect(rangeM).toBeCloseTo(pedestrian.rangeM, 0);
  expect(Math.abs(cameraBox.leftPx - left) + Math.abs(cameraBox.bottomPx - bottom)).toBeLessThan(40);

  const drawnBox = () => labels().find((label) => label.class === 'pedestrian').cameraBox;
  await page.keyboard.down('Control');
  for (const key of ['Shift', 'ArrowRight', 'ArrowRight']) await page.keyboard.down(key);
  for (const key of ['ArrowRight', 'Shift', 'Control']) await page.keyboard.up(key);
  await expect.poll(() => drawnBox().rightPx).toBeGreaterThan(cameraBox.rightPx + 4);
  expect(drawnBox().leftPx).toBeCloseTo(cameraBox.leftPx, 0);
  await press('Control+z');
  await expect.poll(drawnBox, 'the whole drag is one step').toEqual(cameraBox);
});

test('a class is added, renamed and used', async ({ cli, launch }) => {
  cli.json('import', realData('uw-raw-adc'));
  const { page, clickMap } = await openFrame(launch);
  await page.getByRole('button', { name: 'Edit classes' }).click();
  await page.getByLabel('New class').fill('bike');
  await page.keyboard.press('Enter');
  await page.getByLabel('Name of bike').fill('cyclist');
  await page.getByRole('button', { name: 'Done' }).click();
  await clickMap('Range-azimuth', { x: cyclist.azimuthDeg, y: cyclist.rangeM });
  await expect(region(page, 'Classes')).toContainText('cyclist');
  await page.keyboard.press('5');
  await expect.poll(() => cli.json('label', 'list').labels).toMatchObject([{ class: 'cyclist', classId: 4 }]);
});
