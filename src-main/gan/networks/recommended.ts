// A small conditional VAE-GAN (Larsen et al. 2016). The discriminator also encodes each real crop, and the generator
// must draw it again: without that, a short training ends with one average crop for each class.
import { batchShape, cellsOf, inBatches, stack, unstack } from '@main/datasets/batches';
import { augmenter, MIRRORS_ONLY, stackAugmented } from '@main/datasets/classical';
import type { CropShape } from '@main/domain/augmentation/crop';
import type { Sample } from '@main/domain/augmentation/dataset';
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { range } from 'd3-array';
import { codeOf, readingOf, type Reading } from './discriminator';
import { clustered, CLUSTERS, CODES_A_CLASS, CODES_A_CLUSTER, drawLatent } from './prior';
import { averageRecentWeights, contestLosses, type Batch, type Design, type Recipe } from './recipe';
import { limited, misfitOf, NOISE_FIELDS, render } from './rendering';
import { LATENT_SIZE, sceneOf, type Scene } from './scene';
import { stockNoise } from './speckle';

/** Of the adversarial losses, against the variational bound in nats. */
const CONTEST_WEIGHTS = { discriminator: 10, generator: 6 };
/** Neighbouring cells are correlated, and more so in large crops: this many count, per square root of the cells. */
const INDEPENDENT_CELLS = 20;
const CLIP_NORM = 200;
const CROPS_A_BATCH = 64;

const speckleShape = ({ planes, rows, columns }: CropShape): number[] => [planes, NOISE_FIELDS, rows, columns];
const codesShape = ({ classCount }: Design): number[] => [classCount, CLUSTERS, CODES_A_CLUSTER, LATENT_SIZE];

function generate(root: nn.Scope, design: Design, noise: nn.Tensors, classes: tf.Tensor): tf.Tensor {
  const scope = root.at('generator');
  const latent = drawLatent(root.state('codes', codesShape(design)), classes, noise);
  return limited(render(scope, sceneOf(scope, design, latent, classes), noise.speckle), design.scaling.highDb);
}

function exportEncoder(design: Design, weights: nn.Weights): Uint8Array {
  return nn.exportModel((root, batch) => {
    const cropsDb = root.input('cropsDb', batchShape(batch, design.shape));
    const reading = readingOf(root.at('discriminator'), design, cropsDb, root.input('classes', [batch], 'int32'));
    return { code: codeOf(reading, root.input('noise', [batch, LATENT_SIZE])) };
  }, weights);
}

/** Encodes some training crops of each class, for the prior. */
async function fit(design: Design, weights: nn.Weights, byClass: Sample[][], most = Infinity): Promise<nn.Weights> {
  const encoder = await nn.loadModel(exportEncoder(design, weights));
  const mirror = augmenter(design.shape, MIRRORS_ONLY);
  async function codesOf(samples: Sample[], classIndex: number): Promise<Float32Array[]> {
    const random = nn.randomFor(design.settings.seed, 'codes', classIndex);
    const chosen = repeated(random.shuffle([...samples]), Math.min(most, CODES_A_CLASS));
    const codes: Float32Array[] = [];
    for (const batch of inBatches(chosen, CROPS_A_BATCH)) {
      const { code } = await encoder.predict({
        cropsDb: stackAugmented(batch, mirror, random),
        classes: new Int32Array(batch.length).fill(classIndex),
        noise: nn.normal()([batch.length, LATENT_SIZE], random),
      });
      codes.push(...unstack(code, batch.length));
    }
    return clustered(repeated(codes, CODES_A_CLASS), Math.min(samples.length, most));
  }
  const codes = await Array.fromAsync(byClass, codesOf).finally(encoder.dispose);
  return { codes: { shape: codesShape(design), values: stack(codes.flat()) } };
}

function repeated<Item>(items: Item[], count: number): Item[] {
  return range(count).map((index) => items[index % items.length]);
}

/** Kingma and Welling (2014), equation 10, negated and without its constants. */
function variationalLoss({ shape, scaling }: Design, realDb: tf.Tensor, reading: Reading, scene: Scene): tf.Tensor {
  const { mean, spread } = reading;
  const divergence = tf.mean(tf.sub(tf.mul(tf.add(tf.square(mean), tf.square(spread)), 0.5), tf.log(spread)));
  const misfit = misfitOf(scene, tf.maximum(realDb, scaling.lowDb));
  return tf.add(tf.mul(misfit, INDEPENDENT_CELLS * Math.sqrt(cellsOf(shape))), tf.mul(divergence, LATENT_SIZE));
}

function train(root: nn.Scope, design: Design, { realDb, classes }: Batch): ReturnType<Recipe['train']> {
  const { settings, shape } = design;
  const read = (cropsDb: tf.Tensor): Reading => readingOf(root.at('discriminator'), design, cropsDb, classes);
  const real = read(realDb);
  const code = codeOf(real, root.random([classes.size, LATENT_SIZE], nn.normal()));
  const scene = sceneOf(root.at('generator'), design, code, classes);
  const bound = variationalLoss(design, realDb, real, scene);
  const redrawn = render(root.at('generator'), scene, root.random([classes.size, ...speckleShape(shape)], stockNoise));
  // The discriminator must not win by choosing codes that are drawn badly.
  const fakes = { discriminator: read(nn.stopGradient(redrawn)).logit, generator: read(redrawn).logit };
  for (const network of ['discriminator', 'generator'] as const) {
    const contest = contestLosses(real.logit, fakes[network], settings.flipFactor)[network];
    const loss = tf.add(bound, tf.mul(contest, CONTEST_WEIGHTS[network]));
    nn.adam(root.at(network), loss, { ...settings, clipNorm: CLIP_NORM });
  }
  averageRecentWeights(root);
  return { real: real.logit, fake: fakes.generator };
}

export const recommendedRecipe: Recipe = {
  noiseShapes: (shape) => ({ cluster: [CLUSTERS], blend: [CODES_A_CLUSTER], speckle: speckleShape(shape) }),
  generate,
  fit,
  train,
};
