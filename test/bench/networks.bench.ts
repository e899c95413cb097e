// networks_torch.py times the same steps in PyTorch.
import { createTrainer } from '@main/learning';
import { seededRandom } from '@main/signal/random';
import { test } from 'vitest';
import { dcganStep, transformerStep } from './network-steps';
import { medianMs, printFigures } from './timing';

test.each([
  ['DCGAN, quarter width', dcganStep(16, 64), 64 * 2 * 64 * 64],
  ['transformer', transformerStep(256), 256 * 10 * 200],
])('one training step: %s', async (name, step, size) => {
  const trainer = await createTrainer(step, { seed: 1 });
  const data = seededRandom(1).fillNormal(new Float32Array(size));
  printFigures(name, { stepMs: await medianMs(() => trainer.step({ data })) });
});
