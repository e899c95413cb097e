import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installed, projectRoot } from './folders.js';
import { checkSystem } from './requirements.js';
import { runStep, say } from './shell.js';
import { digestOf } from './sources.js';
import { whenChanged } from './stamp.js';

/** For a checkout: everything in the lock file. */
export function ensureDependencies() {
  const digest = digestOf(readFileSync(join(projectRoot, 'package-lock.json')));
  whenChanged(installed('.radardesk/lock'), digest, () => installWithNpm('ci'));
}

/** @param {'ci' | 'install'} command */
export function installWithNpm(command) {
  checkSystem();
  say(`Installing dependencies in ${projectRoot}...`);
  // Every native binary ships inside its package; install scripts would only try to download or compile.
  runStep('npm', [command, '--ignore-scripts', '--include=dev', '--package-lock', '--global=false', '--no-audit']);
}
