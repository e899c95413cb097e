import { FileError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { MAX_SHARDS } from '@main/formats/limits';
import { readJson } from '@main/formats/text';
import { writeNewFolder } from '@main/formats/writing/write-whole';
import type { Library } from '@main/library/library';
import { randomUUID } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { version } from '../../package.json';
import { readRecords, writeRecords } from './records';
import { RECIPE_FILE, slurmRecipe } from './slurm';

// Work is a numbered list of tasks that do not depend on each other: frames, pictures, blocks of trials, or a sweep's trials.
// A shard does a stretch of that list, and merging stores the results in the list's order, as a single run does.

const planSchema = z.object({
  id: z.string(),
  version: z.string(),
  kind: z.enum(['detect', 'evaluate', 'label', 'sweep']),
  taskCount: z.int().positive(),
  shardCount: z.int().positive().max(MAX_SHARDS),
});

export type Plan = z.infer<typeof planSchema> & { folder: string };

/** From `start` up to but not including `end`. */
export interface Tasks {
  start: number;
  end: number;
}

export interface ShardContext {
  plan: Plan;
  report: Report;
  /** Where to look for recordings that have moved. */
  dataPaths?: string[];
}

/** A kind of work that splits. Its `Setup` is plain data. */
export interface Work<Setup, Result> {
  /** Gives one result for each task, in order, and opens no library. */
  run(setup: Setup, tasks: Tasks, context: ShardContext): AsyncIterable<Result>;
  /** Stores the results of all the tasks, or whatever part an earlier merge of this plan has left out. */
  merge(library: Library, setup: Setup, results: AsyncIterable<Result>, context: ShardContext): Promise<object>;
}

/** What planning gives. */
export interface Draft<Setup = object> extends Pick<Plan, 'kind' | 'taskCount'> {
  setup: Setup;
}

const [PLAN_FILE, SETUP_FILE] = ['plan.json', 'setup.jsonl.gz'];

/** `draft` may put files of its own in the folder. There are never more shards than tasks. */
export async function writePlan(
  folder: string,
  shards: number,
  draft: (folder: string) => Promise<Draft>,
): Promise<Plan> {
  return writeNewFolder(folder, async (staged) => {
    const { kind, taskCount, setup } = await draft(staged);
    const plan = { id: randomUUID(), version, kind, taskCount, shardCount: Math.min(shards, taskCount) };
    await writeRecords(join(staged, SETUP_FILE), [{ plan, setup }]);
    writeFileSync(join(staged, RECIPE_FILE), slurmRecipe(plan.shardCount));
    writeFileSync(join(staged, PLAN_FILE), `${JSON.stringify(plan, null, 2)}\n`);
    return { ...plan, folder };
  });
}

export function readPlan(folder: string): Plan {
  const path = join(folder, PLAN_FILE);
  if (!existsSync(path)) {
    throw new FileError(folder, `it holds no ${PLAN_FILE}. Name a folder that a command such as "shard detect" made.`);
  }
  const plan = readJson(path, planSchema);
  if (plan.version === version) return { ...plan, folder };
  throw new FileError(
    folder,
    `RadarDesk ${plan.version} planned this, and this is ${version}. Use one version throughout.`,
  );
}

export async function readSetup({ folder, ...plan }: Plan): Promise<object> {
  const path = join(folder, SETUP_FILE);
  const [record] = await Array.fromAsync(readRecords<{ plan?: object; setup?: object }>(path)).catch(() => []);
  if (record?.setup && isDeepStrictEqual(record.plan, plan)) return record.setup;
  const cause = record?.setup ? `it does not go with this ${PLAN_FILE}` : 'it is missing or damaged';
  throw new FileError(path, `${cause}. Copy the plan's whole folder again, and edit nothing in it.`);
}

export function tasksOf({ taskCount, shardCount }: Pick<Plan, 'taskCount' | 'shardCount'>, index: number): Tasks {
  const startOf = (shard: number): number => Math.floor((shard * taskCount) / shardCount);
  return { start: startOf(index), end: startOf(index + 1) };
}

/** Where tasks are numbered through several parts: each part that `tasks` reach, and their numbers within it. */
export function* stretchesOf<Part>(
  parts: Part[],
  countOf: (part: Part) => number,
  tasks: Tasks,
): Generator<[Part, Tasks]> {
  let before = 0;
  for (const part of parts) {
    const own = { start: Math.max(0, tasks.start - before), end: Math.min(countOf(part), tasks.end - before) };
    if (own.start < own.end) yield [part, own];
    before += countOf(part);
  }
}

export function anotherLibrary({ folder }: Plan, lacking: string): FileError {
  return new FileError(folder, `this library lacks ${lacking}. Merge into the library that the plan was made from.`);
}
