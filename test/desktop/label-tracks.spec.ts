import { existsSync, readFileSync } from 'node:fs';
import { least } from 'd3-array';
import { expect, test } from '../support/desktop';
import { hasRealData, realData } from '../support/files';
import { movingPoints, placeAt, SMALL_RADAR } from '../support/moving-points';
import { writeFrames } from '../support/recordings';
import { region } from '../support/screens';

test("a track is followed, played, confirmed, split, merged and ended with CVAT's keys", async ({
  folder,
  cli,
  launch,
}) => {
  const walker = { rightM: 2, forwardM: 8, rightMps: 0, forwardMps: 1.5 };
  cli.json('import', await writeFrames(folder, SMALL_RADAR, movingPoints([walker], { frameCount: 21 }).frames));
  const { page, goTo, clickMap } = await launch();
  const [track, selection] = [region(page, 'Track'), region(page, 'Selection')];
  const press = (key) => page.keyboard.press(key);
  async function go(key, frame) {
    await press(key);
    const shownM = async () => Number(/Range\s+([\d.]+)/.exec(await selection.innerText())?.[1]);
    await expect.poll(shownM).toBeCloseTo(placeAt(walker, frame / 10).rangeM, 1);
  }
  await goTo('Label');
  await expect(region(page, 'Top view')).toBeVisible();
  await expect(region(page, 'Camera'), 'an empty pane gives way').toBeHidden();
  // A hover is one movement, which may come before the map knows its size.
  await expect(async () => {
    await page.getByRole('img', { name: 'Top view map' }).hover();
    await expect(region(page, 'Range-azimuth').locator('polyline[points*=","]')).toHaveCount(2, { timeout: 500 });
  }).toPass({ timeout: 30_000 });
  await clickMap('Top view', { x: 2, y: 8 });
  await press('3');
  await press('t');
  await expect(track).toContainText('21 labels, 20 unconfirmed');
  await expect(page.getByRole('img', { name: 'Micro-Doppler map' })).toBeVisible();
  await go('Space', 20);

  await go('c', 10);
  await press('Shift+Enter');
  await expect(track).toContainText('10 unconfirmed');
  await press('Alt+m');
  await expect(track).toContainText('frames 10 to 20');
  await press('2');
  await press('m');
  await expect(region(page, 'Merging')).toBeVisible();
  await page.getByRole('group', { name: 'Tracks' }).locator('rect', { hasText: 'frames 0 to 9' }).click();
  await expect(track).toContainText('frames 0 to 9');
  await press('m');
  await expect(track).toContainText('frames 0 to 20');
  await go('End', 20);
  await press('o');
  await expect(track).toContainText('frames 0 to 19');
  await expect(page.getByText('Deleted 1 label.')).toBeVisible();
  await expect(selection).toContainText('A class key changes its whole track');
  await press('Enter');
  await expect(track).toContainText('20 labels, all confirmed');
  expect(new Set(cli.json('label', 'list').labels.map((label) => label.class))).toEqual(new Set(['motorcycle']));
  await press('Shift+Delete');
  await expect(track).toBeHidden();
  await press('Control+z');
  await expect(track).toContainText('20 labels');
  await expect(page.getByText('Undone: delete a track')).toBeVisible();
  await press('Escape');
  await expect(track).toBeHidden();

  await page.getByRole('tab', { name: 'Gallery' }).click();
  await expect(selection).toContainText('1 of 20 crops');
  await press('t');
  await expect(selection).toContainText('20 of 20 crops');
});

test('RADIATE plays with its camera in step, and its labels on their vehicles', async ({ cli, launch }) => {
  test.skip(!hasRealData());
  const sequence = (...parts) => realData('radiate', 'tiny_foggy', ...parts);
  const timesOf = (file) =>
    [...readFileSync(sequence(file), 'utf8').matchAll(/Frame: (\d+) Time: ([\d.]+)/g)].map(([, name, timeS]) => ({
      name,
      timeS,
    }));
  cli.json('import', sequence());
  const { page, goTo, clickMap } = await launch();
  await goTo('Label');
  await page.evaluate(() => {
    const { drawImage } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.drawImage = function (image, ...place) {
      if (image instanceof ImageBitmap) window.pictureOnShow = image;
      drawImage.call(this, image, ...place);
    };
  });
  async function showsPictureOf(frame) {
    // A scan is stamped one turn of the antenna after the scene that it shows.
    const timeS = timesOf('Navtech_Polar.txt')[frame].timeS - 0.25;
    const { name } = least(
      timesOf('zed_left.txt').filter(({ name }) => existsSync(sequence('zed_left', `${name}.png`))),
      (shot) => Math.abs(shot.timeS - timeS),
    );
    return page.evaluate(
      async (png) => {
        const pixelsOf = (bitmap) => {
          const painter = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
          painter.drawImage(bitmap, 0, 0);
          return painter.getImageData(0, 200, bitmap.width, 1).data.join();
        };
        const expected = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
        return window.pictureOnShow?.width > 0 && pixelsOf(window.pictureOnShow) === pixelsOf(expected);
      },
      readFileSync(sequence('zed_left', `${name}.png`), 'base64'),
    );
  }

  await page.getByRole('button', { name: 'Play or pause' }).click();
  await expect.poll(() => showsPictureOf(17)).toBe(true);
  // Model-labelled: the oncoming car's windscreen, and the point between the bus's headlights.
  for (const [frame, point, name] of [
    [11, { x: 425, y: 218 }, 'car'],
    [13, { x: 387, y: 204 }, 'bus'],
  ]) {
    await page.getByRole('slider', { name: 'Frame' }).fill(String(frame));
    await expect.poll(() => showsPictureOf(frame)).toBe(true);
    await clickMap('Camera', point);
    await expect(region(page, 'Objects').getByRole('row', { selected: true })).toContainText(name);
  }
});
