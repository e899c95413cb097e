import { range } from 'd3-array';
import { mkdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliOn } from '../support/cli';
import { expect, test } from '../support/desktop';
import { TINY_RADAR, tinyFrames } from '../support/importing';
import { writeFrames } from '../support/recordings';
import { region } from '../support/screens';

const RECORDINGS = 200;
const SLOW = { timeout: 120_000 };
/** Ten of the recordings have this in their names. */
const CHOSEN = 'drive-12';

async function writeDrives(folder) {
  mkdirSync(folder);
  for (const number of range(RECORDINGS)) {
    const path = join(folder, `drive-${String(number).padStart(3, '0')}`);
    renameSync(await writeFrames(folder, TINY_RADAR, tinyFrames(2, 2 * number)), path);
    // The chosen ones come with a second label, which the reviewer will find to be wrong.
    if (path.includes(CHOSEN))
      writeFileSync(join(path, 'labels.csv'), 'frame,class,range_m,azimuth_deg\n1,pedestrian,14,-30\n');
  }
  return folder;
}

const button = (within, name) => within.getByRole('button', { name, exact: true });

async function sign({ page, chooseMenu }, name) {
  await chooseMenu('Library', 'Your name…');
  await page.getByRole('dialog').getByLabel('Name').fill(name);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
}

async function handOverAllShown({ page, answerDialogs }, path) {
  await page.getByRole('listbox', { name: 'Recordings' }).getByRole('option').first().click();
  await page.keyboard.press('Control+a');
  await answerDialogs(path);
  await page.getByRole('button', { name: 'Hand over' }).click();
  await expect(page.getByText('Saved the work on 10 recordings')).toBeVisible(SLOW);
}

async function merge({ page, answerDialogs, chooseMenu }, path, totals) {
  await answerDialogs(path);
  await chooseMenu('Library', "Merge a colleague's work…");
  await expect(page.getByRole('row', { name: `All ${totals}`, exact: true })).toBeVisible(SLOW);
  await button(page, 'Merge').click();
  await expect(page.getByText('Merged:')).toBeVisible(SLOW);
}

async function openInLabel({ page, goTo }, name) {
  await goTo('Label');
  await page.getByRole('combobox', { name: 'Recording' }).fill(name);
  await page.getByRole('option', { name }).click();
}

test('200 recordings: a selection is labelled, handed over, corrected and merged back', async ({
  launch,
  cli,
  folder,
}) => {
  test.slow();
  const drives = await writeDrives(join(folder, 'drives'));
  const [sent, returned, theirFolder] = ['sent.handover', 'returned.handover', 'reviewer'].map((name) =>
    join(folder, name),
  );
  const labeller = await launch();
  const { page } = labeller;
  await labeller.resize(1280, 720);
  await sign(labeller, 'Labeller');
  await labeller.drop(drives);
  await button(page, `Import ${RECORDINGS} recordings`).click(SLOW);
  await expect(page.getByText(`${RECORDINGS} recordings`, { exact: true })).toBeVisible(SLOW);

  const rows = page.getByRole('listbox', { name: 'Recordings' }).getByRole('option');
  await page.getByLabel('Sort by name').click();
  await page.getByLabel('Search', { exact: true }).fill(CHOSEN);
  await expect(rows.first()).toContainText('drive-120');
  await rows.first().click();
  await page.keyboard.press('Shift+End');
  await expect(page.getByText('10 recordings selected')).toBeVisible();
  await region(page, 'Work').getByLabel('Status').selectOption('In review');
  await region(page, 'Work').getByLabel('Assignee').pressSequentially('Reviewer\n');
  await region(page, 'Work').getByLabel('Folder').pressSequentially('March/rain\n');
  await page.getByLabel('Add a tag').pressSequentially('wet\n');
  await expect(rows.first()).toContainText(/wet.*March\/rain.*In review.*Reviewer/);
  const place = ['frame=0', 'class=car', 'range=8', 'azimuth=10', 'snap'];
  expect(cli.json('batch', 'label add', '--tag', 'wet', '--set', ...place)).toMatchObject({ done: 10, failed: 0 });
  await expect(rows.first()).toContainText('2 labels in 2 frames');

  await page.getByRole('button', { name: 'Run a job' }).click();
  await page.getByRole('combobox', { name: 'Job' }).selectOption('Export the labels');
  await labeller.answerDialogs(join(folder, 'tables'));
  await button(page, 'Run').click();
  await expect(page.getByRole('table', { name: 'Summary' }).getByRole('row', { name: 'All 20' })).toBeVisible(SLOW);
  await button(page, 'Done').click();
  await handOverAllShown(labeller, sent);
  expect(statSync(sent).size).toBeLessThan(10_000);

  const theirCli = cliOn(join(theirFolder, 'library'));
  theirCli.json('import', drives);
  const reviewer = await launch({ home: theirFolder });
  await reviewer.resize(1280, 720);
  await sign(reviewer, 'Reviewer');
  await merge(reviewer, sent, '10 0 0 0 20 0');
  await openInLabel(reviewer, 'drive-123');
  await region(reviewer.page, 'Objects').getByText('car').click();
  await expect(region(reviewer.page, 'Selection')).toContainText('Made by Labeller');
  await region(reviewer.page, 'Classes').getByRole('button', { name: 'truck' }).click();
  await expect(region(reviewer.page, 'Selection')).toContainText('Changed by Reviewer');
  await reviewer.page.keyboard.press('Shift+C');
  await expect(reviewer.page.getByLabel('Frame complete')).toBeChecked();
  await reviewer.page.getByLabel('Add a comment').pressSequentially('Too long for a car.\n');
  await expect(region(reviewer.page, 'Comments')).toContainText('Too long for a car.');
  await button(reviewer.page, 'Edit classes').click();
  await button(reviewer.page, 'Merge or delete pedestrian').click();
  await reviewer.page.getByLabel('Its 10 labels').selectOption('Are deleted');
  await button(reviewer.page, 'Delete').click();
  await button(reviewer.page, 'Done').click();
  await reviewer.goTo('Library');
  await reviewer.page.getByLabel('Filter by assignee').selectOption('Reviewer');
  await expect(reviewer.page.getByText('10 recordings', { exact: true })).toBeVisible();
  theirCli.json('recording', 'set', '--tag', 'wet', '--status', 'done');
  await handOverAllShown(reviewer, returned);
  await reviewer.quit();

  // Meanwhile the labeller has had another idea about the same car.
  const labelsOf = ({ json }) =>
    json('label', 'list').labels.map((label) => ({ ...label, id: 0, label: 0, cropId: 0 }));
  cli.json('label', 'relabel', cli.json('label', 'list', 'drive-123').labels[0].id, '--class', 'motorcycle');
  await merge(labeller, returned, '0 0 10 0 12 1');
  await expect(region(page, 'Mine')).toContainText(/Labeller.*motorcycle/);
  await expect(region(page, 'Theirs')).toContainText(/Reviewer.*truck/);
  await expect(region(page, 'Theirs').getByRole('img', { name: 'Range and azimuth map' })).toBeVisible();
  await button(page, 'Take theirs').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  expect(labelsOf(cli)).toHaveLength(10);
  expect(labelsOf(cli)).toEqual(labelsOf(theirCli));
  await rows.filter({ hasText: 'drive-123' }).click();
  await expect(rows.filter({ hasText: 'drive-123' })).toContainText(/Done.*1 frame complete/);
  await expect(region(page, 'Comments')).toContainText(/Reviewer.*Too long for a car/);
  expect(cli.json('library', 'merge', returned)).toMatchObject({
    added: 0,
    changed: 0,
    deleted: 0,
    other: 0,
    disagreements: [],
  });
  await button(page, 'Undo').click();
  await expect(button(page, 'Conflicts…')).toBeVisible();
  await button(page, 'Undo').click();
  await expect(rows.first()).toContainText(/In review.*2 labels in 2 frames/);
});
