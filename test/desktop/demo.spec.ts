import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/desktop';
import { accessibilityFaults, clippedControls, visitEveryScreen } from '../support/screens';

test('the demo runs every main job, and each screen shows its results accessibly at 1280 x 720', async ({
  cli,
  launch,
}) => {
  test.slow();
  const demo = cli.json('demo', '--steps', 5);
  expect(demo.labels).toBeGreaterThan(300);
  expect(demo.generatedCrops).toBe(400);
  expect(demo.runs.map(({ recording, detector }) => `${recording} ${detector}`)).toEqual([
    'street ca-cfar',
    'pulsed rd-transformer',
    'pulsed ca-cfar',
  ]);
  for (const { targets, missed } of demo.runs) expect(targets).toBeGreaterThan(missed);

  expect(demo.files).toEqual(expect.arrayContaining(['crops.npz', 'pulsed-rd-transformer.html', 'street-ca-cfar.csv']));
  const pictures = demo.files.filter((name) => name.endsWith('.png'));
  expect(pictures).toHaveLength(5);
  for (const name of pictures) expect(readFileSync(join(demo.results, name)).toString('latin1', 1, 4)).toBe('PNG');

  const desk = await launch();
  await desk.resize(1280, 720);
  const visited = [];
  await visitEveryScreen(desk, async (screen) => {
    await desk.page.emulateMedia({ colorScheme: visited.push(screen) % 2 ? 'light' : 'dark' });
    expect.soft([...(await accessibilityFaults(desk.page)), ...(await clippedControls(desk.page))], screen).toEqual([]);
  });
  expect(visited).toEqual(expect.arrayContaining(['Library', 'Label Frames', 'Augment Training', 'Review Queue']));
});
