import { create, toBinary } from '@bufbuild/protobuf';
import * as onnx from 'onnx-buf';
import { writeFileSync } from 'node:fs';

export const SIDE_PX = 64;
const [CELLS, ROW] = [8 * 8 + 4 * 4 + 2 * 2, 85];
const FLOAT = onnx.TensorProto_DataType.FLOAT;

const port = (name, shape) => ({
  name,
  type: {
    value: {
      case: 'tensorType',
      value: { elemType: FLOAT, shape: { dim: shape.map((n) => ({ value: { case: 'dimValue', value: BigInt(n) } })) } },
    },
  },
});

export const tensor = (name, dims, values) => ({
  name,
  dims: dims.map(BigInt),
  dataType: FLOAT,
  rawData: new Uint8Array(Float32Array.from(values).buffer),
});

/**
 * A model with YOLOX's input and output that always finds `rows`, each `{cell, box, classIndex, objectness}`. The
 * class's probability is the input's value at `probe` ([plane, row, column]) over 255, which shows what it was fed.
 */
export function writeYolox(path, rows, { probe = [0, SIDE_PX - 1, 0], change = () => {} } = {}) {
  const [fixed, gain] = [new Float32Array(CELLS * ROW), new Float32Array(CELLS * ROW)];
  for (const { cell, box, classIndex = 0, objectness = 1 } of rows) {
    fixed.set([...box, objectness], cell * ROW);
    gain[cell * ROW + 5 + classIndex] = 1 / 255;
  }
  const picker = new Float32Array(3 * SIDE_PX ** 2);
  picker[(probe[0] * SIDE_PX + probe[1]) * SIDE_PX + probe[2]] = 1;
  const node = (opType, input, output) => ({ opType, input, output: [output] });
  const graph = {
    name: 'tiny',
    input: [port('images', [1, 3, SIDE_PX, SIDE_PX])],
    output: [port('output', [1, CELLS, ROW])],
    initializer: [
      tensor('fixed', [1, CELLS, ROW], fixed),
      tensor('gain', [1, CELLS, ROW], gain),
      tensor('picker', [picker.length, 1], picker),
    ],
    node: [
      node('Flatten', ['images'], 'flat'),
      node('MatMul', ['flat', 'picker'], 'level'),
      node('Mul', ['level', 'gain'], 'classes'),
      node('Add', ['classes', 'fixed'], 'output'),
    ],
  };
  change(graph, port);
  const model = create(onnx.ModelProtoSchema, { irVersion: 8n, opsetImport: [{ version: 11n }], graph });
  writeFileSync(path, toBinary(onnx.ModelProtoSchema, model));
  return path;
}
