import { ensureBuild } from './build.js';
import { ensureElectron } from './electron.js';
import { installed, projectRoot } from './folders.js';
import { isRoot } from './shell.js';
import { whenChanged } from './stamp.js';
import { ensureDesktopLibraries, ensureVirtualDisplay } from './system-packages.js';

/** @typedef {import('./shell.js').Command} Command */

export const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

export function readyElectron() {
  const electron = ensureElectron();
  whenChanged(installed('.radardesk/libraries'), electron, () => ensureDesktopLibraries(electron));
  return electron;
}

/** better-sqlite3 crashes a Node without Node-API 10, so older hosts borrow Electron's Node. @param {string[]} args @returns {Command} */
export function modernNode(args) {
  if (Number(process.versions.napi) >= 10) return { file: process.execPath, args };
  return { file: readyElectron(), args, env: { ELECTRON_RUN_AS_NODE: '1' } };
}

/** @param {string[]} args @returns {Command} */
export function desktopApp(args) {
  // Chromium refuses to start as root with its operating-system sandbox on.
  const flags = isRoot ? ['--no-sandbox'] : [];
  return { file: readyElectron(), args: [projectRoot, ...flags, ...args], env: { ELECTRON_RUN_AS_NODE: undefined } };
}

/** @param {Command} command @returns {Command} */
export function withDisplay(command) {
  if (hasDisplay) return command;
  ensureVirtualDisplay();
  const args = ['-a', '-s', '-screen 0 1920x1200x24', command.file, ...command.args];
  return { ...command, file: 'xvfb-run', args };
}

/** @param {string} project @param {string[]} args @returns {Command} */
export function playwright(project, args) {
  ensureBuild();
  const command = [installed('@playwright/test/cli.js'), 'test', `--project=${project}`, ...args];
  return withDisplay({ file: process.execPath, args: command, env: { RADARDESK_ELECTRON: readyElectron() } });
}
