// A small conditional VAE-GAN (Larsen et al. 2016). The discriminator also encodes each real crop, and the generator
// must draw it again: without that, a short training ends with one average crop for each class.
import { standardise } from '@main/classify/network';
import { cellsOf } from '@main/datasets/batches';
import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import { contestLosses, LEAK, type Batch, type Design, type Recipe } from './recipe';
import { DOUBLING, HIDDEN_SIZE, LATENT_SIZE, sceneOf } from './scene';
import { SPECKLE_VARIANCE_DB2, speckleDb } from './speckle';

const VERDICT_SIZE = 64;
/** Of the adversarial losses, against the variational bound in nats. */
const CONTEST_WEIGHTS = { discriminator: 10, generator: 6 };
/** Neighbouring cells are correlated, and more so in large crops: this many count, per square root of the cells. */
const INDEPENDENT_CELLS = 10.4;
const LEAST_VARIANCE_DB2 = 1;
const CLIP_NORM = 200;
const AVERAGE_DECAY = 0.99;

function generate(root: nn.Scope, design: Design, noise: nn.Tensors, classes: tf.Tensor): tf.Tensor {
  const scope = root.at('generator');
  const { levelDb, depth } = sceneOf(scope, design, noise.latent, classes);
  return tf.add(levelDb, tf.mul(depth, speckleDb(scope.at('speckle'), noise.speckle)));
}

/** The logit takes a projection on the class (Miyato and Koyama 2018). `code` describes the crop's latent values. */
function discriminator(scope: nn.Scope, design: Design, cropsDb: tf.Tensor, classes: tf.Tensor): nn.Tensors {
  const { settings, classCount, scaling } = design;
  const ofClass = (name: string, size: number): tf.Tensor =>
    nn.embedding(scope.at(name), classes, classCount, size, { initialise: nn.glorot });
  let maps = nn.dropout(scope, standardise(cropsDb, scaling), settings.dropout);
  for (const depth of [0, 1, 2])
    maps = tf.leakyRelu(nn.conv2d(scope.at(`conv${depth}`), maps, settings.width * 2 ** depth, DOUBLING), LEAK);
  const hidden = nn.dense(scope.at('hidden'), nn.flatten(maps), HIDDEN_SIZE);
  const features = tf.leakyRelu(tf.add(hidden, ofClass('bias', HIDDEN_SIZE)), LEAK);
  const verdict = tf.leakyRelu(nn.dense(scope.at('top'), features, VERDICT_SIZE), LEAK);
  const projection = tf.sum(tf.mul(verdict, ofClass('class', VERDICT_SIZE)), 1, true);
  return {
    logit: tf.add(nn.dense(scope.at('logit'), verdict, 1), projection),
    code: nn.dense(scope.at('code'), features, 2 * LATENT_SIZE, { initialise: nn.normal(0.02) }),
  };
}

/** Kingma and Welling (2014), equation 10, negated and without its constants. Speckle is the likelihood's noise. */
function variationalLoss(root: nn.Scope, design: Design, { realDb, classes }: Batch, code: tf.Tensor): tf.Tensor {
  const [mean, spreadLogit] = tf.split(code, 2, 1);
  const spread = tf.sigmoid(spreadLogit);
  const latent = tf.add(mean, tf.mul(spread, root.random(mean.shape, nn.normal())));
  const { levelDb, depth } = sceneOf(root.at('generator'), design, latent, classes);
  const variance = tf.add(tf.mul(tf.square(depth), SPECKLE_VARIANCE_DB2), LEAST_VARIANCE_DB2);
  const error = tf.square(tf.sub(tf.maximum(realDb, design.scaling.lowDb), levelDb));
  const misfit = tf.mean(tf.add(tf.div(error, variance), tf.log(variance)));
  const divergence = tf.mean(tf.sub(tf.mul(tf.add(tf.square(mean), tf.square(spread)), 0.5), tf.log(spread)));
  const cells = INDEPENDENT_CELLS * Math.sqrt(cellsOf(design.shape));
  return tf.add(tf.mul(misfit, cells / 2), tf.mul(divergence, LATENT_SIZE));
}

export const recommendedRecipe: Recipe = {
  noiseShapes: ({ planes, rows, columns }) => ({ latent: [LATENT_SIZE], speckle: [planes, 2, rows, columns] }),
  generate,
  train(root, design, batch) {
    const { realDb, classes, noise } = batch;
    const [real, fake] = [realDb, generate(root, design, noise, classes)].map((cropsDb) =>
      discriminator(root.at('discriminator'), design, cropsDb, classes),
    );
    const bound = variationalLoss(root, design, batch, real.code);
    const losses = contestLosses(real.logit, fake.logit, design.settings.flipFactor);
    for (const network of ['discriminator', 'generator'] as const) {
      const loss = tf.add(bound, tf.mul(losses[network], CONTEST_WEIGHTS[network]));
      nn.adam(root.at(network), loss, { ...design.settings, clipNorm: CLIP_NORM });
    }
    nn.averageWeights(root.at('generator'), AVERAGE_DECAY);
    return { real: real.logit, fake: fake.logit };
  },
};
