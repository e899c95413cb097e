import { sum } from 'd3-array';
import { sizeOf, type Node } from './node';
import { schedule } from './schedule';

/** Writing one value takes about as long as this many multiplications within a matrix product. */
const COST_OF_WRITING = 16;

function nodeCost({ operator, inputs, attributes, shape }: Node): number {
  if (operator === 'Reshape') return 0;
  const isProduct = operator === 'Gemm' || operator === 'MatMul';
  const multiplications = isProduct ? inputs[0].shape[inputs[0].shape.length - (attributes.transA ? 2 : 1)] : 0;
  return sizeOf(shape) * (multiplications + COST_OF_WRITING);
}

/** A rough time for computing the outputs, in multiplications. */
export const costOf = (outputs: Node[]): number => sum(schedule(outputs).nodes, nodeCost);
