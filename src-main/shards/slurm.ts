import { resourcePath } from '@main/library/resources';
import { sort } from 'd3-array';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const RECIPE_FILE = 'shards.sbatch';
/** Slurm's default MaxArraySize allows no index over 1,000. */
const ARRAY_SIZE = 1000;

export function slurmRecipe(shardCount: number): string {
  return readFileSync(join(resourcePath('slurm'), RECIPE_FILE), 'utf8')
    .replace('@LAST_TASK@', String(Math.min(shardCount, ARRAY_SIZE) - 1))
    .replace('@ARRAY_SIZE@', String(ARRAY_SIZE))
    .replace('@LAST_SHARD@', String(shardCount - 1));
}

/** The tasks of the recipe's array that run these shards. */
export function arrayTasksOf(shards: number[]): number[] {
  return sort(new Set(shards.map((index) => index % ARRAY_SIZE)));
}
