import { transact, type Library } from './library';

/** Written well within the time that other writers may be kept waiting. */
const BATCH_BYTES = 2 ** 21;
const MOST_PER_BATCH = 1000;

export interface Batching<Item> {
  itemBytes?: number;
  write(item: Item, position: number): void;
  afterBatch?(written: number): Promise<void>;
}

/** Fills a draft in short transactions. Items are gathered before the write lock is taken. */
export async function writeInBatches<Item>(
  library: Library,
  items: Iterable<Item> | AsyncIterable<Item>,
  { itemBytes = 1, write, afterBatch }: Batching<Item>,
): Promise<void> {
  const perBatch = Math.min(MOST_PER_BATCH, BATCH_BYTES / itemBytes);
  const batch: Item[] = [];
  let written = 0;
  const flush = async (): Promise<void> => {
    transact(library, () => batch.splice(0).forEach((item) => write(item, written++)));
    await afterBatch?.(written);
  };
  for await (const item of items) if (batch.push(item) >= perBatch) await flush();
  await flush();
}
