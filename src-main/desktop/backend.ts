import { valueOf, type Outcome } from '@main/domain/errors';
import { createJobQueue, type JobQueue } from '@main/jobs/queue';
import { operationNamed } from '@main/operations';
import type { QueryThread, QueryThreadHost } from '@main/worker/query-thread';
import { createBirpc } from 'birpc';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { SendEvent } from './gate';

export interface Backend {
  call(operation: string, input: Record<string, unknown>): Promise<Outcome>;
  jobs: JobQueue;
}

const NO_TIMEOUT = -1;

/** Sends each operation where it belongs: to the query thread, or to a job process. */
export async function startBackend(libraryFolder: string, send: SendEvent): Promise<Backend> {
  const libraryChanged = (): void => send('libraryChanged', undefined);
  const worker = new Worker(join(import.meta.dirname, 'query-thread.js'), { workerData: libraryFolder });
  const thread = createBirpc<QueryThread, QueryThreadHost>(
    { libraryChanged },
    {
      post: (message) => worker.postMessage(message),
      on: (receive) => void worker.on('message', receive),
      timeout: NO_TIMEOUT,
    },
  );
  worker.on('error', (error: Error) => thread.$close(error));
  valueOf(await thread.open());

  const jobs = createJobQueue((job) => send('jobChanged', job));
  return {
    jobs,
    call(operation, input) {
      const { kind, summary } = operationNamed(operation);
      if (kind !== 'job') return thread.call(operation, input);
      return jobs.run({ libraryFolder, operation, input }, summary).finally(libraryChanged);
    },
  };
}
