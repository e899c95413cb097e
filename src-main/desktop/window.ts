import { BrowserWindow, nativeTheme } from 'electron';
import { join } from 'node:path';

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1500,
    height: 920,
    minWidth: 1000,
    minHeight: 620,
    title: 'RadarDesk',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14171c' : '#f3f4f6',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/bridge.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The spelling checker would download dictionaries.
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  return window;
}

export function loadPage(window: BrowserWindow): Promise<void> {
  return window.loadFile(join(import.meta.dirname, '../renderer/index.html'));
}
