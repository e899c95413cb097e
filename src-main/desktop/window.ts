import { resourcePath } from '@main/library/resources';
import { BrowserWindow, dialog, Menu, nativeTheme, screen, type Rectangle } from 'electron';
import { join } from 'node:path';
import { PAGE_URL } from './confinement';
import { log } from './log';
import { recall, remember } from './memory';

const FIRST_SIZE = { width: 1500, height: 920 };

export function createWindow(): BrowserWindow {
  const { bounds, isMaximised } = recall();
  const window = new BrowserWindow({
    ...placeOnScreen(bounds),
    minWidth: 1000,
    minHeight: 620,
    title: 'RadarDesk',
    icon: resourcePath('icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14171c' : '#f3f4f6',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/bridge.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (isMaximised) window.maximize();
  window.on('close', () => remember({ bounds: window.getNormalBounds(), isMaximised: window.isMaximized() }));
  // The title names the library.
  window.on('page-title-updated', (event) => event.preventDefault());
  offerTextMenu(window);
  watchPage(window);
  return window;
}

export function loadPage(window: BrowserWindow): Promise<void> {
  return window.loadURL(PAGE_URL);
}

/** The screen that it was on may be gone, or smaller. */
function placeOnScreen(bounds: Rectangle | undefined): Rectangle {
  const { workArea } = bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay();
  const width = Math.min((bounds ?? FIRST_SIZE).width, workArea.width);
  const height = Math.min((bounds ?? FIRST_SIZE).height, workArea.height);
  const fit = (wanted: number | undefined, start: number, room: number): number =>
    wanted === undefined ? start + Math.round(room / 2) : Math.max(start, Math.min(wanted, start + room));
  return {
    x: fit(bounds?.x, workArea.x, workArea.width - width),
    y: fit(bounds?.y, workArea.y, workArea.height - height),
    width,
    height,
  };
}

function offerTextMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
    const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
    if (isEditable || selectionText) Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup({ window });
  });
}

function watchPage(window: BrowserWindow): void {
  const { webContents } = window;
  webContents.on(
    'console-message',
    ({ level, message }) => level === 'error' && log(`Fault in the window: ${message}`),
  );
  webContents.on('render-process-gone', async (_event, { reason, exitCode }) => {
    log(`The window's process ended: ${reason}, status ${exitCode}`);
    if (reason === 'clean-exit' || window.isDestroyed()) return;
    await dialog.showMessageBox(window, {
      type: 'error',
      message: 'The window stopped unexpectedly.',
      detail: 'Your edits are saved, and jobs go on.',
      buttons: ['Reopen'],
    });
    await loadPage(window);
  });
}
