// The three networks of de Andrade et al. (2023): the MathWorks GAN and CGAN, and the DCGAN of Radford et al. (2015).
import { isConditional } from '@main/domain/augmentation/gan';
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { contestLosses, halved, LEAK, type Design, type Recipe } from './recipe';

interface Variant {
  /** Channels of the first map, in widths. */
  projection: number;
  layer: nn.ConvolutionOptions & { kernel: number };
  /** DCGAN normalises its first map, doubles it by a stride, and updates the discriminator before the generator. */
  isDcgan: boolean;
}

const LATENT_SIZE = 100;
const EMBEDDING_SIZE = 50;

function withClassChannel(scope: nn.Scope, maps: tf.Tensor, classes: tf.Tensor, classCount: number): tf.Tensor {
  const [batch, , rows, columns] = maps.shape as number[];
  const embedded = nn.embedding(scope.at('embedding'), classes, classCount, EMBEDDING_SIZE, {
    initialise: nn.normal(0.01),
  });
  const channel = nn.dense(scope.at('class'), embedded, rows * columns);
  return tf.concat([maps, tf.reshape(channel, [batch, 1, rows, columns])], 1);
}

/** The 4 x 4 map, and how it grows to 8 x 8. Smaller crops get smaller maps. */
function firstGrowth({ shape }: Design, { layer, isDcgan }: Variant): { size: number[]; layer: nn.ConvolutionOptions } {
  if (isDcgan) return { size: halved(shape, 4), layer: { ...layer, stride: 2 } };
  const grown = halved(shape, 3);
  const kernel = grown.map((length) => Math.min(layer.kernel, length)) as [number, number];
  return { size: grown.map((length, axis) => length - kernel[axis] + 1), layer: { kernel, padding: 'valid' } };
}

/** Crops from -1 to 1. */
function generator(
  scope: nn.Scope,
  design: Design,
  variant: Variant,
  latent: tf.Tensor,
  classes: tf.Tensor,
): tf.Tensor {
  const { settings, shape, classCount } = design;
  const first = firstGrowth(design, variant);
  const channels = variant.projection * settings.width;
  const projected = nn.dense(scope.at('project'), latent, channels * first.size[0] * first.size[1], variant.layer);
  let maps = tf.reshape(projected, [-1, channels, ...first.size]);
  if (variant.isDcgan) maps = tf.relu(nn.batchNorm(scope.at('norm'), maps));
  if (isConditional(settings.preset)) maps = withClassChannel(scope, maps, classes, classCount);

  const doubling = { ...variant.layer, stride: 2 };
  for (const depth of [3, 2, 1]) {
    const options = { ...(depth === 3 ? first.layer : doubling), outputSize: halved(shape, depth) };
    maps = nn.conv2dTranspose(scope.at(`conv${depth}`), maps, settings.width * 2 ** (depth - 1), options);
    maps = tf.relu(nn.batchNorm(scope.at(`norm${depth}`), maps));
  }
  const last = { ...doubling, outputSize: halved(shape, 0) };
  return tf.tanh(nn.conv2dTranspose(scope.at('conv0'), maps, shape.planes, last));
}

function discriminator(
  scope: nn.Scope,
  { settings, classCount }: Design,
  { layer }: Variant,
  crops: tf.Tensor,
  classes: tf.Tensor,
): tf.Tensor {
  let maps = nn.dropout(scope, crops, settings.dropout);
  if (isConditional(settings.preset)) maps = withClassChannel(scope, maps, classes, classCount);
  for (const depth of [0, 1, 2, 3]) {
    maps = nn.conv2d(scope.at(`conv${depth}`), maps, settings.width * 2 ** depth, { ...layer, stride: 2 });
    maps = tf.leakyRelu(depth === 0 ? maps : nn.batchNorm(scope.at(`norm${depth}`), maps), LEAK);
  }
  // The last convolution covers the whole map, so it is a dense layer.
  return nn.dense(scope.at('logit'), nn.flatten(maps), 1, layer);
}

/**
 * The levels that span -1 to 1. Zero is the mean level: dropout sets cells to zero, and at any other level it would bury
 * the speckle and the faint echoes in noise of its own.
 */
function rangeOf({ scaling: { lowDb, meanDb, highDb } }: Design): { middleDb: number; halfDb: number } {
  return { middleDb: meanDb, halfDb: Math.max(highDb - meanDb, meanDb - lowDb) };
}

function paperRecipe(variant: Variant): Recipe {
  return {
    noiseShapes: () => ({ latent: [LATENT_SIZE] }),
    generate(root, design, { latent }, classes) {
      const { middleDb, halfDb } = rangeOf(design);
      return tf.add(tf.mul(generator(root.at('generator'), design, variant, latent, classes), halfDb), middleDb);
    },
    train(root, design, { realDb, classes }) {
      const { settings } = design;
      const { middleDb, halfDb } = rangeOf(design);
      const judge = (crops: tf.Tensor): tf.Tensor =>
        discriminator(root.at('discriminator'), design, variant, crops, classes);
      const latent = root.random([classes.size, LATENT_SIZE], nn.normal());
      const generated = generator(root.at('generator'), design, variant, latent, classes);
      const real = judge(tf.clipByValue(tf.mul(tf.sub(realDb, middleDb), 1 / halfDb), -1, 1));
      const fake = judge(generated);
      nn.adam(root.at('discriminator'), contestLosses(real, fake, settings.flipFactor).discriminator, settings);
      const latest = variant.isDcgan ? judge(generated) : fake;
      nn.adam(root.at('generator'), contestLosses(real, latest, settings.flipFactor).generator, settings);
      return { real, fake };
    },
  };
}

export const PAPER_RECIPES = {
  gan: paperRecipe({ projection: 8, layer: { kernel: 5 }, isDcgan: false }),
  cgan: paperRecipe({ projection: 16, layer: { kernel: 5 }, isDcgan: false }),
  dcgan: paperRecipe({
    projection: 8,
    layer: { kernel: 4, bias: false, initialise: nn.normal(0.02) },
    isDcgan: true,
  }),
};
