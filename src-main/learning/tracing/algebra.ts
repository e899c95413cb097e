// Node builders that simplify as they go. Gradients are full of broadcasts, products with one and undone transposes.
import { backend_util, util } from '@tensorflow/tfjs-core';
import { integers, operation, scalar, sizeOf, type Attributes, type ElementType, type Node } from './node';

export const ONNX_TYPES: Record<ElementType, number> = { float32: 1, int32: 6, int64: 7, bool: 9 };

const unexpanded = (x: Node): Node => (x.operator === 'Expand' ? x.inputs[0] : x);

export const broadcastShape = (shapes: number[][]): number[] => shapes.reduce(backend_util.assertAndGetBroadcastShape);

export function expand(x: Node, shape: number[]): Node {
  if (util.arraysEqual(x.shape, shape)) return x;
  return operation('Expand', [unexpanded(x), integers(shape)], shape);
}

export const filled = (value: number, shape: number[], type?: ElementType): Node => expand(scalar(value, type), shape);

function isAll(x: Node, value: number): boolean {
  const { values } = unexpanded(x);
  return values?.length === 1 && values[0] === value;
}

/** One length may be -1, for whatever remains. */
export function reshape(x: Node, lengths: number[]): Node {
  const shape = util.inferFromImplicitShape(lengths, sizeOf(x.shape));
  if (util.arraysEqual(x.shape, shape)) return x;
  if (x.operator === 'Reshape') return reshape(x.inputs[0], shape);
  if (unexpanded(x).shape.length === 0 && x.operator === 'Expand') return expand(x.inputs[0], shape);
  return operation('Reshape', [x, integers(shape)], shape);
}

export function transpose(x: Node, order: number[]): Node {
  if (x.operator === 'Transpose') {
    const earlier = x.attributes.perm as number[];
    return transpose(
      x.inputs[0],
      order.map((axis) => earlier[axis]),
    );
  }
  if (order.every((axis, position) => axis === position)) return x;
  const shape = order.map((axis) => x.shape[axis]);
  return operation('Transpose', [x], shape, { perm: order });
}

/** Works on the operands before they were broadcast, and broadcasts the result, which the next user may skip again. */
export function elementwise(operator: string, operands: Node[], attributes?: Attributes, type?: ElementType): Node {
  const compact = operands.map(unexpanded);
  const result = operation(operator, compact, broadcastShape(compact.map(({ shape }) => shape)), attributes, type);
  return expand(result, broadcastShape(operands.map(({ shape }) => shape)));
}

function withNeutral(operator: string, neutral: number, isCommutative: boolean): (a: Node, b: Node) => Node {
  return (a, b) => {
    const shape = broadcastShape([a.shape, b.shape]);
    if (isAll(b, neutral)) return expand(a, shape);
    if (isCommutative && isAll(a, neutral)) return expand(b, shape);
    return elementwise(operator, [a, b]);
  };
}

export const add = withNeutral('Add', 0, true);
export const subtract = withNeutral('Sub', 0, false);
export const multiply = withNeutral('Mul', 1, true);
export const divide = withNeutral('Div', 1, false);

export function cast(x: Node, type: ElementType): Node {
  return x.type === type ? x : elementwise('Cast', [x], { to: ONNX_TYPES[type] }, type);
}

export function slice(x: Node, begin: number[], shape: number[]): Node {
  const axes = [...shape.keys()].filter((axis) => shape[axis] !== x.shape[axis]);
  if (axes.length === 0) return x;
  const starts = axes.map((axis) => begin[axis]);
  const ends = axes.map((axis) => begin[axis] + shape[axis]);
  return operation('Slice', [x, ...[starts, ends, axes].map(integers)], shape);
}

export function pad(x: Node, paddings: number[][], mode: 'constant' | 'reflect', value = 0): Node {
  if (paddings.flat().every((width) => width === 0)) return x;
  const widths = [0, 1].flatMap((side) => paddings.map((padding) => padding[side]));
  const shape = x.shape.map((length, axis) => paddings[axis][0] + length + paddings[axis][1]);
  return operation('Pad', [x, integers(widths), scalar(value, x.type)], shape, { mode });
}
