import { ENGINE_NAMES } from '@main/domain/engines';
import { createTrainer, gradientsOf, normal, type Engine, type Scope, type Tensors } from '@main/learning';
import { mapValues } from '@main/learning/engine';
import { overridingSetting } from '@main/learning/engines/memory';
import { engineNamed } from '@main/learning/engines/named';
import '@tensorflow/tfjs-backend-cpu';
import * as tf from '@tensorflow/tfjs-core';
import { expect } from 'vitest';

// Silences the advice to install a native backend.
tf.env().set('PROD', true);

/** Runs every op at once on TensorFlow.js's plain JavaScript backend. */
export const referenceEngine: Engine = {
  async start(program, initial) {
    const weights = { ...initial };
    return {
      async run(feeds) {
        await tf.setBackend('cpu');
        return tf.tidy(() => {
          const { outputs, updates } = program(({ name, shape, type }) =>
            tf.tensor(feeds[name] ?? weights[name].values, shape, type),
          );
          for (const [name, tensor] of Object.entries(updates))
            weights[name] = { shape: tensor.shape, values: Float32Array.from(tensor.dataSync()) };
          return mapValues(outputs, (tensor) => Float32Array.from(tensor.dataSync()));
        });
      },
      weights: async () => ({ ...weights }),
      dispose: async () => {},
    };
  },
};

export function expectClose(actual: ArrayLike<number>, expected: ArrayLike<number>, what = '', tolerance = 1e-4) {
  expect(actual.length, what).toBe(expected.length);
  const errors = Array.from(expected, (value, index) => Math.abs(actual[index] - value) / (1 + Math.abs(value)));
  expect(Math.max(...errors), what).toBeLessThan(tolerance);
}

/** RADARDESK_ENGINE puts every op and layer to the test on another engine. */
const testedEngine = engineNamed(ENGINE_NAMES.find((name) => name === overridingSetting()) ?? 'cpu');

export async function runOnce(step: (root: Scope) => Tensors, engine = testedEngine) {
  const trainer = await createTrainer(step, { seed: 1, engine });
  const outputs = await trainer.step();
  const state = mapValues(await trainer.weights(), ({ values }) => values);
  await trainer.dispose();
  return { ...state, ...outputs };
}

export type Layer = (scope: Scope, x: tf.Tensor) => tf.Tensor;

/** Compares a layer's output, its state and its gradients, for the input and every parameter, with the reference. */
export async function expectSameAsReference(shape: number[], layer: Layer) {
  function step(root: Scope) {
    const y = layer(root.at('layer'), root.parameter('x', shape, normal()));
    const parameters = root.declared('parameter');
    const gradients = gradientsOf(tf.mul(y, root.random(y.shape, normal())), Object.values(parameters));
    const named = Object.keys(parameters).map((name, index) => [`gradient of ${name}`, gradients[index]]);
    return { y, shape: tf.tensor([y.rank, ...y.shape]), ...Object.fromEntries(named) };
  }
  const [actual, expected] = [await runOnce(step), await runOnce(step, referenceEngine)];
  for (const name of Object.keys(expected)) expectClose(actual[name], expected[name], name);
}
