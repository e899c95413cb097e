import { fromBinary } from '@bufbuild/protobuf';
import * as nn from '@main/learning';
import { traceStep } from '@main/learning/onnx-engine';
import { evaluate } from '@main/learning/scope';
import { sizeOf } from '@main/learning/tracing/node';
import { schedule } from '@main/learning/tracing/schedule';
import * as tf from '@tensorflow/tfjs-core';
import { ModelProtoSchema } from 'onnx-buf';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { runOnce } from './reference';

function scheduled(shape: number[], layer: (x: tf.Tensor, scope: nn.Scope) => tf.Tensor) {
  const step = (root: nn.Scope) => ({ y: layer(root.input('x', shape), root) });
  return schedule(Object.values(traceStep((supply) => evaluate(step, true, supply)).outputs));
}

const operators = (...args: Parameters<typeof scheduled>) =>
  scheduled(...args).nodes.flatMap(({ operator, inputs }) => (inputs.length > 0 ? [operator] : []));

describe('traced graphs', () => {
  const options = { kernel: 3, stride: 2, bias: false };
  const network = (x: tf.Tensor, root: nn.Scope) => {
    const hidden = tf.relu(nn.batchNorm(root.at('norm'), nn.conv2d(root.at('down'), x, 4, options)));
    return nn.conv2dTranspose(root.at('up'), hidden, 1, options);
  };

  it('change the layout of maps only on the way in and out', () => {
    const { nodes } = scheduled([2, 1, 16, 16], network);
    expect(nodes.filter(({ operator, shape }) => operator === 'Transpose' && sizeOf(shape) > 4)).toHaveLength(2);
  });

  it('export convolutions as ONNX’s own operators', async () => {
    const step = (root: nn.Scope, batch = 2) => ({ y: network(root.input('x', [batch, 1, 16, 16]), root) });
    const trainer = await nn.createTrainer(step, { seed: 1 });
    const { graph } = fromBinary(ModelProtoSchema, nn.exportModel(step, await trainer.weights()));
    const moving = graph?.node.map(({ opType }) => opType).filter((name) => /Conv|Transpose|Gather/.test(name));
    expect(moving).toEqual(['Conv', 'ConvTranspose']);
  });

  it('drop dead, repeated and neutral work', () => {
    const wasteful = (x: tf.Tensor) => [tf.exp(x), tf.add(tf.sin(x), tf.mul(tf.sin(x), tf.ones([4])))][1];
    expect(operators([4], wasteful)).toEqual(['Sin', 'Add']);
  });

  it('may be deeper than the call stack', () => {
    const chain = (x: tf.Tensor) => Array.from({ length: 20_000 }).reduce((y: tf.Tensor) => tf.sin(y), x);
    expect(operators([1], chain)).toHaveLength(20_000);
  });
});

describe('RADARDESK_THREADS', () => {
  afterEach(() => vi.unstubAllEnvs());

  it.each(['0', 'many', '1.5'])('refuses "%s"', async (setting) => {
    vi.stubEnv('RADARDESK_THREADS', setting);
    await expect(runOnce(() => ({ y: tf.scalar(1) }))).rejects.toThrow('Set it to a number of threads');
  });
});
