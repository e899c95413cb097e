import { copyFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureDependencies, installWithNpm } from './dependencies.js';
import { installed, isCheckout, projectRoot } from './folders.js';
import { copyInstalledPackage } from './installed-package.js';
import { runStep, say } from './shell.js';
import { BUILT_FROM, BUILT_LOCK, lastChangeMs, sourceDigest } from './sources.js';
import { whenChanged } from './stamp.js';

/** Installs what is missing, and builds if a source has changed. */
export function ensureBuild() {
  if (!isCheckout) {
    return copyInstalledPackage((isBuilt) => {
      installWithNpm('install');
      if (!isBuilt) build();
    });
  }
  ensureDependencies();
  const changedMs = Math.max(lastChangeMs(projectRoot), statSync(installed('.radardesk/lock')).mtimeMs);
  whenChanged(join(projectRoot, 'out', 'stamp'), String(changedMs), build);
}

function build() {
  say('Building RadarDesk...');
  const digest = sourceDigest(projectRoot);
  rmSync(join(projectRoot, BUILT_FROM), { force: true });
  runStep(process.execPath, [installed('electron-vite/bin/electron-vite.js'), 'build', '--logLevel', 'warn']);
  copyFileSync(join(projectRoot, 'package-lock.json'), join(projectRoot, BUILT_LOCK));
  writeFileSync(join(projectRoot, BUILT_FROM), digest);
}
