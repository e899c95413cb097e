import { createTrainer, onnxEngine } from '@main/learning';
import { seededRandom } from '@main/signal/random';
import { join } from 'node:path';
import { dcganStep, paperGanStep, transformerStep } from '../network-steps';
import { runPeer, THREADS, TORCH_PYTHON, torchGanStepMs } from '../peers';
import { medianMs } from '../timing';

async function stepMs(step, dataSize, runs) {
  const trainer = await createTrainer(step, { seed: 1, engine: onnxEngine({ threads: THREADS }) });
  const data = seededRandom(1).fillNormal(new Float32Array(dataSize));
  return medianMs(() => trainer.step({ data }), runs).finally(trainer.dispose);
}

function torchMs(network) {
  const script = join(import.meta.dirname, '..', 'networks_torch.py');
  return process.env.RADARDESK_REFERENCE ? runPeer(TORCH_PYTHON, script, network, THREADS) : undefined;
}

const ganRow = (width, runs) => ({
  work: `GAN training step, width ${width}`,
  floor: 1,
  ours: () => stepMs(paperGanStep(width, 64), 64 * 64 * 64, runs),
  theirs: () => torchGanStepMs(width, 64),
});

export default [
  ganRow(16, 15),
  ganRow(64, 5),
  {
    work: 'DCGAN training step, width 16',
    floor: 1,
    ours: () => stepMs(dcganStep(16, 64), 64 * 2 * 64 * 64, 15),
    theirs: () => torchMs('dcgan'),
  },
  {
    work: 'Transformer training step',
    floor: 1,
    ours: () => stepMs(transformerStep(256), 256 * 10 * 200, 30),
    theirs: () => torchMs('transformer'),
  },
];
