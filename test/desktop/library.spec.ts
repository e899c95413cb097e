import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliOn } from '../support/cli';
import { expect, test } from '../support/desktop';
import { framesOf, radar } from '../support/importing';
import { writeFrames } from '../support/recordings';

const PLACE = ['--range', 8, '--azimuth', 10, '--velocity', 2];

test('merge, back up, restore and return through the Library menu', async ({ launch, cli, folder }) => {
  const path = await writeFrames(folder, radar, framesOf(3));
  const colleague = cliOn(join(folder, 'colleague'));
  for (const { json } of [cli, colleague]) json('import', path, '--name', 'Drive');
  cli.json('label', 'add', 1, '--frame', 0, '--class', 'car', ...PLACE);
  for (const frame of [0, 1]) colleague.json('label', 'add', 1, '--frame', frame, '--class', 'truck', ...PLACE);
  const { page, app, answerDialogs, chooseMenu, messages } = await launch();
  const title = () => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle());

  await answerDialogs(join(folder, 'colleague', 'library.sqlite'));
  await chooseMenu('Library', "Merge a colleague's work…");
  await expect(page.getByRole('row', { name: 'Drive 1 0 0 0 0 1' })).toBeVisible();
  await page.getByRole('button', { name: 'Merge', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText(/Drive, frame 0.*car.*truck/s);
  await page.getByRole('button', { name: 'Later' }).click();
  await expect(page.getByText('1 label added')).toBeVisible();

  await answerDialogs(join(folder, 'backup'));
  await chooseMenu('Library', 'Back up…');
  await expect(page.getByText('Backed up to')).toBeVisible();
  await chooseMenu('Library', 'Open a library…');
  await expect.poll(messages).toEqual([expect.stringContaining('this is a backup')]);

  // The command line writes while the window is open.
  cli.json('recording', 'rename', 1, 'Renamed outside');
  await expect(page.getByText('Renamed outside').first()).toBeVisible();

  await answerDialogs(join(folder, 'backup'), join(folder, 'restored'));
  await chooseMenu('Library', 'Restore a backup…');
  await expect.poll(title).toBe('restored – RadarDesk');
  await expect(page.getByText('Drive', { exact: true }).first()).toBeVisible();
  expect(cliOn(join(folder, 'restored')).json('label', 'list').labels).toHaveLength(2);

  await chooseMenu('Library', 'Open recent', join(folder, 'library'));
  await expect(page.getByText('Renamed outside').first()).toBeVisible();
});

test('the app returns to its place and its library, offers ways out if that is gone, and logs', async ({
  launch,
  folder,
}) => {
  const first = await launch();
  const bounds = { x: 40, y: 30, width: 1100, height: 700 };
  await first.app.evaluate(({ BrowserWindow }, wanted) => BrowserWindow.getAllWindows()[0].setBounds(wanted), bounds);
  const [project, newer] = [join(folder, 'project'), join(folder, 'newer')];
  await first.answerDialogs(project);
  await first.chooseMenu('Library', 'New library…');
  const shown = ({ page }) => page.evaluate(() => window.radardesk.request('call', 'library show', {}));
  await expect(async () => expect((await shown(first)).value.path).toBe(project)).toPass();

  mkdirSync(newer);
  await first.quit();
  const database = readFileSync(join(project, 'library.sqlite'));
  database.writeUInt32BE(999, 60);
  writeFileSync(join(newer, 'library.sqlite'), database);

  const second = await launch({ library: false });
  expect((await shown(second)).value.path).toBe(project);
  expect(await second.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())).toEqual(
    bounds,
  );
  await second.answerDialogs(newer);
  await second.chooseMenu('Library', 'Open a library…');
  await expect.poll(second.messages).toEqual([expect.stringContaining('newer RadarDesk')]);
  expect(readFileSync(join(newer, 'library.sqlite')).equals(database)).toBe(true);

  await second.app.evaluate(({ shell }) => void (shell.showItemInFolder = (path) => (globalThis.shownPath = path)));
  await second.chooseMenu('Help', 'Show the log for a bug report');
  const logPath = await second.app.evaluate(() => globalThis.shownPath);
  expect(readFileSync(logPath, 'utf8')).toMatch(/RadarDesk \d.*Opened the library.*newer RadarDesk/s);
  await second.quit();

  renameSync(project, `${project} moved`);
  const third = await launch({ library: false, answers: [`${project} moved`] });
  expect(await third.messages()).toEqual([expect.stringContaining('Connect its drive')]);
  expect((await shown(third)).value.name).toBe('project moved');

  // A window whose process dies comes back.
  const reloaded = ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    return new Promise((done) => webContents.once('did-finish-load', () => done(webContents.getURL())));
  };
  expect(await third.app.evaluate(reloaded)).toBe('radardesk://app/index.html');
  expect((await third.messages()).at(-1)).toContain('Your edits are saved');
});
