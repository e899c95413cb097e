import * as tf from '@tensorflow/tfjs-core';
import { cast, concatenate, elementwise, expand, filled, pad, reshape, slice, transpose } from '../algebra';
import { constant, integers, operation, scalar, type ElementType, type Node } from '../node';
import { infoOf, type Kernels, type Operands } from './kernel';

const axisOf = (axis: number, rank: number): number => (axis < 0 ? axis + rank : axis);
const insertAxis = (x: Node, axis: number): Node =>
  reshape(x, x.shape.toSpliced(axisOf(axis, x.shape.length + 1), 0, 1));

function split(x: Node, lengths: number[], axis: number): Node[] {
  const origin = x.shape.map(() => 0);
  let end = 0;
  return lengths.map((length) => slice(x, origin.with(axis, (end += length) - length), x.shape.with(axis, length)));
}

function unpack({ value }: Operands, { axis }: tf.UnpackAttrs): Node[] {
  const parts = split(value, new Array(value.shape.at(axis)).fill(1), axis);
  return parts.map((part) => reshape(part, value.shape.toSpliced(axis, 1)));
}

function tile({ x }: Operands, { reps }: tf.TileAttrs): Node {
  const shape = x.shape.map((length, axis) => length * reps[axis]);
  const isBroadcast = x.shape.every((length, axis) => length === 1 || reps[axis] === 1);
  return isBroadcast ? expand(x, shape) : operation('Tile', [x, integers(reps)], shape);
}

function reverse({ x }: Operands, { dims }: tf.ReverseAttrs): Node {
  const axes = tf.util.parseAxisParam(dims, x.shape);
  const backwards = axes.map(() => -1);
  const beforeFirst = axes.map((axis) => -x.shape[axis] - 1);
  return operation('Slice', [x, ...[backwards, beforeFirst, axes, backwards].map(integers)], x.shape);
}

function mirrorPad({ x }: Operands, { paddings, mode }: tf.MirrorPadAttrs): Node {
  if (mode !== 'reflect') throw new Error(`The MirrorPad kernel is traced only in 'reflect' mode.`);
  return pad(x, paddings, mode);
}

function gather({ x, indices }: Operands, { axis = 0, batchDims }: tf.GatherV2Attrs): Node {
  if (batchDims) throw new Error('The GatherV2 kernel is traced without batchDims: flatten the batch into the axis.');
  return operation('Gather', [x, indices], x.shape.toSpliced(axis, 1, ...indices.shape), { axis });
}

/** The gradient of a gather. ScatterElements adds in a fixed order, so that steps repeat exactly. */
function segmentSum({ x, segmentIds }: Operands, { numSegments }: tf.UnsortedSegmentSumAttrs): Node {
  const shape = x.shape.with(0, numSegments);
  const column = x.shape.map((length, axis) => (axis === 0 ? length : 1));
  const targets = expand(reshape(segmentIds, column), x.shape);
  return operation('ScatterElements', [filled(0, shape), targets, x], shape, { axis: 0, reduction: 'add' });
}

function range(_: Operands, { start, stop, step, dtype }: tf.RangeAttrs): Node {
  const length = Math.ceil((stop - start) / step);
  const values = Float32Array.from({ length }, (__, index) => start + index * step);
  return cast(constant(values, [length], 'float32'), dtype);
}

function oneHot({ indices }: Operands, { depth, onValue, offValue, dtype }: tf.OneHotAttrs): Node {
  const positions = range({}, { start: 0, stop: depth, step: 1, dtype: 'int32' });
  const isHot = elementwise('Equal', [insertAxis(indices, -1), positions], {}, 'bool');
  return cast(elementwise('Where', [isHot, scalar(onValue), scalar(offValue)], {}, 'float32'), dtype as ElementType);
}

export const shapeKernels: Kernels = {
  Reshape: ({ x }, { shape }: tf.ReshapeAttrs) => reshape(x, shape),
  ExpandDims: ({ input }, { dim }: tf.ExpandDimsAttrs) => insertAxis(input, dim),
  Transpose: ({ x }, { perm }: tf.TransposeAttrs) => transpose(x, perm),
  Concat: (parts, { axis }: tf.ConcatAttrs) => concatenate(Object.values(parts), axis),
  Pack: (parts, { axis }: tf.PackAttrs) =>
    concatenate(
      Object.values(parts).map((part) => insertAxis(part, axis)),
      axis,
    ),
  Unpack: unpack,
  SplitV: ({ x }, { numOrSizeSplits, axis }: tf.SplitVAttrs) =>
    split(x, tf.backend_util.prepareSplitSize(infoOf(x), numOrSizeSplits, axisOf(axis, x.shape.length)), axis),
  Slice: ({ x }, { begin, size }: tf.SliceAttrs) => {
    const [starts, shape] = tf.slice_util.parseSliceParams(infoOf(x), begin, size);
    tf.slice_util.assertParamsValid(infoOf(x), starts, shape);
    return slice(x, starts, shape);
  },
  PadV2: ({ x }, { paddings, constantValue }: tf.PadV2Attrs) => pad(x, paddings, 'constant', constantValue),
  MirrorPad: mirrorPad,
  Tile: tile,
  Reverse: reverse,
  GatherV2: gather,
  UnsortedSegmentSum: segmentSum,

  Fill: (_, { shape, value, dtype }: { shape: number[]; value: number; dtype?: ElementType }) =>
    filled(value, shape, dtype),
  ZerosLike: ({ x }) => filled(0, x.shape, x.type),
  OnesLike: ({ x }) => filled(1, x.shape, x.type),
  Range: range,
  OneHot: oneHot,
};
