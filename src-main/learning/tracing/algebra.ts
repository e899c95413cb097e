// Node builders that simplify as they go. Gradients are full of broadcasts, products with one and undone transposes.
// Broadcasts and transposes are lazy: the next builder looks through them, so most are never computed.
import { backend_util, util } from '@tensorflow/tfjs-core';
import { integers, operation, scalar, sizeOf, type Attributes, type ElementType, type Node } from './node';

export const ONNX_TYPES: Record<ElementType, number> = { float32: 1, int32: 6, int64: 7, bool: 9 };

const unexpanded = (x: Node): Node => (x.operator === 'Expand' ? x.inputs[0] : x);

const broadcastShape = (shapes: number[][]): number[] => shapes.reduce(backend_util.assertAndGetBroadcastShape);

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

export const inverseOf = (order: number[]): number[] => order.map((_, axis) => order.indexOf(axis));

/** The transpose that all the operands of full size have just been through, if there is one. */
function sharedOrder(operands: Node[], shape: number[]): number[] | undefined {
  const orders = operands
    .filter((operand) => util.arraysEqual(operand.shape, shape))
    .map(({ operator, attributes }) => (operator === 'Transpose' ? (attributes.perm as number[]) : undefined));
  return orders.every((order) => String(order) === String(orders[0])) ? orders[0] : undefined;
}

function inSharedOrder(operands: Node[], build: (operands: Node[], shape: number[]) => Node): Node {
  const shape = broadcastShape(operands.map((operand) => operand.shape));
  const order = sharedOrder(operands, shape);
  if (!order) return build(operands, shape);
  const undoing = inverseOf(order);
  const before = operands.map((operand) => {
    if (operand.shape.length === 0) return operand;
    const missingAxes = shape.slice(operand.shape.length).fill(1);
    return transpose(reshape(operand, [...missingAxes, ...operand.shape]), undoing);
  });
  const shapeBefore = undoing.map((axis) => shape[axis]);
  return transpose(build(before, shapeBefore), order);
}

/** Works on the operands before they were broadcast, and broadcasts the result, which the next user may skip again. */
export function elementwise(operator: string, operands: Node[], attributes?: Attributes, type?: ElementType): Node {
  const result = inSharedOrder(operands.map(unexpanded), (inputs, shape) =>
    operation(operator, inputs, shape, attributes, type),
  );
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

export function concatenate(parts: Node[], axis: number): Node {
  const length = parts.reduce((sum, { shape }) => sum + (shape.at(axis) ?? 0), 0);
  return operation('Concat', parts, parts[0].shape.with(axis, length), { axis });
}

/** Keeps the reduced axes, at length 1. */
export function reduce(operator: string, x: Node, axes: number[]): Node {
  if (x.operator === 'Transpose') {
    const order = x.attributes.perm as number[];
    const axesBefore = axes.map((axis) => order[axis]).sort((a, b) => a - b);
    return transpose(reduce(operator, x.inputs[0], axesBefore), order);
  }
  const longAxes = axes.filter((axis) => x.shape[axis] > 1);
  const shape = x.shape.map((length, axis) => (axes.includes(axis) ? 1 : length));
  return longAxes.length === 0 ? x : operation(operator, [x, integers(longAxes)], shape);
}

export function swapLastAxes(x: Node): Node {
  const last = x.shape.length - 1;
  return transpose(x, [...x.shape.keys()].toSpliced(-2, 2, last, last - 1));
}

export function matrixProduct(a: Node, b: Node, transposeA = false, transposeB = false): Node {
  const [left, right] = [transposeA ? swapLastAxes(a) : a, transposeB ? swapLastAxes(b) : b];
  const [rows, inner] = left.shape.slice(-2);
  const [rightInner, columns] = right.shape.slice(-2);
  if (inner !== rightInner) throw new Error(`Cannot multiply matrices of shapes [${left.shape}] and [${right.shape}].`);
  const shape = [...broadcastShape([a.shape.slice(0, -2), b.shape.slice(0, -2)]), rows, columns];
  if (shape.length > 2) return operation('MatMul', [left, right], shape);
  return operation('Gemm', [a, b], shape, { transA: Number(transposeA), transB: Number(transposeB) });
}
