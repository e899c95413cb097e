// Runs a step's ops one by one on libtensorflow, through the optional @tensorflow/tfjs-node-gpu.
import * as tf from '@tensorflow/tfjs-core';
import { createRequire } from 'node:module';
import { mapValues, type Engine, type Program, type Session } from './engine';
import { loadPart } from './engines/parts';
import type { Weights } from './weights';

const BACKEND = 'tensorflow';

function registerBackend(): void {
  // It would otherwise take all of the GPU's memory from the other jobs, and log every library that it opens.
  process.env.TF_FORCE_GPU_ALLOW_GROWTH ??= 'true';
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // The package calls functions that Node has deprecated, and two that it has dropped.
  process.noDeprecation = true;
  const util = createRequire(import.meta.url)('node:util');
  util.isArray ??= Array.isArray;
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  // It brings its own copy of TensorFlow.js, which shares our registries and would warn that it does.
  tf.env().set('PROD', true);
  loadPart('tensorflow');
}

const valuesOf = (tensor: tf.Tensor): Float32Array => Float32Array.from(tensor.dataSync());

async function start(program: Program, weights: Weights): Promise<Session> {
  if (!tf.findBackendFactory(BACKEND)) registerBackend();
  if (!(await tf.setBackend(BACKEND))) throw new Error('TensorFlow did not start.');
  const state = mapValues(weights, ({ values, shape }) => tf.tensor(values, shape));
  return {
    run: async (feeds) =>
      tf.tidy(() => {
        const { outputs, updates } = program(
          ({ name, shape, type }) => state[name] ?? tf.tensor(feeds[name], shape, type),
        );
        const values = mapValues(outputs, valuesOf);
        for (const [name, tensor] of Object.entries(updates)) {
          state[name].dispose();
          state[name] = tf.keep(tensor);
        }
        return values;
      }),
    weights: async () => mapValues(state, (tensor) => ({ shape: tensor.shape, values: valuesOf(tensor) })),
    dispose: async () => tf.dispose(state),
  };
}

export const tensorflowEngine: Engine = { start };
