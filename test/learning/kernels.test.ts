import * as nn from '@main/learning';
import * as tf from '@tensorflow/tfjs-core';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { expectClose, expectSameAsReference, runOnce } from './reference';

const SHAPE = [3, 4, 5];
const positive = (x: tf.Tensor) => tf.add(tf.abs(x), 0.5);
const mirrored = (x: tf.Tensor) => tf.reverse(x, [0, 2]);
const onlyWhere = (mask: tf.Tensor, x: tf.Tensor) => tf.mul(tf.cast(mask, 'float32'), x);
const UNARY = 'abs ceil cos erf exp floor neg relu round sigmoid sign sin softplus square tanh softmax logSoftmax';

const OPS: Record<string, (x: tf.Tensor) => tf.Tensor> = {
  ...Object.fromEntries(UNARY.split(' ').map((name) => [name, tf[name as 'abs']])),
  logarithms: (x) => tf.add(tf.log(positive(x)), tf.log1p(positive(x))),
  roots: (x) => tf.addN([tf.sqrt(positive(x)), tf.rsqrt(positive(x)), tf.reciprocal(positive(x))]),
  powers: (x) => tf.add(tf.pow(positive(x), x), tf.pow(x, 3)),
  leakyRelu: (x) => tf.leakyRelu(x, 0.2),
  clipByValue: (x) => tf.clipByValue(x, -0.5, 1),
  'broadcast arithmetic': (x) => tf.div(tf.sub(tf.mean(x, 0), x), positive(tf.sum(x, 2, true))),
  'neutral operands that broadcast': (x) => tf.add(tf.zeros([2, 1, 1, 1]), tf.mul(tf.ones(SHAPE), tf.sum(x, 0))),
  squaredDifference: (x) => tf.squaredDifference(x, mirrored(x)),
  'maximum and minimum': (x) => tf.minimum(tf.maximum(x, -0.3), mirrored(x)),
  where: (x) => tf.where(tf.logicalAnd(tf.greater(x, -1), tf.lessEqual(x, 1)), x, tf.square(x)),
  comparisons: (x) => onlyWhere(tf.logicalOr(tf.less(x, -1), tf.notEqual(tf.argMax(x, 0), tf.argMin(tf.abs(x), 0))), x),
  'max and min': (x) => tf.add(tf.max(x, [0, 2]), tf.min(x)),
  logSumExp: (x) => tf.logSumExp(tf.mul(x, 50), 1),
  'reductions of a broadcast': (x) => tf.sum(tf.broadcastTo(tf.mean(x, 1, true), SHAPE), [1, 2]),
  transposes: (x) => tf.transpose(tf.transpose(x, [1, 2, 0]), [1, 0, 2]),
  'concat and slice': (x) => tf.concat([x, tf.slice(x, [0, 1, 0], [-1, 2, -1])], 1),
  'split and stack': (x) => tf.stack(tf.split(x, 2, 1).reverse(), 2),
  'unstack and expandDims': (x) => tf.expandDims(tf.unstack(x, 1)[2], -1),
  pad: (x) =>
    tf.pad(
      x,
      [
        [0, 0],
        [1, 2],
        [3, 0],
      ],
      7,
    ),
  tile: (x) => tf.tile(x, [2, 1, 3]),
  gather: (x) => tf.gather(x, tf.tensor([3, 0, 3, 1], [2, 2], 'int32'), 1),
  'oneHot and range': (x) => tf.mul(x, tf.oneHot(tf.range(3, -1, -1, 'int32'), 5, 2, -1, 'float32')),
  'transposed products': (x) => tf.matMul(tf.matMul(x, mirrored(x), true, false), x, true, true),
};

describe('traced kernels', () => {
  it.each(Object.keys(OPS))('%s matches the reference backend', (name) =>
    expectSameAsReference(SHAPE, (_, x) => OPS[name](x)),
  );

  it('convolutions of any geometry match the reference backend', async () => {
    const pairs = (max: number) => fc.tuple(fc.integer({ min: 1, max }), fc.integer({ min: 1, max }));
    const options = fc.record({ kernel: pairs(5), stride: pairs(3), padding: fc.constantFrom('same', 'valid') });
    const layers = fc.constantFrom(nn.conv2d, nn.conv2dTranspose);
    await fc.assert(
      fc.asyncProperty(layers, options, pairs(9), pairs(3), async (layer, option, size, [inputs, outputs]) => {
        const fits = size.every((length, axis) => length >= option.kernel[axis]);
        fc.pre(fits || option.padding === 'same' || layer === nn.conv2dTranspose);
        await expectSameAsReference([2, inputs, ...size], (scope, x) => layer(scope, x, outputs, option));
      }),
      { numRuns: 60 },
    );
  });

  it('sums long rows of products as the reference backend does', () =>
    expectSameAsReference([2, 3, 600], (_, x) => {
      const products = tf.mul(x, mirrored(x));
      return tf.concat(
        [tf.mean(products, 2), tf.mean(products, [1, 2], true), tf.mean(products, [0, 2])].map((sums) =>
          tf.reshape(sums, [-1]),
        ),
      );
    }));

  it('keeps the softplus of many values exact in both tails', async () => {
    const values = Float32Array.from({ length: 5000 }, (_, index) => index / 30 - 80);
    const { y } = await runOnce((root) => ({ y: tf.softplus(root.parameter('x', [5000], () => values)) }));
    const ratios = values.map((value, index) => y[index] / Math.log1p(Math.exp(value)));
    expectClose(
      ratios,
      ratios.map(() => 1),
      'ratio to the exact value',
      3e-4,
    );
  });

  it('mirrors the edges', async () => {
    const { y } = await runOnce(() => ({ y: tf.mirrorPad(tf.tensor([1, 2, 3]), [[2, 1]], 'reflect') }));
    expectClose(y, [3, 2, 1, 2, 3, 2]);
  });

  it('stops gradients', async () => {
    const { gradient } = await runOnce((root) => {
      const x = root.parameter('x', [], nn.filledWith(3));
      return { gradient: nn.gradientsOf(tf.mul(x, nn.stopGradient(x)), [x])[0] as tf.Tensor };
    });
    expectClose(gradient, [3]);
  });

  it('names a kernel that it lacks', async () => {
    await expect(runOnce(() => ({ y: tf.atanh(tf.ones([2])) }))).rejects.toThrow(`Kernel 'Atanh' not registered`);
  });

  it('says that traced tensors have no values', async () => {
    await expect(runOnce(() => ({ y: tf.tensor(tf.ones([2]).dataSync()) }))).rejects.toThrow('has no values');
  });
});
