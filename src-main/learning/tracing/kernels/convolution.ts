// TensorFlow.js puts channels last. The transposes here are lazy: they cancel the layers' own, and each other.
import * as tf from '@tensorflow/tfjs-core';
import { CHANNELS_FIRST, CHANNELS_LAST, FILTER_FROM_TENSORFLOW, FILTER_TO_TENSORFLOW } from '../../layouts';
import { transpose } from '../algebra';
import { cheapestMethod } from '../convolution/cheapest';
import type { Axis, Geometry, Method } from '../convolution/geometry';
import { byWindows } from '../convolution/windows';
import { operation, type Node } from '../node';
import type { Kernels, Operands } from './kernel';

type Shape4 = [number, number, number, number];
type MethodChoice = (geometry: Geometry) => Method;

// From [batch, height, width, channels] to [channels, height, width, batch], and back.
const BATCH_LAST = [3, 1, 2, 0];
// ConvTranspose multiplies image by image, which on maps this small is slower than one product for the batch.
const SMALL_MAP_PIXELS = 16;

function geometryOf(imageShape: number[], filterShape: number[], attributes: Partial<tf.Conv2DAttrs>): Geometry {
  const { strides = 1, pad = 'valid', dilations = 1, dataFormat } = attributes;
  if (dataFormat === 'NCHW' || !tf.backend_util.tupleValuesAreOne(dilations))
    throw new Error('The Conv2D kernel is traced only with channels last and without dilation.');
  const info = tf.backend_util.computeConv2DInfo(imageShape as Shape4, filterShape as Shape4, strides, 1, pad);
  const axis = (index: number, stride: number, padding: number): Axis => ({
    large: imageShape[index + 1],
    small: info.outShape[index + 1],
    taps: filterShape[index],
    stride,
    padding,
  });
  return {
    rows: axis(0, info.strideHeight, info.padInfo.top),
    columns: axis(1, info.strideWidth, info.padInfo.left),
    largeChannels: info.inChannels,
    smallChannels: info.outChannels,
    batch: info.batchSize,
  };
}

/** ONNX's own operators, which any tool that opens an exported model shows and runs well. */
function byOperators(geometry: Geometry): Method {
  const { rows, columns, largeChannels, smallChannels, batch } = geometry;
  const axes = [rows, columns];
  // Negative where no window reaches the far edge.
  const after = axes.map(({ large, small, taps, stride, padding }) => (small - 1) * stride + taps - padding - large);
  const windows = {
    strides: axes.map(({ stride }) => stride),
    pads: [...axes.map(({ padding }) => padding), ...after.map((width) => Math.max(width, 0))],
  };
  function apply(operator: string, maps: Node, filter: Node, shape: number[], extra = {}): Node {
    const images = transpose(transpose(maps, BATCH_LAST), CHANNELS_FIRST);
    const result = operation(operator, [images, filter], [batch, ...shape], { ...windows, ...extra });
    return transpose(transpose(result, CHANNELS_LAST), BATCH_LAST);
  }
  const { grow, filterGradient } = byWindows(geometry);
  return {
    shrink: (large, filter) => apply('Conv', large, filter, [smallChannels, rows.small, columns.small]),
    grow(small, filter) {
      if (rows.small * columns.small <= SMALL_MAP_PIXELS) return grow(small, filter);
      const unused = { output_padding: after.map((width) => Math.max(-width, 0)) };
      return apply('ConvTranspose', small, filter, [largeChannels, rows.large, columns.large], unused);
    },
    filterGradient,
  };
}

function kernelsOf(methodFor: MethodChoice): Kernels {
  const swapped = (maps: Node): Node => transpose(maps, BATCH_LAST);
  return {
    Conv2D({ x, filter }: Operands, attributes: tf.Conv2DAttrs) {
      const { shrink } = methodFor(geometryOf(x.shape, filter.shape, attributes));
      return swapped(shrink(swapped(x), transpose(filter, FILTER_FROM_TENSORFLOW)));
    },
    Conv2DBackpropInput({ dy, filter }: Operands, attributes: tf.Conv2DBackpropInputAttrs) {
      const geometry = geometryOf(attributes.inputShape, filter.shape, attributes);
      const { batch, rows, columns, smallChannels } = geometry;
      if (!tf.util.arraysEqual(dy.shape, [batch, rows.small, columns.small, smallChannels]))
        throw new Error(`A transposed convolution cannot grow [${dy.shape}] to [${attributes.inputShape}].`);
      return swapped(methodFor(geometry).grow(swapped(dy), transpose(filter, FILTER_FROM_TENSORFLOW)));
    },
    Conv2DBackpropFilter({ x, dy }: Operands, attributes: tf.Conv2DBackpropFilterAttrs) {
      const { filterGradient } = methodFor(geometryOf(x.shape, attributes.filterShape, attributes));
      return transpose(filterGradient(swapped(x), swapped(dy)), FILTER_TO_TENSORFLOW);
    },
  };
}

export const convolutionKernels = { training: kernelsOf(cheapestMethod), export: kernelsOf(byOperators) };
