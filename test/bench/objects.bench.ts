// Whether generated crops of a real radar can be told from its own. It prints the table of docs/measurements/augmenting.md.
import { trainingDataOf } from '@main/datasets/examples';
import { boxOf } from '@main/domain/labels/label';
import { reportNothing } from '@main/domain/progress';
import { loadGenerator } from '@main/gan/generator';
import { findGan, generatorOf } from '@main/gan/models';
import { realismOf } from '@main/gan/two-sample';
import { addLabels } from '@main/labelling/add-labels';
import { openScene } from '@main/labelling/scene';
import { seededRandom } from '@main/signal/random';
import { range } from 'd3-array';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasRealData } from '../support/files';
import { scratchLibrary } from '../support/library';

const MINUTES = 0.75;

test.skipIf(!hasRealData())('moving echoes on a real road', { timeout: 3_600_000 }, async () => {
  const { library, run } = scratchLibrary();
  const { recording, frames } = await run('import', { path: join(process.env.RADARDESK_DATA, 'vanjee-road') });
  for (const frame of range(frames)) {
    const { objects } = (await openScene(library, recording, frame)).scene.look();
    const movers = objects.filter(({ isMoving, snrDb }) => isMoving && snrDb >= 15);
    const label = { frame, classId: 0, origin: 'suggested', isConfirmed: true };
    await addLabels(
      library,
      recording,
      movers.map((mover) => ({ ...boxOf(mover), ...label })),
    );
  }
  await run('dataset create', { name: 'road', from: [recording], detected: 0 });
  for (const pictures of [false, true]) {
    const { model, steps } = await run('gan train', { dataset: 'road', minutes: MINUTES, pictures });
    const gan = findGan(library, model);
    const [{ shape, labelled: real }, random] = [trainingDataOf(library, gan.dataset), seededRandom(1)];
    const generator = await loadGenerator(generatorOf(library, gan));
    const generated = await generator.draw(Array(real.length).fill(0), random);
    const realism = await realismOf({ shape, real, generated, steps: Infinity }, random, reportNothing);
    console.log(JSON.stringify({ pictures, steps, ...realism }));
    if (!pictures) expect(realism.figure.auc).toBeLessThan(0.75);
  }
});
