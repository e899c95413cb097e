import type { PathQuestion } from '@main/protocol/bridge';
import { app, dialog, type BrowserWindow } from 'electron';
import { basename, dirname, join } from 'node:path';
import { grantPath } from './granted-paths';
import { recall, remember } from './memory';

export async function choosePath(window: BrowserWindow, question: PathQuestion): Promise<string | undefined> {
  const path = await askForPath(window, question);
  if (!path) return undefined;
  grantPath(path);
  return path;
}

/** Empty if the user cancels. */
export async function askForPath(window: BrowserWindow, question: PathQuestion): Promise<string> {
  // Left to itself, Electron starts every dialog in Downloads.
  const path = await showDialog(window, question, recall().lastFolder ?? app.getPath('home'));
  if (path) remember({ lastFolder: dirname(path) });
  return path;
}

async function showDialog(
  window: BrowserWindow,
  { kind, title, suggestedName = '' }: PathQuestion,
  folder: string,
): Promise<string> {
  if (kind === 'save') {
    const options = {
      title,
      defaultPath: join(folder, basename(suggestedName)),
      properties: ['showOverwriteConfirmation' as const],
    };
    return (await dialog.showSaveDialog(window, options)).filePath;
  }
  const properties = [kind === 'file' ? ('openFile' as const) : ('openDirectory' as const)];
  return (await dialog.showOpenDialog(window, { title, defaultPath: folder, properties })).filePaths[0] ?? '';
}
