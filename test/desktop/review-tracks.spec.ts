import { SAMPLE_SCENE, simulatePulsed } from '@main/simulate/pulsed/scene';
import { range } from 'd3-array';
import { expect, test } from '../support/desktop';
import { writeFrames } from '../support/recordings';
import { accessibilityFaults, region } from '../support/screens';

test("the sample's pulsed scene is fully and rightly reviewed with a key for each track and group", async ({
  launch,
  cli,
  folder,
}) => {
  const { frame, truth } = simulatePulsed();
  const { radar, frameCount, framePeriodS } = SAMPLE_SCENE;
  // Its truth would settle every status by itself.
  const path = await writeFrames(folder, radar, range(frameCount).map(frame), { framePeriodS });
  // Looser than usual, so that some false alarms are left beside the tracks.
  const { run } = cli.json('detect', cli.json('import', path).recording, '--pfa', 1e-3);
  const { page, goTo } = await launch();
  await goTo('Review');
  const rows = page.getByRole('listbox', { name: 'Tracks and groups' }).getByRole('option');
  const [tracks, groups] = [rows.filter({ hasText: /^Track/ }), rows.filter({ hasText: 'in no track' })];
  await expect(tracks).toHaveCount(5);
  await expect(groups.first()).toBeVisible();
  await expect(page.getByRole('region', { name: /^Along track/ })).toContainText('mean of');
  expect(await accessibilityFaults(page)).toEqual([]);

  const keys = [...'ttttt', ...'x'.repeat(await groups.count())];
  expect(keys.length).toBeLessThanOrEqual(10);
  for (const key of keys) await page.keyboard.press(key);
  await expect(page.getByText('All are judged.')).toBeVisible();
  await expect(region(page, 'Least certain of the group')).toBeVisible();

  const { detections } = cli.json('run', 'queue', run, '--limit', 5000);
  const isTrue = (found) =>
    truth(found.frame).some(
      ({ rangeM, velocityMps }) =>
        Math.abs(rangeM - found.rangeM) < 150 && Math.abs(velocityMps - found.velocityMps) < 150,
    );
  expect(detections.length).toBeGreaterThan(450);
  expect(detections.map(({ status }) => status)).toEqual(
    detections.map((found) => (isTrue(found) ? 'target' : 'false-alarm')),
  );

  await page.keyboard.press('Control+z');
  await expect(page.getByText(/^1 of \d+ rows left/)).toBeVisible();
});
