import { create, toBinary } from '@bufbuild/protobuf';
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import * as onnx from 'onnx-buf';

export const SIDE_PX = 64;
export const CELLS = 8 * 8 + 4 * 4 + 2 * 2;
const { FLOAT, INT64 } = onnx.TensorProto_DataType;

/** A length of 0 is left open. */
export function port(name, shape, elemType = FLOAT) {
  const dim = shape.map((length, axis) => ({
    value: length ? { case: 'dimValue', value: BigInt(length) } : { case: 'dimParam', value: `${name}${axis}` },
  }));
  return { name, type: { value: { case: 'tensorType', value: { elemType, shape: { dim } } } } };
}

export const tensor = (name, dims, values) => ({
  name,
  dims: dims.map(BigInt),
  dataType: FLOAT,
  rawData: new Uint8Array(Float32Array.from(values).buffer),
});

const integers = (name, values) => ({
  name,
  dims: [BigInt(values.length)],
  dataType: INT64,
  int64Data: values.map(BigInt),
});
export const node = (opType, input, output) => ({ opType, input, output: [output] });

/**
 * A stand-in with a detector's inputs and outputs. An output is `{shape, fixed, gain}`, both from place to value: it is
 * `fixed` plus `gain` times the input's value at `probe` ([plane, row, column]), which shows what the model was fed.
 */
export function writeModel(path, outputs, options = {}) {
  const {
    probe = [0, 0, 0],
    input = 'images',
    sidePx = SIDE_PX,
    slices = false,
    metadata = {},
    change = () => {},
  } = options;
  const graph = {
    name: 'tiny',
    input: [port(input, [1, 3, sidePx, sidePx])],
    output: [],
    initializer: [
      integers('from', [0, ...probe]),
      integers(
        'to',
        [0, ...probe].map((index) => index + 1),
      ),
      integers('one', [1]),
    ],
    node: [
      ...(slices ? [] : [node('Identity', [input], 'same')]),
      node('Slice', [slices ? input : 'same', 'from', 'to'], 'pixel'),
      node('Reshape', ['pixel', 'one'], 'level'),
    ],
  };
  for (const [name, { shape, fixed = {}, gain = {}, rest = 0 }] of Object.entries(outputs)) {
    const filled = (values, other) =>
      Object.assign(Array(shape.reduce((size, length) => size * length)).fill(other), values);
    graph.output.push(port(name, shape));
    graph.initializer.push(
      tensor(`${name} fixed`, shape, filled(fixed, rest)),
      tensor(`${name} gain`, shape, filled(gain, 0)),
    );
    graph.node.push(
      node('Mul', ['level', `${name} gain`], `${name} part`),
      node('Add', [`${name} part`, `${name} fixed`], name),
    );
  }
  change(graph);
  const metadataProps = Object.entries(metadata).map(([key, value]) => ({ key, value }));
  const model = create(onnx.ModelProtoSchema, { irVersion: 8n, opsetImport: [{ version: 16n }], graph, metadataProps });
  writeFileSync(path, toBinary(onnx.ModelProtoSchema, model));
  return path;
}

/** `values` as places from `first` on, `step` apart. */
export const placed = (first, values, step = 1) =>
  Object.fromEntries(values.map((value, index) => [first + index * step, value]));

/** A YOLOX that always finds `rows`, each `{cell, box, classIndex, objectness}`, with the probe over 255 as the class's probability. */
export function writeYolox(path, rows, options = {}) {
  const fixed = Object.assign(
    {},
    ...rows.map(({ cell, box, objectness = 1 }) => placed(cell * 85, [...box, objectness])),
  );
  const gain = Object.fromEntries(rows.map(({ cell, classIndex = 0 }) => [cell * 85 + 5 + classIndex, 1 / 255]));
  return writeModel(
    path,
    { output: { shape: [1, CELLS, 85], fixed, gain } },
    { probe: [0, SIDE_PX - 1, 0], slices: true, ...options },
  );
}

/** The folder that holds DETR's published weights, if there is one; otherwise says why the caller's tests skip. */
export function realWeights() {
  const folder = process.env.RADARDESK_TEST_WEIGHTS;
  if (folder && existsSync(folder)) return folder;
  console.warn(
    'Skipping tests on real weights: point RADARDESK_TEST_WEIGHTS at them (docs/developing/development.md).',
  );
}

export const FFMPEG = process.env.RADARDESK_FFMPEG || 'ffmpeg';

export function hasFfmpeg() {
  const found = spawnSync(FFMPEG, ['-version']).status === 0;
  if (!found) console.warn('Skipping tests that decode video: there is no ffmpeg (or RADARDESK_FFMPEG).');
  return found;
}
