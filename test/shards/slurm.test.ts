import { arrayTasksOf, slurmRecipe } from '@main/shards/slurm';
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

function shardsRunBy(task, shardCount) {
  const env = { ...process.env, RADARDESK: 'echo', SLURM_ARRAY_TASK_ID: String(task) };
  const calls = execFileSync('bash', ['-c', slurmRecipe(shardCount)], { env, encoding: 'utf8' });
  return [...calls.matchAll(/--index (\d+)/g)].map(([, index]) => Number(index));
}

test.skipIf(process.platform === 'win32')("a plan of any size fits Slurm's default array", () => {
  expect(slurmRecipe(16)).toContain('#SBATCH --array=0-15\n');
  expect(shardsRunBy(15, 16)).toEqual([15]);
  expect(slurmRecipe(2500)).toContain('#SBATCH --array=0-999\n');
  expect([shardsRunBy(499, 2500), shardsRunBy(500, 2500)]).toEqual([
    [499, 1499, 2499],
    [500, 1500],
  ]);
  expect(arrayTasksOf([20, 1003, 2020])).toEqual([3, 20]);
});
