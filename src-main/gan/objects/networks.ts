// A conditional GAN on sets of scatterers. Both networks work on each slot and on the whole set, as EPiC-GAN does for
// particle jets (Buhmann et al. 2023). A penalty on the discriminator's gradient makes it converge (Mescheder et al. 2018).
import type { GanSettings } from '@main/domain/augmentation/gan';
import * as nn from '@main/learning';
import { mapValues } from '@main/learning/engine';
import * as tf from '@tensorflow/tfjs-core';
import { averageRecentWeights, contestLosses, LEAK } from '../networks/recipe';
import { stockNoise } from '../networks/speckle';
import { type Coding, SLOT_SIZE } from './coding';

/** Of each column of the training data, once it is compressed. */
export type Spread = Record<'mean' | 'deviation' | 'low' | 'high', number[]>;

export interface ObjectDesign extends Coding {
  settings: GanSettings;
  classCount: number;
  slotSpread: Spread;
  boxSpread: Spread;
}

/** The generator's standard normal inputs, for one object. */
export const noiseShapes = ({ slots }: Coding): Record<string, number[]> => ({ latent: [32], scatter: [slots, 4] });

const SET_WIDTHS = 8;
const SLOT_WIDTHS = 2;
const PENALTY = 0.1;
const SCORE_WEIGHT = 0.25;
/** The place and size that an object is shown with are off by this share, so that they do not name one training crop. */
export const BOX_BLUR = 0.1;

const layer = (scope: nn.Scope, x: tf.Tensor, width: number): tf.Tensor =>
  tf.leakyRelu(nn.dense(scope, x, width), LEAK);

export const compressedSlot = ({ offsetUnits }: Coding, value: number, column: number): number =>
  column < offsetUnits.length ? Math.asinh(value / offsetUnits[column]) : value;

export const compressedBox = ({ boxUnits }: Coding, value: number, column: number): number =>
  Math.log1p(value / boxUnits[column]);

const standard = (x: tf.Tensor, { mean, deviation }: Spread): tf.Tensor =>
  tf.div(tf.sub(x, tf.tensor(mean)), tf.tensor(deviation));

function conditionOf(scope: nn.Scope, design: ObjectDesign, boxes: tf.Tensor, classes: tf.Tensor): tf.Tensor {
  const width = SET_WIDTHS * design.settings.width;
  const ofClass = nn.embedding(scope.at('class'), classes, design.classCount, width, { initialise: nn.normal(0.5) });
  return tf.add(nn.dense(scope.at('box'), standard(boxes, design.boxSpread), width), ofClass);
}

/** Standardised slots, from compressed boxes. */
function generate(
  scope: nn.Scope,
  design: ObjectDesign,
  noise: nn.Tensors,
  boxes: tf.Tensor,
  classes: tf.Tensor,
): tf.Tensor {
  const { slots, settings } = design;
  const [setWidth, slotWidth] = [SET_WIDTHS * settings.width, SLOT_WIDTHS * settings.width];
  const first = tf.add(
    conditionOf(scope, design, boxes, classes),
    nn.dense(scope.at('latent'), noise.latent, setWidth),
  );
  const whole = layer(scope.at('whole'), tf.leakyRelu(first, LEAK), setWidth);
  const plan = tf.reshape(nn.dense(scope.at('plan'), whole, slots * SLOT_SIZE), [-1, slots, SLOT_SIZE]);
  const own = nn.dense(scope.at('own'), tf.concat([plan, noise.scatter], 2), slotWidth);
  const shared = tf.expandDims(nn.dense(scope.at('shared'), whole, slotWidth), 1);
  const rank = scope.parameter('rank', [slots, slotWidth], nn.normal(0.1));
  const parts = layer(scope.at('parts'), tf.leakyRelu(tf.add(tf.add(own, shared), rank), LEAK), slotWidth);
  return tf.add(plan, nn.dense(scope.at('out'), parts, SLOT_SIZE));
}

function judge(
  scope: nn.Scope,
  design: ObjectDesign,
  sets: tf.Tensor,
  boxes: tf.Tensor,
  classes: tf.Tensor,
): tf.Tensor {
  const { settings } = design;
  const [setWidth, slotWidth] = [SET_WIDTHS * settings.width, SLOT_WIDTHS * settings.width];
  const [seen, condition] = [nn.dropout(scope, sets, settings.dropout), conditionOf(scope, design, boxes, classes)];
  const shared = tf.expandDims(nn.dense(scope.at('shared'), condition, slotWidth), 1);
  const own = tf.leakyRelu(tf.add(nn.dense(scope.at('own'), seen, slotWidth), shared), LEAK);
  const pooled = tf.mean(layer(scope.at('parts'), own, slotWidth), 1);
  // The mean of many slots moves little with one of them.
  const summary = tf.concat([tf.mul(pooled, Math.sqrt(design.slots)), nn.flatten(seen)], 1);
  const whole = tf.leakyRelu(tf.add(nn.dense(scope.at('whole'), summary, setWidth), condition), LEAK);
  return nn.dense(scope.at('logit'), layer(scope.at('top'), whole, setWidth), 1);
}

/**
 * The continuous ranked probability score, from two draws (Gneiting and Raftery 2007, equation 21). It is least where
 * each value has its true distribution, which the contest alone takes many times longer to find.
 */
function rankedScoreOf(given: tf.Tensor, made: tf.Tensor, remade: tf.Tensor): tf.Tensor {
  const distance = (first: tf.Tensor, second: tf.Tensor): tf.Tensor => tf.sum(tf.abs(tf.sub(first, second)));
  return tf.sub(tf.add(distance(made, given), distance(remade, given)), distance(made, remade));
}

/** Takes the compressed `slots` and `boxes` of real objects, and updates both networks once. */
export function trainOnce(root: nn.Scope, design: ObjectDesign, batch: number): { real: tf.Tensor; fake: tf.Tensor } {
  const { settings, slots, boxUnits } = design;
  const classes = root.input('classes', [batch], 'int32');
  const boxesShape = [batch, boxUnits.length];
  const boxes = tf.add(root.input('boxes', boxesShape), root.random(boxesShape, nn.normal(BOX_BLUR)));
  const noise = mapValues(noiseShapes(design), (shape) => root.random([2 * batch, ...shape], stockNoise));
  const condition = [boxes, classes].map((x) => tf.concat([x, x])) as [tf.Tensor, tf.Tensor];
  const [made, remade] = tf.split(generate(root.at('generator'), design, noise, ...condition), 2);
  const given = standard(root.input('slots', [batch, slots, SLOT_SIZE]), design.slotSpread);
  const sets = tf.concat([given, made]);
  const logits = judge(root.at('discriminator'), design, sets, ...condition);
  const [real, fake] = tf.split(logits, 2);
  const [slopes] = nn.gradientsOf(tf.sum(logits), [sets]) as tf.Tensor[];
  const losses = contestLosses(real, fake, settings.flipFactor);
  const penalty = tf.mul(tf.sum(tf.square(slopes)), PENALTY / (2 * batch));
  const score = tf.mul(rankedScoreOf(given, made, remade), SCORE_WEIGHT / batch);
  nn.adam(root.at('generator'), tf.add(losses.generator, score), settings);
  nn.adam(root.at('discriminator'), tf.add(losses.discriminator, penalty), settings);
  averageRecentWeights(root.at('generator'));
  return { real, fake };
}

/** Takes `classes`, `boxes` as `boxValuesOf` gives them, and the noise. Gives `scatterers`, as `slotsOf` does. */
export function exportObjectGenerator(design: ObjectDesign, weights: nn.Weights): Uint8Array {
  const { boxUnits, offsetUnits, slotSpread } = design;
  return nn.exportModel((root, batch) => {
    const noise = mapValues(noiseShapes(design), (shape, name) => root.input(name, [batch, ...shape]));
    const boxes = tf.log1p(tf.div(root.input('boxes', [batch, boxUnits.length]), tf.tensor(boxUnits)));
    const made = generate(root.at('generator'), design, noise, boxes, root.input('classes', [batch], 'int32'));
    const [mean, deviation, low, high] = (['mean', 'deviation', 'low', 'high'] as const).map((key) =>
      tf.tensor(slotSpread[key]),
    );
    const slots = tf.minimum(tf.maximum(tf.add(tf.mul(made, deviation), mean), low), high);
    const [compressed, levelDb] = tf.split(slots, [offsetUnits.length, 1], 2);
    const sinh = tf.mul(tf.sub(tf.exp(compressed), tf.exp(tf.neg(compressed))), 0.5);
    return { scatterers: tf.concat([tf.mul(sinh, tf.tensor(offsetUnits)), levelDb], 2) };
  }, weights);
}
