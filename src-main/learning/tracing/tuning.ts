// Rewrites a traced step into the forms that ONNX Runtime runs fastest. Each was chosen by timing both forms.
import { util } from '@tensorflow/tfjs-core';
import { add, divide, elementwise, matrixProduct, multiply, reshape, swapLastAxes, transpose } from './algebra';
import { constant, operation, scalar, sizeOf, type Node } from './node';
import type { Graph } from './onnx';
import { rewritten } from './schedule';

const SHORTEST_GATHERED_RUN = 8;
const SHORTEST_SPELT_OUT = 4096;
const SHORTEST_DOT_PRODUCT = 512;

/** The same movement with the fewest axes: those of length 1 go, and those that stay neighbours merge. */
function simplestTranspose(shape: number[], order: number[]): { lengths: number[]; order: number[] } {
  const long = [...shape.keys()].filter((axis) => shape[axis] > 1);
  const groups: number[][] = [];
  for (const axis of order.filter((axis) => shape[axis] > 1)) {
    const group = groups.at(-1);
    if (group && long.indexOf(axis) === long.indexOf(group[group.length - 1]) + 1) group.push(axis);
    else groups.push([axis]);
  }
  const sources = groups.toSorted((a, b) => a[0] - b[0]);
  return {
    lengths: sources.map((group) => sizeOf(group.map((axis) => shape[axis]))),
    order: groups.map((group) => sources.indexOf(group)),
  };
}

/** Transpose runs on one thread, and slowly when it has many axes; Gather does neither. */
function gatheredRuns(x: Node, order: number[]): Node {
  const lengths = x.shape;
  const run = lengths[lengths.length - 1];
  let sources = [0];
  for (const axis of order.slice(0, -1)) {
    const stride = sizeOf(lengths.slice(axis + 1, -1));
    sources = sources.flatMap((start) => Array.from({ length: lengths[axis] }, (_, index) => start + index * stride));
  }
  const indices = constant(Int32Array.from(sources), [sources.length], 'int32');
  return operation('Gather', [reshape(x, [-1, run]), indices], [sources.length, run]);
}

function moved(x: Node, order: number[], isForCpu: boolean): Node {
  const shape = order.map((axis) => x.shape[axis]);
  const { lengths, order: simplest } = simplestTranspose(x.shape, order);
  const [merged, last] = [reshape(x, lengths), simplest[simplest.length - 1]];
  if (!isForCpu || simplest.length < 3 || lengths[last] < SHORTEST_GATHERED_RUN)
    return reshape(transpose(merged, simplest), shape);
  if (last === simplest.length - 1) return reshape(gatheredRuns(merged, simplest), shape);
  // Moving a single axis has a fast path, and leaves runs to gather.
  const first = [...[...simplest.keys()].toSpliced(last, 1), last];
  const rest = simplest.map((axis) => first.indexOf(axis));
  return reshape(
    moved(
      operation(
        'Identity',
        [transpose(merged, first)],
        first.map((axis) => lengths[axis]),
      ),
      rest,
      true,
    ),
    shape,
  );
}

/** MatMul reads an operand in place whose last two axes are swapped, or whose first axis has moved among them. */
function productOperand(x: Node, isForCpu: boolean): Node {
  const order = x.attributes.perm as number[];
  const last = order.length - 1;
  const isSwapped = order[last - 1] === last;
  const unswapped = isSwapped ? order.toSpliced(-2, 2, order[last], last) : order;
  if (unswapped.every((axis, index) => index === last || axis === (index + 1) % last)) return x;
  const operand = moved(x.inputs[0], unswapped, isForCpu);
  return isSwapped ? swapLastAxes(operand) : operand;
}

/** Softplus computes one value at a time. The bounds on log(1 + y) take over where adding 1 rounds y away. */
function softplus(x: Node): Node {
  const small = elementwise('Exp', [elementwise('Neg', [elementwise('Abs', [x])])]);
  const sum = add(small, scalar(1));
  const logarithm = elementwise('Max', [elementwise('Log', [sum]), divide(small, sum)]);
  return add(elementwise('Relu', [x]), elementwise('Min', [logarithm, small]));
}

/** Sums the products along each row without writing them out. */
function dotProducts(node: Node): Node {
  const [{ operator, inputs, shape }] = node.inputs;
  const rows = sizeOf(node.shape);
  const length = sizeOf(shape) / rows;
  const isAlongRows = node.shape.every((kept, axis) => kept === 1 || sizeOf(shape.slice(axis + 1)) >= length);
  const isProduct = operator === 'Mul' && inputs.every((factor) => util.arraysEqual(factor.shape, shape));
  if (!isProduct || !isAlongRows || length < SHORTEST_DOT_PRODUCT || node.type !== 'float32') return node;
  const [a, b] = inputs.map((factor) => reshape(factor, [rows, 1, length]));
  const sums = reshape(matrixProduct(a, b, false, true), node.shape);
  return node.operator === 'ReduceMean' ? multiply(sums, scalar(1 / length)) : sums;
}

export function tuned({ inputs, outputs }: Graph, isForCpu: boolean): Graph {
  function operandOf(user: Node, x: Node): Node {
    if (x.operator !== 'Transpose') return x;
    return user.operator === 'MatMul'
      ? productOperand(x, isForCpu)
      : moved(x.inputs[0], x.attributes.perm as number[], isForCpu);
  }
  function tune(node: Node): Node {
    const operands = node.inputs.map((x) => operandOf(node, x));
    if (node.operator === 'Reshape') return reshape(operands[0], node.shape);
    if (node.operator === 'Softplus' && sizeOf(node.shape) >= SHORTEST_SPELT_OUT) return softplus(operands[0]);
    const isSum = node.operator === 'ReduceSum' || node.operator === 'ReduceMean';
    return isForCpu && isSum ? dotProducts({ ...node, inputs: operands }) : { ...node, inputs: operands };
  }
  return { inputs, outputs: rewritten(outputs, tune) };
}
