// Entry of the thread that answers the window's queries and edits, so that the main process never blocks.
import { outcomeOf, type Outcome } from '@main/domain/errors';
import { reportNothing } from '@main/domain/progress';
import { outsideEditCount, type Library } from '@main/library/library';
import { operationNamed } from '@main/operations';
import { perform } from '@main/operations/operation';
import { createBirpc } from 'birpc';
import { parentPort, workerData } from 'node:worker_threads';
import { openTidyLibrary } from './run-operation';

export interface QueryThread {
  open(): Promise<Outcome>;
  call(operation: string, input: Record<string, unknown>): Promise<Outcome>;
}

export interface QueryThreadHost {
  libraryChanged(): void;
}

const OUTSIDE_EDIT_POLL_MS = 500;
let library: Library;
let seenEdits = 0;
let lastEdit: Promise<unknown> = Promise.resolve();

function noticeOutsideEdits(): void {
  const edits = outsideEditCount(library);
  if (edits !== seenEdits) void host.libraryChanged();
  seenEdits = edits;
}

const thread: QueryThread = {
  open: () =>
    outcomeOf(() => {
      library = openTidyLibrary(workerData as string);
      seenEdits = outsideEditCount(library);
      setInterval(noticeOutsideEdits, OUTSIDE_EDIT_POLL_MS);
    }),

  call(name, input) {
    const operation = operationNamed(name);
    const run = (): Promise<Outcome> => outcomeOf(() => perform(operation, input, { library, report: reportNothing }));
    if (operation.kind === 'query') return run();
    // Edits may wait for a frame; they still apply in the order of the user's keys.
    const edit = lastEdit.then(run).finally(() => void host.libraryChanged());
    lastEdit = edit;
    return edit;
  },
};

const host = createBirpc<QueryThreadHost, QueryThread>(thread, {
  post: (message) => parentPort?.postMessage(message),
  on: (receive) => void parentPort?.on('message', receive),
  eventNames: ['libraryChanged'],
});
