import * as nn from '@main/learning';
import { traceStep } from '@main/learning/onnx-engine';
import { evaluate } from '@main/learning/scope';
import { peakBytes, schedule } from '@main/learning/tracing/schedule';
import * as tf from '@tensorflow/tfjs-core';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { runOnce } from './reference';

function scheduled(shape: number[], layer: (x: tf.Tensor, scope: nn.Scope) => tf.Tensor) {
  const step = (root: nn.Scope) => ({ y: layer(root.input('x', shape), root) });
  return schedule(Object.values(traceStep((supply) => evaluate(step, true, supply)).outputs));
}

const operators = (...args: Parameters<typeof scheduled>) =>
  scheduled(...args).nodes.flatMap(({ operator, inputs }) => (inputs.length > 0 ? [operator] : []));

describe('traced graphs', () => {
  it('hold no layout changes between convolutions', () => {
    const options = { kernel: 3, stride: 2, bias: false };
    const network = (x: tf.Tensor, root: nn.Scope) =>
      nn.conv2dTranspose(root.at('up'), tf.relu(nn.conv2d(root.at('down'), x, 4, options)), 1, options);
    expect(operators([2, 1, 16, 16], network)).toEqual(['Conv', 'Relu', 'ConvTranspose']);
  });

  it('drop dead, repeated and neutral work', () => {
    const wasteful = (x: tf.Tensor) => [tf.exp(x), tf.add(tf.sin(x), tf.mul(tf.sin(x), tf.ones([4])))][1];
    expect(operators([4], wasteful)).toEqual(['Sin', 'Add']);
  });

  it('may be deeper than the call stack', () => {
    const chain = (x: tf.Tensor) => Array.from({ length: 20_000 }).reduce((y: tf.Tensor) => tf.sin(y), x);
    expect(operators([1], chain)).toHaveLength(20_000);
  });

  it('count a result’s memory until its last use', () => {
    expect(peakBytes(scheduled([100], (x) => tf.sin(tf.sin(tf.sin(x)))))).toBe(800);
    expect(peakBytes(scheduled([100], (x) => tf.add(x, tf.sin(tf.sin(x)))))).toBe(1200);
  });
});

describe('RADARDESK_THREADS', () => {
  afterEach(() => vi.unstubAllEnvs());

  it.each(['0', 'many', '1.5'])('refuses "%s"', async (setting) => {
    vi.stubEnv('RADARDESK_THREADS', setting);
    await expect(runOnce(() => ({ y: tf.scalar(1) }))).rejects.toThrow('Set it to a number of threads');
  });
});
