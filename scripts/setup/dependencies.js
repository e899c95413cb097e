import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installed, projectRoot, runStep, say } from './shell.js';
import { whenChanged } from './stamp.js';

export function ensureDependencies() {
  const lock = readFileSync(join(projectRoot, 'package-lock.json'));
  whenChanged(installed('.radardesk/lock'), createHash('sha1').update(lock).digest('hex'), () => {
    say('Installing dependencies...');
    // Every native binary ships inside its package; install scripts would only try to download or compile.
    runStep('npm', ['ci', '--ignore-scripts', '--include=dev', '--global=false']);
  });
}
