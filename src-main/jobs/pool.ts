import { type Outcome, valueOf } from '@main/domain/errors';
import type { OnProgress, Work } from '@main/domain/work';
import { thisProcess } from '@main/learning/engines/job';
import '@main/learning/no-telemetry';
import { defaultThreads } from '@main/learning/threads';
import { sum } from 'd3-array';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

/** What every thread of a pool starts with. `isStopped` is shared memory. */
export interface Assignment {
  name: string;
  task: unknown;
  isStopped: Uint8Array;
}

interface MapOptions {
  /** Helper threads; with none, the calling thread does the work. */
  threads: number;
  /** Takes the number of items done, with the shares of those under way. */
  onProgress?: OnProgress;
}

const THREAD_ENTRY = join(import.meta.dirname, 'pool-thread.js');
const MOST_THREADS = 16;
/** Bounds the results in memory, and keeps the threads busy while the caller stores some. */
const ITEMS_AHEAD_PER_THREAD = 4;
const REPORT_INTERVAL_MS = 200;

/** How many helpers to start for work that could keep so many busy. Only a job's process has cores of its own. */
export function threadsFor(wanted: number): number {
  const threads = Math.min(Math.floor(wanted), defaultThreads(), MOST_THREADS);
  return thisProcess.job && threads > 1 ? threads : 0;
}

/** Each item's result, in order. Results and errors are the same with any number of threads. */
export async function* parallelMap<Task, Item, Result>(
  work: Work<Task, Item, Result>,
  task: Task,
  items: Iterable<Item>,
  { threads, onProgress = async () => undefined }: MapOptions,
): AsyncGenerator<Result> {
  if (threads > 0) return yield* onThreads<Result>(work.name, task, items, { threads, onProgress });
  const hands = await work.open(task);
  let done = 0;
  try {
    for (const item of items) {
      yield await hands.run(item, (share) => onProgress(done + share));
      done++;
    }
  } finally {
    await hands.close?.();
  }
}

async function* onThreads<Result>(
  name: string,
  task: unknown,
  items: Iterable<unknown>,
  { threads, onProgress }: Required<MapOptions>,
): AsyncGenerator<Result> {
  const { Piscina } = await import('piscina');
  const isStopped = new Uint8Array(new SharedArrayBuffer(1));
  const pool = new Piscina({
    filename: THREAD_ENTRY,
    workerData: { name, task, isStopped } satisfies Assignment,
    minThreads: threads,
    maxThreads: threads,
    // A thread holds its next items already, since this one may be busy when it ends the last.
    concurrentTasksPerWorker: ITEMS_AHEAD_PER_THREAD,
    atomics: 'disabled',
    recordTiming: false,
  });
  const underWay: { outcome: Promise<Outcome<Result>>; share: Float32Array }[] = [];
  const died = (error: Error): Outcome<Result> => ({
    failure: { kind: 'fault', message: `A helper thread stopped: ${error.message}` },
  });
  const idleDeath = new Promise<Error>((resolve) => pool.on('error', resolve));
  let [done, failure]: [number, Outcome<Result>?] = [0];
  void idleDeath.then((error) => (failure = died(error)));

  async function next(): Promise<Result> {
    for (;;) {
      const outcome = failure ?? (await Promise.race([underWay[0].outcome, delay(REPORT_INTERVAL_MS)]));
      await onProgress(done + sum(underWay, ({ share }) => share[0]));
      if (!outcome) continue;
      underWay.shift();
      done++;
      return valueOf(outcome);
    }
  }

  try {
    for (const item of items) {
      const share = new Float32Array(new SharedArrayBuffer(Float32Array.BYTES_PER_ELEMENT));
      underWay.push({ outcome: pool.run({ item, share }).catch(died), share });
      if (underWay.length >= threads * ITEMS_AHEAD_PER_THREAD) yield await next();
    }
    while (underWay.length > 0) yield await next();
  } finally {
    // Ending a thread within ONNX Runtime can crash the process, so they are first asked to stop.
    isStopped[0] = 1;
    await Promise.race([Promise.all(underWay.map(({ outcome }) => outcome)), idleDeath]);
    await pool.destroy();
  }
}
