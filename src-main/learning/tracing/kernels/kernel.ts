import type { DataType, TensorInfo } from '@tensorflow/tfjs-core';
import type { Node } from '../node';

/** A TensorFlow.js kernel's inputs by name, or by position where it takes a list. */
export type Operands = Record<string, Node>;

/** Each kernel declares the attributes that TensorFlow.js passes it. */
export type Kernels = Record<string, (operands: Operands, attributes: never) => Node | Node[]>;

/** A traced tensor's data is its node. */
export const infoOf = (node: Node): TensorInfo => ({ dataId: node, shape: node.shape, dtype: node.type as DataType });
