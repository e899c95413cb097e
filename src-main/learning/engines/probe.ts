import { ENGINE_TITLES, type EngineName, type Finding, type Findings } from '@main/domain/engines';
import type { Report } from '@main/domain/progress';
import { fork } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { remember } from './memory';

const PROBE_ENTRY = join(import.meta.dirname, 'engine-probe.js');
const LONGEST_PROBE_MS = 120_000;
const REPORT_INTERVAL_MS = 250;

/** Tests an engine in a process of its own, which its driver is free to crash or hang. */
async function probe(engine: EngineName, isTimed: boolean, tick: () => Promise<void>): Promise<Finding> {
  const child = fork(PROBE_ENTRY, isTimed ? [engine, 'timed'] : [engine], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    timeout: LONGEST_PROBE_MS,
    killSignal: 'SIGKILL',
  });
  const answer = new Promise<Finding>((resolve) => {
    const fail = (detail: string): void => resolve({ state: 'failed', detail });
    child.on('message', (finding: Finding) => resolve(finding));
    child.on('error', ({ message }) => fail(`Its test could not start: ${message}`));
    child.on('close', (code, signal) =>
      fail(
        child.killed
          ? 'Its test did not end within two minutes.'
          : `It crashed in its test (${signal ?? `exit status ${code}`}).`,
      ),
    );
  });
  try {
    for (;;) {
      const finding = await Promise.race([answer, sleep(REPORT_INTERVAL_MS)]);
      // A cancel comes first: Ctrl+C ends the child too, which is no fault of the engine's.
      await tick();
      if (finding) return finding;
    }
  } finally {
    child.kill('SIGKILL');
  }
}

/** One after another, so that they do not disturb each other's timings. The findings are remembered. */
export async function probeEngines(
  engines: EngineName[],
  isTimed: boolean,
  report: Report,
): Promise<Partial<Findings>> {
  const news: Partial<Findings> = {};
  for (const [index, engine] of engines.entries()) {
    const progress = { stage: `Testing the ${ENGINE_TITLES[engine]} engine`, fraction: index / engines.length };
    news[engine] = await probe(engine, isTimed, () => report(progress));
  }
  remember(news);
  return news;
}
