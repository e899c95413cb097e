import { least, sum } from 'd3-array';
import { placeholder, sizeOf, type Node } from '../node';
import { schedule } from '../schedule';
import { shapesOf, type Geometry, type Method } from './geometry';
import { byTiles } from './tiles';
import { byWindows } from './windows';

/** Writing one value takes about as long as this many multiplications within a matrix product. */
const COST_OF_WRITING = 16;

function costOf({ operator, inputs, attributes, shape }: Node): number {
  if (operator === 'Reshape') return 0;
  const isProduct = operator === 'Gemm' || operator === 'MatMul';
  const multiplications = isProduct ? inputs[0].shape[inputs[0].shape.length - (attributes.transA ? 2 : 1)] : 0;
  return sizeOf(shape) * (multiplications + COST_OF_WRITING);
}

export function methodsFor(geometry: Geometry): Method[] {
  const methods = [byWindows(geometry), byTiles(geometry, 'large'), byTiles(geometry, 'small')];
  return methods.filter((method) => method !== undefined);
}

/** Judges a convolution with both its gradients, so that all three take the same method and share their work. */
function choose(geometry: Geometry): Method {
  const [large, small, filter] = Object.entries(shapesOf(geometry)).map(([name, shape]) =>
    placeholder(name, shape, 'float32'),
  );
  return least(methodsFor(geometry), ({ shrink, grow, filterGradient }) =>
    sum(schedule([shrink(large, filter), grow(small, filter), filterGradient(large, small)]).nodes, costOf),
  ) as Method;
}

const chosen = new Map<string, Method>();

export function cheapestMethod(geometry: Geometry): Method {
  const key = JSON.stringify(geometry);
  const method = chosen.get(key) ?? choose(geometry);
  chosen.set(key, method);
  return method;
}
