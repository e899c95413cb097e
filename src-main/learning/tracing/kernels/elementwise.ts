import type * as tf from '@tensorflow/tfjs-core';
import { add, cast, divide, elementwise, multiply, subtract } from '../algebra';
import { scalar, type ElementType, type Node } from '../node';
import type { Kernels, Operands } from './kernel';

const SAME_IN_ONNX = 'Abs Ceil Cos Erf Exp Floor Log Neg Reciprocal Relu Round Sigmoid Sign Sin Softplus Sqrt Tanh';

const unary = (operator: string, x: Node): Node => elementwise(operator, [x]);
const binary =
  (operator: string, type?: ElementType) =>
  ({ a, b }: Operands): Node =>
    elementwise(operator, [a, b], {}, type);

function step({ x }: Operands, { alpha }: tf.StepAttrs): Node {
  // A ramp this steep is a step for every value beyond 1e-18, in one pass over memory where a comparison takes two.
  const isPositive = elementwise('HardSigmoid', [cast(x, 'float32')], {
    alpha: { float: 2 ** 60 },
    beta: { float: 0 },
  });
  if (alpha > 0 && alpha <= 1) return elementwise('Max', [isPositive, scalar(alpha)]);
  return add(multiply(isPositive, scalar(1 - alpha)), scalar(alpha));
}

export const elementwiseKernels: Kernels = {
  ...Object.fromEntries(SAME_IN_ONNX.split(' ').map((name) => [name, ({ x }: Operands) => unary(name, x)])),
  Identity: ({ x }) => x,
  Cast: ({ x }, { dtype }: { dtype: ElementType }) => cast(x, dtype),
  Square: ({ x }) => multiply(x, x),
  Rsqrt: ({ x }) => unary('Reciprocal', unary('Sqrt', x)),
  Log1p: ({ x }) => unary('Log', add(x, scalar(1))),
  Step: step,
  LeakyRelu: ({ x }, { alpha }: tf.LeakyReluAttrs) => elementwise('LeakyRelu', [x], { alpha: { float: alpha } }),
  ClipByValue: ({ x }, { clipValueMin, clipValueMax }: tf.ClipByValueAttrs) =>
    elementwise('Clip', [x, scalar(clipValueMin, x.type), scalar(clipValueMax, x.type)]),

  Add: ({ a, b }) => add(a, b),
  AddN: (terms) => Object.values(terms).reduce(add),
  Sub: ({ a, b }) => subtract(a, b),
  Multiply: ({ a, b }) => multiply(a, b),
  RealDiv: ({ a, b }) => divide(a, b),
  SquaredDifference: ({ a, b }) => multiply(subtract(a, b), subtract(a, b)),
  Pow: binary('Pow'),
  Maximum: binary('Max'),
  Minimum: binary('Min'),

  Equal: binary('Equal', 'bool'),
  NotEqual: (operands) => unary('Not', binary('Equal', 'bool')(operands)),
  Greater: binary('Greater', 'bool'),
  GreaterEqual: binary('GreaterOrEqual', 'bool'),
  Less: binary('Less', 'bool'),
  LessEqual: binary('LessOrEqual', 'bool'),
  LogicalAnd: binary('And'),
  LogicalOr: binary('Or'),
  LogicalNot: ({ x }) => unary('Not', x),
  Select: ({ condition, t, e }) => elementwise('Where', [condition, t, e], {}, t.type),
};
