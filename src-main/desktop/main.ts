// Entry of the desktop app.
import { defaultLibraryFolder } from '@main/library/default-folder';
import { app, dialog } from 'electron';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startBackend } from './backend';
import { eventSender, openGate } from './gate';
import { stopJobsBeforeClosing } from './closing';
import { createWindow, loadPage } from './window';

async function start(): Promise<void> {
  const { library } = parseArgs({ args: process.argv, options: { library: { type: 'string' } }, strict: false }).values;
  const window = createWindow();
  const backend = await startBackend(resolve(String(library ?? defaultLibraryFolder())), eventSender(window));
  openGate(window, backend);
  stopJobsBeforeClosing(window, backend.jobs);
  await loadPage(window);
}

app.on('window-all-closed', () => app.quit());
app
  .whenReady()
  .then(start)
  .catch((error: Error) => {
    dialog.showErrorBox('RadarDesk cannot start', error.message);
    app.exit(1);
  });
