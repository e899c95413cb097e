import { spawnSync } from 'node:child_process';
import { isOnPath, isRoot, runStep, say, SetupError } from './shell.js';

const DESKTOP_PACKAGES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libxss1', 'libxtst6', 'fonts-dejavu-core'];

/** Electron links to the desktop libraries even when it only runs as Node. @param {string} electron */
export function ensureDesktopLibraries(electron) {
  if (process.platform !== 'linux') return;
  const linked = spawnSync('ldd', [electron], { encoding: 'utf8' });
  if (linked.stdout?.includes('not found')) install(DESKTOP_PACKAGES, 'the desktop libraries that Electron needs');
}

export function ensureVirtualDisplay() {
  if (!isOnPath('xvfb-run') || !isOnPath('xauth')) install(['xvfb', 'xauth'], 'Xvfb, a virtual display');
}

/** @param {string[]} packages @param {string} purpose */
function install(packages, purpose) {
  if (!isOnPath('apt-get')) {
    throw new SetupError(`This machine lacks ${purpose}. Install your system's packages for: ${packages.join(' ')}`);
  }
  if (!isRoot) {
    const command = `sudo apt-get update && sudo apt-get install -y ${packages.map(currentName).join(' ')}`;
    throw new SetupError(`This machine lacks ${purpose}. Run this, then try again:\n  ${command}`);
  }
  say(`Installing ${purpose} with apt-get: ${packages.join(' ')}`);
  runStep('apt-get', ['update']);
  runStep('apt-get', ['install', '-y', '--no-install-recommends', ...packages.map(currentName)], {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}

/** Debian 13 and Ubuntu 24.04 added "t64" to some library names. @param {string} name */
function currentName(name) {
  return spawnSync('apt-cache', ['show', `${name}t64`]).status === 0 ? `${name}t64` : name;
}
