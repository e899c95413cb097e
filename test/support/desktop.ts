import { toScreen } from '@main/plot/geometry';
import { _electron, test as base, expect } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cliOn, packagedApp } from './cli';
import { scratchFolder } from './files';

const PROJECT_ROOT = join(import.meta.dirname, '..', '..');

/** Native dialogs cannot be driven. Paths are given in turn and the last one repeats; a message gets its first button. */
function stubDialogs({ dialog }, paths) {
  const next = () => (paths.length > 1 ? paths.shift() : paths[0]);
  dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [next()] });
  dialog.showSaveDialog = async () => ({ canceled: false, filePath: next() });
  dialog.showMessageBox = async (_window, { message, detail }) => {
    (globalThis.messages ??= []).push(`${message} ${detail}`);
    // Nobody answers within the same turn, and Electron crashes if a page is loaded while it reports the last one's end.
    await new Promise(setImmediate);
    return { response: 0 };
  };
}

function stubbedFromStart(folder, answers) {
  const path = join(folder, 'dialogs.cjs');
  writeFileSync(path, `(${stubDialogs})(require('electron'), ${JSON.stringify(answers)})`);
  return ['--require', path];
}

/**
 * The real app on the library in `folder`, with what a user does to it from outside the page. `answers` are for
 * dialogs that come before the page does.
 */
export async function launchApp(folder, onError, { library = true, flags = [], answers } = {}) {
  const app = await _electron.launch({
    executablePath: packagedApp ?? process.env.RADARDESK_ELECTRON,
    cwd: folder,
    args: [
      ...(answers ? stubbedFromStart(folder, answers) : []),
      ...(packagedApp ? [] : [PROJECT_ROOT]),
      `--user-data-dir=${join(folder, 'profile')}`,
      ...(library ? ['--library', join(folder, 'library')] : []),
      ...flags,
    ],
    colorScheme: 'dark',
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  const page = await app.firstWindow();
  page.on('pageerror', onError);
  page.on('console', (message) => message.type() === 'error' && onError(message.text()));
  await page.getByRole('navigation').waitFor();

  return {
    app,
    page,
    goTo: (workspace) => page.getByRole('navigation').getByRole('button', { name: workspace }).click(),

    answerDialogs: (...paths) => app.evaluate(stubDialogs, paths),
    /** What message boxes have said since `answerDialogs` was first called. */
    messages: () => app.evaluate(() => globalThis.messages ?? []),

    /** Waits for the entry, since the menu follows the page. */
    chooseMenu: (...labels) =>
      expect(() =>
        app.evaluate(({ Menu }, way) => {
          const top = { submenu: Menu.getApplicationMenu() };
          way.reduce(({ submenu }, wanted) => submenu.items.find(({ label }) => label === wanted), top).click();
        }, labels),
      ).toPass({ timeout: 30_000 }),

    /** Drops a file or folder as the operating system does. */
    async drop(path) {
      const session = await page.context().newCDPSession(page);
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop']) {
        await session.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
      }
    },

    /** Clicks a heat map at physical coordinates: x on its column axis, y on its row axis. */
    async clickMap(title, point) {
      const map = page.getByRole('img', { name: `${title} map`, exact: true });
      await expect(map, 'the map knows its size').toHaveAttribute('width', /^[1-9]/);
      const { xPx, yPx } = toScreen(JSON.parse(await map.getAttribute('data-geometry')), point);
      await map.click({ position: { x: xPx, y: yPx } });
    },

    resize: (width, height) =>
      app.evaluate(
        ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
        [width, height],
      ),

    async quit() {
      await app.evaluate(({ dialog }) => void (dialog.showMessageBox = async () => ({ response: 0 })));
      await app.close();
    },
  };
}

/** `folder` is scratch space; `cli` and every `launch()` share the library in it, unless that is given another `home`. Any error in the page fails the test. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern.
  async folder({}, use) {
    let remove;
    await use(scratchFolder((cleanUp) => (remove = cleanUp)));
    remove();
  },
  cli: ({ folder }, use) => use(cliOn(join(folder, 'library'))),
  async launch({ folder }, use) {
    const [desks, errors] = [[], []];
    await use(async ({ home = folder, ...options } = {}) => {
      desks.push(await launchApp(home, (error) => errors.push(String(error)), options));
      return desks.at(-1);
    });
    for (const desk of desks) if (!desk.page.isClosed()) await desk.quit();
    expect(errors).toEqual([]);
  },
});

export { expect };
