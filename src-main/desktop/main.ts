// Entry of the desktop app.
import { defaultLibraryFolder } from '@main/library/default-folder';
import { app, dialog } from 'electron';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { startBackend } from './backend';
import { eventSender, openGate } from './gate';
import { stopJobsBeforeClosing } from './closing';
import { createWindow, loadPage } from './window';

// Frames are megabytes of short-lived arrays. Left to size its own small heap, V8 answers them with a full collection
// every few frames, which takes a quarter of the time.
const ROOMY_HEAP_FLAG = '--initial-old-space-size=512';

async function start(): Promise<void> {
  const { library } = parseArgs({ args: process.argv, options: { library: { type: 'string' } }, strict: false }).values;
  const window = createWindow();
  const backend = await startBackend(resolve(String(library ?? defaultLibraryFolder())), eventSender(window));
  openGate(window, backend);
  stopJobsBeforeClosing(window, backend.jobs);
  await loadPage(window);
}

setFlagsFromString(ROOMY_HEAP_FLAG); // For the query thread.
app.commandLine.appendSwitch('js-flags', ROOMY_HEAP_FLAG); // For the page.
app.on('window-all-closed', () => app.quit());
app
  .whenReady()
  .then(start)
  .catch((error: Error) => {
    dialog.showErrorBox('RadarDesk cannot start', error.message);
    app.exit(1);
  });
