export type ElementType = 'float32' | 'int32' | 'int64' | 'bool';
export type Values = Float32Array | Int32Array | Uint8Array | BigInt64Array;

/** Plain numbers are ONNX integers. */
export type Attributes = Record<string, number | number[] | string | { float: number }>;

/** One value of a traced computation. Nodes never change, and a graph is whatever its outputs reach. */
export interface Node {
  /** An ONNX operator, 'Input' or 'Constant'. */
  operator: string;
  inputs: Node[];
  attributes: Attributes;
  shape: number[];
  type: ElementType;
  /** Of an input. */
  name?: string;
  /** Of a constant. */
  values?: Values;
}

export const sizeOf = (shape: number[]): number => shape.reduce((size, length) => size * length, 1);

export function operation(
  operator: string,
  inputs: Node[],
  shape: number[],
  attributes: Attributes = {},
  type = inputs[0].type,
): Node {
  return { operator, inputs, attributes, shape, type };
}

export function placeholder(name: string, shape: number[], type: ElementType): Node {
  return { ...operation('Input', [], shape, {}, type), name };
}

export function constant(values: Values, shape: number[], type: ElementType): Node {
  return { ...operation('Constant', [], shape, {}, type), values };
}

/** Shapes, axes and bounds, as ONNX operators take them. */
export function integers(values: number[]): Node {
  return constant(BigInt64Array.from(values, BigInt), [values.length], 'int64');
}

export function scalar(value: number, type: ElementType = 'float32'): Node {
  const values = type === 'float32' ? Float32Array.of(value) : (type === 'bool' ? Uint8Array : Int32Array).of(value);
  return constant(values, [], type);
}
