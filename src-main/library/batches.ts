import { transact, type Library } from './library';

const BATCH_MS = 30;
const MOST_PER_BATCH = 1000;

/**
 * Fills a draft in short transactions, so that other writers are never kept waiting. Items are gathered before the
 * write lock is taken. `afterBatch` is given the number written so far.
 */
export async function writeInBatches<Item>(
  library: Library,
  items: Iterable<Item> | AsyncIterable<Item>,
  write: (item: Item, position: number) => void,
  afterBatch: (written: number) => Promise<void>,
): Promise<void> {
  let batch: Item[] = [];
  let written = 0;
  let dueMs = performance.now() + BATCH_MS;
  const flush = async (): Promise<void> => {
    transact(library, () => batch.forEach((item) => write(item, written++)));
    batch = [];
    await afterBatch(written);
    dueMs = performance.now() + BATCH_MS;
  };
  for await (const item of items) {
    if (batch.push(item) >= MOST_PER_BATCH || performance.now() > dueMs) await flush();
  }
  await flush();
}
