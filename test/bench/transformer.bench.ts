// `transformer evaluate` measures Pd and Pfa.
import { transformerDetector } from '@main/detect/transformer/model';
import { transformerFor } from '@main/detect/transformer/model-for';
import { shippedTransformer } from '@main/detect/transformer/store';
import { reportNothing } from '@main/domain/progress';
import { seededRandom } from '@main/signal/random';
import { SPIKY_CLUTTER } from '@main/simulate/pulsed/clutter';
import { simulateCpi } from '@main/simulate/pulsed/cpi';
import { PAPER_RADAR } from '@main/simulate/pulsed/radar-equation';
import { test } from 'vitest';
import { medianMs, printFigures } from './timing';

test('speed of the shipped RD-Transformer', async () => {
  const [detector, random] = [await transformerDetector(PAPER_RADAR, shippedTransformer()), seededRandom(1)];
  const msPerCpi = async (clutter) => {
    const frames = Array.from({ length: 50 }, () => simulateCpi(PAPER_RADAR, { clutter }, random));
    const detectAll = async () => {
      for (const frame of frames) await detector.detect(frame, 1e-4);
    };
    return (await medianMs(detectAll, 30)) / frames.length;
  };
  printFigures('RD-Transformer, ms a CPI', { noise: await msPerCpi(), clutter: await msPerCpi(SPIKY_CLUTTER) });
});

test.each([16, 64, 256])('fitting a model to %i pulses', async (pulses) => {
  const start = performance.now();
  await transformerFor({ ...PAPER_RADAR, pulses }, { report: reportNothing });
  printFigures(`A model for ${pulses} pulses`, { seconds: (performance.now() - start) / 1000 });
});
