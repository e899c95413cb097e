import { trainingDataOf } from '@main/datasets/examples';
import {
  inOrder,
  orderOf,
  seedOf,
  storeSynthetic,
  type SyntheticRequest,
  type SyntheticResult,
} from '@main/datasets/synthetic';
import type { Aim } from '@main/domain/augmentation/scatterers';
import type { Report } from '@main/domain/progress';
import type { Library } from '@main/library/library';
import { seededRandom } from '@main/signal/random';
import { copyFinder } from './copies';
import { generatorOf, teacherOf, type Gan } from './models';
import { checkAim } from './objects/aim';
import { createSampler } from './sampler';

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
  const random = seededRandom(seed);
  const generator = generatorOf(library, gan);
  const aimWarnings = checkAim(gan, generator.scenery, request);
  const copies = request.keepCopies ? undefined : copyFinder(trainingDataOf(library, dataset));
  const sampler = await createSampler(generator, teacherOf(library, gan), { copies, aim: request });
  const batches = inOrder(order, (classId, count) => sampler.sample(classId, count, random), report);
  const set = { origin: 'gan', generator: gan.name, modelId: gan.id, seed } as const;
  const result = await storeSynthetic(library, dataset, set, batches).finally(sampler.dispose);

  const warnings = [...order].flatMap(([classId, wanted]) => {
    const name = dataset.classNames[classId];
    const made = result.counts[name];
    return made < wanted ? `Only ${made} of ${wanted} ${name} crops came out. Train the GAN for longer.` : [];
  });
  const { doubtful, copies: droppedCopies } = sampler.tally;
  if (doubtful > 0)
    warnings.push(`A classifier doubts the class of ${doubtful} of these crops. Train the GAN for longer.`);
  return { ...result, droppedCopies, warnings: [...result.warnings, ...aimWarnings, ...warnings] };
}
