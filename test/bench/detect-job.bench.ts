import { SAMPLE_SCENE } from '@main/simulate/pulsed/scene';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { test } from 'vitest';
import { CLI_BUNDLE } from '../support/cli';
import { importRepeated, pulsedScene } from './recordings';
import { printFigures } from './timing';

/** The highest resident size so far of a process's first child, as Linux reports it. */
function jobPeakMb(pid) {
  try {
    const child = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ')[0];
    return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child}/status`, 'utf8'))[1]) / 1024;
  } catch {
    return 0;
  }
}

test.runIf(process.platform === 'linux').each([2000, 20_000])(
  'detecting in %i CPIs',
  { timeout: 600_000 },
  async (frameCount) => {
    const { library, recording } = await importRepeated(pulsedScene(SAMPLE_SCENE.targets.slice(2, 3)), frameCount);
    const flags = ['--detector', 'ca-cfar', '--no-list', '--json', '--library', library];
    const cli = spawn(process.execPath, [CLI_BUNDLE, 'detect', String(recording), ...flags], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    let peakMb = 0;
    const watching = setInterval(() => (peakMb = Math.max(peakMb, jobPeakMb(cli.pid))), 50);
    const [output] = await Promise.all([text(cli.stdout), once(cli, 'exit')]);
    clearInterval(watching);
    printFigures(`${frameCount} CPIs`, { peakMb, msPerCpi: (1000 * JSON.parse(output).seconds) / frameCount });
  },
);
