import { trainingDataOf } from '@main/datasets/examples';
import { pack } from '@main/datasets/scenes/packing';
import { orderOf, seedOf, storeSynthetic, type SyntheticRequest, type SyntheticResult } from '@main/datasets/synthetic';
import type { Example } from '@main/domain/augmentation/dataset';
import type { Aim } from '@main/domain/augmentation/scatterers';
import type { Report } from '@main/domain/progress';
import type { Library } from '@main/library/library';
import { originalsOf } from './copies';
import { generatorOf, teacherOf, type Gan } from './models';
import { checkAim } from './objects/aim';
import { stagesOf } from './objects/renderer';
import { produce } from './production';

/** Attaches a new set of generated crops to the GAN's dataset. */
export async function generateCrops(
  library: Library,
  gan: Gan,
  request: SyntheticRequest & Aim & { keepCopies: boolean },
  report: Report,
): Promise<SyntheticResult & { droppedCopies: number }> {
  const { dataset } = gan;
  const order = orderOf(library, dataset, request);
  const seed = seedOf(library, dataset, request);
  const generator = generatorOf(library, gan);
  const aimWarnings = checkAim(gan, generator.scenery, request);
  const originals = request.keepCopies ? undefined : originalsOf(trainingDataOf(library, dataset));
  const aim = { rangeM: request.rangeM, velocityMps: request.velocityMps };
  const production = { generator, teacher: teacherOf(library, gan), seed, aim, originals };
  let [droppedCopies, doubtful] = [0, 0];
  async function* batches(): AsyncGenerator<Example[]> {
    for await (const sampled of produce(production, order, report)) {
      droppedCopies += sampled.droppedCopies;
      doubtful += sampled.doubtful;
      yield sampled.examples;
    }
  }
  const set = { origin: 'gan', generator: gan.name, modelId: gan.id, seed } as const;
  const stages = generator.scenery && stagesOf(generator.scenery);
  const stageAt = stages && ((position: number): Uint8Array => pack(stages[position]));
  const result = await storeSynthetic(library, dataset, set, batches(), stageAt);

  const warnings = [...order].flatMap(([classId, wanted]) => {
    const name = dataset.classNames[classId];
    const made = result.counts[name];
    return made < wanted ? `Only ${made} of ${wanted} ${name} crops came out. Train the GAN for longer.` : [];
  });
  if (doubtful > 0)
    warnings.push(`A classifier doubts the class of ${doubtful} of these crops. Train the GAN for longer.`);
  return { ...result, droppedCopies, warnings: [...result.warnings, ...aimWarnings, ...warnings] };
}
