// Entry of a thread of the pool.
import { Cancelled, type Outcome, outcomeOf } from '@main/domain/errors';
import type { Hands, Work } from '@main/domain/work';
import type { Assignment } from '@main/jobs/pool';
import pLimit from 'p-limit';
import { workerData } from 'piscina';

const WORK: Record<string, () => Promise<Work<never, unknown, unknown>>> = {
  augmenting: async () => (await import('@main/classify/batches')).AUGMENTING,
  lessons: async () => (await import('@main/classify/train-many')).LESSONS,
  generating: async () => (await import('@main/gan/production')).GENERATING,
  detecting: async () => (await import('@main/runs/frame-detector')).DETECTING,
  trials: async () => (await import('@main/runs/models/trial-blocks')).TRIALS,
  scenes: async () => (await import('@main/runs/models/fit')).SCENES,
  calibration: async () => (await import('@main/runs/models/fit')).CALIBRATION,
};

const { name, task, isStopped } = workerData as Assignment;
const inTurn = pLimit(1);
let hands: Hands<unknown, unknown> | undefined;

export default function runItem({ item, share }: { item: unknown; share: Float32Array }): Promise<Outcome> {
  async function onProgress(done: number): Promise<void> {
    share[0] = done;
    if (Atomics.load(isStopped, 0)) throw new Cancelled();
  }
  return inTurn(outcomeOf, async () => {
    await onProgress(0);
    hands ??= await (await WORK[name]()).open(task as never);
    const result = await hands.run(item, onProgress);
    share[0] = 1;
    return result;
  });
}
