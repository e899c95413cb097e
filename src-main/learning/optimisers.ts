import * as tf from '@tensorflow/tfjs-core';
import { gradientsOf } from './gradients';
import type { Scope } from './scope';
import type { Weights } from './weights';

export interface AdamOptions {
  /** A scalar input gives a schedule. */
  learningRate: number | tf.Tensor;
  beta1?: number;
  beta2?: number;
  epsilon?: number;
  /** Decoupled, as in AdamW. Vectors (biases and the gains of norms) are not decayed. */
  weightDecay?: number;
  /** Gradients are scaled down together so that their joint norm is at most this. */
  clipNorm?: number;
}

const ADAM = 'adam:';
const AVERAGE = 'average:';

/** Moves the state `name` a fraction `rate` of the way to `target`, and returns its new value. */
export function blend(
  scope: Scope,
  name: string,
  previous: tf.Tensor,
  target: tf.Tensor,
  rate: number | tf.Tensor,
): tf.Tensor {
  const next = rate === 1 ? target : tf.add(previous, tf.mul(tf.sub(target, previous), rate));
  scope.assign(name, next);
  return next;
}

function blendFromZero(scope: Scope, name: string, target: tf.Tensor, rate: number | tf.Tensor): tf.Tensor {
  return blend(scope, name, scope.state(name, target.shape), target, rate);
}

const complement = (decay: number | tf.Tensor): number | tf.Tensor =>
  typeof decay === 'number' ? 1 - decay : tf.sub(1, decay);

/** 1 - decay ^ updates: the weight that a moving average begun at zero has gathered. */
const gathered = (scope: Scope, name: string, decay: number | tf.Tensor): tf.Tensor =>
  blendFromZero(scope, name, tf.scalar(1), complement(decay));

function clipTogether(gradients: tf.Tensor[], clipNorm: number): tf.Tensor[] {
  const norm = tf.sqrt(tf.addN(gradients.map((gradient) => tf.sum(tf.square(gradient)))));
  const factor = tf.div(clipNorm, tf.maximum(norm, clipNorm));
  return gradients.map((gradient) => tf.mul(gradient, factor));
}

/** One update of every parameter under `scope` that affects `loss` (Kingma and Ba 2015, algorithm 1). */
export function adam(scope: Scope, loss: tf.Tensor, options: AdamOptions): void {
  const { learningRate, beta1 = 0.9, beta2 = 0.999, epsilon = 1e-8, weightDecay = 0, clipNorm } = options;
  const parameters = scope.declared('parameter');
  const found = gradientsOf(loss, Object.values(parameters));
  const names = Object.keys(parameters).filter((_, index) => found[index]);
  if (names.length === 0) throw new Error(`The loss depends on no parameter under "${scope.path}".`);
  const unclipped = found.filter((gradient) => gradient !== undefined);
  const gradients = clipNorm ? clipTogether(unclipped, clipNorm) : unclipped;

  // Both bias corrections are folded into scalars.
  const rootCorrection = tf.sqrt(gathered(scope, `${ADAM}correction2`, beta2));
  const stepSize = tf.div(tf.mul(learningRate, rootCorrection), gathered(scope, `${ADAM}correction1`, beta1));
  const floor = tf.mul(rootCorrection, epsilon);
  const kept = tf.sub(1, tf.mul(learningRate, weightDecay));

  names.forEach((name, index) => {
    const mean = blendFromZero(scope, `${ADAM}mean/${name}`, gradients[index], 1 - beta1);
    const power = blendFromZero(scope, `${ADAM}power/${name}`, tf.square(gradients[index]), 1 - beta2);
    const change = tf.div(tf.mul(mean, stepSize), tf.add(tf.sqrt(power), floor));
    const parameter = parameters[name];
    scope.assign(name, tf.sub(weightDecay && parameter.rank > 1 ? tf.mul(parameter, kept) : parameter, change));
  });
}

/**
 * Keeps an exponential moving average of the parameters and running statistics under `scope`; call it after the
 * optimiser. It is corrected for bias, so the initial weights leave no trace. `finalWeights` reads it.
 */
export function averageWeights(scope: Scope, decay: number | tf.Tensor): void {
  const tensors = Object.entries({ ...scope.declared('parameter'), ...scope.declared('state') });
  const rate = tf.div(complement(decay), gathered(scope, `${AVERAGE}:correction`, decay));
  for (const [name, tensor] of tensors) if (!name.includes(ADAM)) blendFromZero(scope, AVERAGE + name, tensor, rate);
}

/** What inference needs from a trainer that has stepped: averages in place of their weights, and no optimiser state. */
export function finalWeights(weights: Weights): Weights {
  const entries = Object.entries(weights).filter(([name]) => !name.includes(ADAM));
  const final = Object.fromEntries(entries.filter(([name]) => !name.includes(AVERAGE)));
  for (const [name, weight] of entries) {
    const original = name.replace(AVERAGE, '');
    if (original !== name && original in final) final[original] = weight;
  }
  return final;
}
