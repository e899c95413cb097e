// npx vitest bench --run --project unit networks; networks_torch.py times the same steps in PyTorch.
import { createTrainer } from '@main/learning';
import { seededRandom } from '@main/signal/random';
import { bench } from 'vitest';
import { dcganStep, transformerStep } from './network-steps';

const CASES = [
  ['DCGAN, quarter width', dcganStep(16, 64), 64 * 2 * 64 * 64],
  ['transformer', transformerStep(256), 256 * 10 * 200],
] as const;

for (const [name, step, size] of CASES) {
  const trainer = await createTrainer(step, { seed: 1 });
  const data = seededRandom(1).fillNormal(new Float32Array(size));
  bench(name, async () => void (await trainer.step({ data })), { warmupIterations: 3, iterations: 15 });
}
