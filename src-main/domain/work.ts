/** Takes how much is done, and throws to cancel. */
export type OnProgress = (done: number) => Promise<void>;

/** One thread's own means of doing a task. An item's result must not depend on the items before it. */
export interface Hands<Item, Result> {
  /** `onProgress` takes the share of this item that is done. */
  run(item: Item, onProgress: OnProgress): Result | Promise<Result>;
  close?(): Promise<void>;
}

/** Work that threads can share. worker/pool-thread.ts lists each by its name. Tasks, items and results are plain data. */
export interface Work<Task, Item, Result> {
  name: string;
  open(task: Task): Hands<Item, Result> | Promise<Hands<Item, Result>>;
}
