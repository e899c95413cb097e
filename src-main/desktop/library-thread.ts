import { valueOf, type Outcome } from '@main/domain/errors';
import { operationNamed } from '@main/operations';
import type { QueryThread, QueryThreadHost } from '@main/worker/query-thread';
import { createBirpc } from 'birpc';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { log } from './log';

export interface LibraryThread {
  folder: string;
  isRunning(): boolean;
  call(operation: string, input: Record<string, unknown>): Promise<Outcome>;
  /** Once the edits that were asked for are done. */
  close(): Promise<void>;
}

const NO_TIMEOUT = -1;

/** Opens a library in a thread that answers queries and edits. It throws if the library cannot be opened. */
export async function startLibraryThread(folder: string, libraryChanged: () => void): Promise<LibraryThread> {
  const main = await startThread(folder, libraryChanged);
  let slow: Promise<LibraryThread> | undefined;
  async function callSlow(operation: string, input: Record<string, unknown>): Promise<Outcome> {
    const started = (slow ??= startThread(folder, () => undefined));
    try {
      return await (await started).call(operation, input);
    } catch (error) {
      if (slow === started) slow = undefined;
      throw error;
    }
  }
  return {
    ...main,
    call: (operation, input) => (operationNamed(operation).isSlow ? callSlow : main.call)(operation, input),
    close: async () => void (await Promise.all([main.close(), slow?.then((thread) => thread.close())])),
  };
}

async function startThread(folder: string, libraryChanged: () => void): Promise<LibraryThread> {
  const worker = new Worker(join(import.meta.dirname, 'query-thread.js'), { workerData: folder });
  const thread = createBirpc<QueryThread, QueryThreadHost>(
    { libraryChanged },
    {
      post: (message) => worker.postMessage(message),
      on: (receive) => void worker.on('message', receive),
      timeout: NO_TIMEOUT,
    },
  );
  worker.on('error', (error: Error) => log(`Fault in the library's thread: ${error.stack}`));
  worker.on('exit', () =>
    thread.$close(new Error('That work stopped unexpectedly. Earlier edits are saved; try again.')),
  );
  const opened = await thread.open();
  if ('failure' in opened) await worker.terminate();
  valueOf(opened);
  return {
    folder,
    isRunning: () => !thread.$closed,
    call: (operation, input) => thread.call(operation, input),
    async close() {
      if (!thread.$closed) await thread.close();
      await worker.terminate();
    },
  };
}
