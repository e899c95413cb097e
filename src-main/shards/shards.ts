import { FileError, InputError } from '@main/domain/errors';
import { clearAttemptsAt } from '@main/formats/writing/staging';
import { writeWhole } from '@main/formats/writing/write-whole';
import type { Library } from '@main/library/library';
import { range } from 'd3-array';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readSetup, tasksOf, type Plan, type ShardContext, type Work } from './plan';
import { readLines, readRecords, writeRecords } from './records';
import { arrayTasksOf } from './slurm';

// A shard's file holds a header, and then one result for each of its tasks.

const WORK: Record<Plan['kind'], () => Promise<Work<object, object>>> = {
  detect: async () => (await import('./detection')).detectionWork,
  evaluate: async () => (await import('./evaluation')).evaluationWork,
  label: async () => (await import('./labelling')).labellingWork,
  sweep: async () => (await import('./sweep')).sweepWork,
};

const FAULTS = { missing: 'missing', damaged: 'damaged or cut short', foreign: 'of another plan or index' };
type ShardState = 'done' | keyof typeof FAULTS;

/** Indices as Slurm's --array takes them, such as 2,5-7. A state that no shard is in is left out. */
export type Status = Partial<Record<ShardState | 'toRun', string>>;

const pathOf = ({ folder }: Plan, index: number): string => join(folder, 'results', `shard-${index}.jsonl.gz`);
const headerOf = (plan: Plan, index: number): object => ({ plan: plan.id, index, ...tasksOf(plan, index) });

async function stateOf(plan: Plan, index: number): Promise<ShardState> {
  if (!existsSync(pathOf(plan, index))) return 'missing';
  const { start, end } = tasksOf(plan, index);
  let lines = 0;
  try {
    for await (const line of readLines(pathOf(plan, index))) {
      if (lines++ === 0 && line !== JSON.stringify(headerOf(plan, index))) return 'foreign';
    }
  } catch (error) {
    if (!String((error as NodeJS.ErrnoException).code).startsWith('Z_')) throw error;
    return 'damaged';
  }
  return lines === 1 + end - start ? 'done' : 'damaged';
}

export function indexList(rising: number[]): string {
  const firsts = rising.filter((index, at) => rising[at - 1] !== index - 1);
  const lasts = rising.filter((index, at) => rising[at + 1] !== index + 1);
  return firsts.map((first, at) => (first === lasts[at] ? first : `${first}-${lasts[at]}`)).join();
}

export async function statusOf({ plan, report }: ShardContext): Promise<Status> {
  const states: ShardState[] = [];
  for (const index of range(plan.shardCount)) {
    await report({ stage: 'Checking the shards', fraction: index / plan.shardCount });
    states.push(await stateOf(plan, index));
  }
  const byState = Map.groupBy(states.keys(), (index) => states[index]);
  const toRun = arrayTasksOf(range(plan.shardCount).filter((index) => states[index] !== 'done'));
  const lists = [...byState, ['toRun', toRun] as const].filter(([, indices]) => indices.length > 0);
  return Object.fromEntries(lists.map(([state, indices]) => [state, indexList(indices)]));
}

/** Its file appears whole or not at all, and a shard that is done is left alone, so a scheduler may repeat it. */
export async function runShard(index: number, context: ShardContext): Promise<{ path: string; wasDone: boolean }> {
  const { plan } = context;
  if (index >= plan.shardCount)
    throw new InputError(`This plan has no shard ${index}. Give 0 to ${plan.shardCount - 1}.`);
  const [path, state] = [pathOf(plan, index), await stateOf(plan, index)];
  if (state === 'foreign') throw new FileError(path, `it is ${FAULTS.foreign}. Move it away, and run the shard again.`);
  if (state !== 'done') await writeShard(index, context);
  clearAttemptsAt([path]);
  return { path, wasDone: state === 'done' };
}

async function writeShard(index: number, context: ShardContext): Promise<void> {
  const { plan } = context;
  const [work, setup] = [await WORK[plan.kind](), await readSetup(plan)];
  async function* records(): AsyncGenerator<object> {
    yield headerOf(plan, index);
    yield* work.run(setup, tasksOf(plan, index), context);
  }
  await writeWhole({ path: pathOf(plan, index), overwrite: true }, (staged) => writeRecords(staged, records()));
}

/** Stores nothing unless every shard is done. */
export async function mergeShards(library: Library, context: ShardContext): Promise<object> {
  const { plan } = context;
  const status = await statusOf(context);
  if (status.toRun) {
    const faults = Object.entries(FAULTS).flatMap(([state, words]) => {
      const indices = status[state as ShardState];
      return indices ? `${words}: ${indices}` : [];
    });
    const remedy = `Run ${status.toRun} (sbatch --array=${status.toRun} shards.sbatch), and merge again.`;
    throw new FileError(plan.folder, `nothing was merged. Shards ${faults.join('; ')}. ${remedy}`);
  }
  clearAttemptsAt(range(plan.shardCount).map((index) => pathOf(plan, index)));
  async function* results(): AsyncGenerator<object> {
    for (const index of range(plan.shardCount)) {
      const records = readRecords<object>(pathOf(plan, index));
      await records.next();
      yield* records;
    }
  }
  return (await WORK[plan.kind]()).merge(library, await readSetup(plan), results(), context);
}
