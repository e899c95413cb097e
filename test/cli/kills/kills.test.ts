// RADARDESK_KILLS=all gives each scenario its share of the kills, and =each gives it one. Without it, the dearest get none.
import { findProblems } from '@main/library/upkeep/check';
import { closeLibrary } from '@main/library/library';
import { namedFiles } from '@main/library/stored-files';
import { openTidyLibrary } from '@main/library/upkeep/tidy';
import { seededRandom } from '@main/signal/random';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { CLI_BUNDLE } from '../../support/cli';
import { scratchFolder } from '../../support/files';
import { groupEnds, kill, strayFilesUnder } from '../../support/killing';
import { runOn } from '../../support/library';
import { SCENARIOS } from './scenarios';

const isFull = process.env.RADARDESK_KILLS === 'all';
const VICTIMS = ['all', 'all', 'parent', 'worker'];
const FIRST_GUESS_MS = 150;
const POLL_MS = 5;

const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder) : []);

async function withLibrary(folder, use) {
  const library = openTidyLibrary(join(folder, 'library'));
  try {
    return await use({ folder, library, run: runOn(library) });
  } finally {
    closeLibrary(library);
  }
}

/** Kills the command `delayMs` after it has opened the library, unless it is done by then. */
async function interrupt(folder, command, victim, delayMs) {
  const library = join(folder, 'library');
  const child = spawn(process.execPath, [CLI_BUNDLE, ...command.map(String), '--library', library, '--json'], {
    detached: true,
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  });
  const [output, errors, exit] = [text(child.stdout), text(child.stderr), once(child, 'exit')];
  while (child.exitCode === null && namesIn(join(library, 'owners')).length === 0) await sleep(POLL_MS);
  const startMs = performance.now();
  if (await Promise.race([sleep(delayMs, true, { ref: false }), exit.then(() => false)])) {
    // A short command has no worker.
    if (!kill(child.pid, victim)) kill(child.pid, 'all');
  }
  const [status] = await exit;
  const spanMs = performance.now() - startMs;
  await groupEnds(child.pid);
  if (status) expect([status, await errors]).toEqual([1, expect.stringContaining('stopped unexpectedly')]);
  return { wasKilled: status !== 0, isAcknowledged: (await output) !== '', spanMs };
}

async function expectRecovery(folder, scenario, isAcknowledged) {
  await withLibrary(folder, async (scratch) => {
    const { library } = scratch;
    expect(findProblems(library)).toEqual([]);
    expect(new Set(namesIn(join(library.folder, 'arrays')))).toEqual(namedFiles(library.db));
    await scenario.recover(scratch, isAcknowledged);
  });
  expect(strayFilesUnder(folder)).toEqual([]);
}

for (const [title, { share, prepare }] of Object.entries(SCENARIOS)) {
  const wanted = isFull ? share : Number(share >= 10 || process.env.RADARDESK_KILLS === 'each');
  test.runIf(wanted > 0 && process.platform !== 'win32')(
    `killed during ${title}`,
    { timeout: wanted * 180_000 },
    async () => {
      const folder = scratchFolder(onTestFinished);
      const scenario = await withLibrary(folder, prepare);
      const random = seededRandom(share + title.length);
      // The full run first lets the command finish, so as to spread its kills over the whole of it.
      let spanMs = isFull ? undefined : FIRST_GUESS_MS;
      for (let kills = 0; kills < wanted;) {
        const delayMs = spanMs === undefined ? 170_000 : random.uniform() * spanMs;
        const result = await interrupt(folder, scenario.command(), VICTIMS[random.integer(VICTIMS.length)], delayMs);
        await expectRecovery(folder, scenario, result.isAcknowledged);
        if (result.wasKilled) kills++;
        else spanMs = result.spanMs;
      }
    },
  );
}
