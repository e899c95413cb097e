import { createJobQueue } from '@main/jobs/queue';
import { runInProcess } from '@main/jobs/run-in-process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../support/files';

const request = { libraryFolder: '', operation: 'work', input: {} };

function runWorker(code, onProgress = () => undefined) {
  const entry = join(scratchFolder(onTestFinished), 'worker.cjs');
  writeFileSync(entry, `process.once('message', () => { ${code} });`);
  const controller = new AbortController();
  return runInProcess(request, { signal: controller.signal, onProgress: () => onProgress(controller) }, entry);
}

test('a crash ends the job with a message', async () => {
  const { failure } = await runWorker("process.kill(process.pid, 'SIGKILL')");
  expect(failure).toMatchObject({ kind: 'fault', message: expect.stringContaining('SIGKILL') });
});

test('a job that ignores cancel is killed', async () => {
  const stuck = 'process.send({ progress: {} }, () => { for (;;); })';
  expect((await runWorker(stuck, (controller) => controller.abort())).failure.kind).toBe('cancelled');
});

test('jobs past the limit wait their turn, and one cancelled meanwhile never starts', async () => {
  const finishers = [];
  const statuses = {};
  const queue = createJobQueue(
    (job) => (statuses[job.id] = job.status),
    () => new Promise((finish) => finishers.push(finish)),
  );
  const outcomes = [1, 2, 3, 4, 5].map(() => queue.run(request, 'Work'));
  await vi.waitFor(() =>
    expect(Object.values(statuses)).toEqual(['running', 'running', 'running', 'queued', 'queued']),
  );
  queue.cancel(4);
  expect((await outcomes[3]).failure.kind).toBe('cancelled');
  finishers[0]({ value: 'first' });
  expect(await outcomes[0]).toEqual({ value: 'first' });
  await vi.waitFor(() => expect(statuses[5]).toBe('running'));
  expect(finishers).toHaveLength(4);
});
