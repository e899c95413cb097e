import { fromBinary, isMessage, toBinary } from '@bufbuild/protobuf';
import { FileError } from '@main/domain/errors';
import * as onnx from 'onnx-buf';
import { readSmallFile } from '../text';

const MAX_MODEL_BYTES = 2 ** 29;
const STANDARD_DOMAINS = ['', 'ai.onnx'];

/** Somebody else's model, known to be complete in itself. A length that the model leaves open is NaN. */
export interface OnnxFile {
  inputShapes: number[][];
  outputShapes: number[][];
  /** Written anew from what was checked, so that the engine reads nothing else. */
  bytes(): Uint8Array;
}

export function readOnnxFile(path: string): OnnxFile {
  const model = parse(path, readSmallFile(path, MAX_MODEL_BYTES));
  if (!model.graph) throw new FileError(path, 'this is not an ONNX model. Download or export it again.');
  requireSelfContained(path, model);
  const { input, output, initializer } = model.graph;
  const weights = new Set(initializer.map(({ name }) => name));
  return {
    inputShapes: input.filter(({ name }) => !weights.has(name)).map(shapeOf),
    outputShapes: output.map(shapeOf),
    bytes: () => toBinary(onnx.ModelProtoSchema, model),
  };
}

function parse(path: string, bytes: Uint8Array): onnx.ModelProto {
  try {
    return fromBinary(onnx.ModelProtoSchema, bytes, { readUnknownFields: false });
  } catch {
    throw new FileError(path, 'this is not an ONNX model, or it is cut short. Download or export it again.');
  }
}

function shapeOf({ type }: onnx.ValueInfoProto): number[] {
  const dims = type?.value.case === 'tensorType' ? (type.value.value.shape?.dim ?? []) : [];
  return dims.map(({ value }) => (value.case === 'dimValue' && value.value > 0 ? Number(value.value) : NaN));
}

/** A tensor can name a file to take its values from, and a vendor's operator can too, at any depth of the model. */
function requireSelfContained(path: string, part: unknown): void {
  if (typeof part !== 'object' || part === null || ArrayBuffer.isView(part)) return;
  if (isMessage(part, onnx.TensorProtoSchema)) {
    if (part.dataLocation === onnx.TensorProto_DataLocation.DEFAULT && part.externalData.length === 0) return;
    throw new FileError(path, 'the model keeps weights in other files, which are never read. Export it as one file.');
  }
  if (isMessage(part, onnx.NodeProtoSchema) && !STANDARD_DOMAINS.includes(part.domain)) {
    throw new FileError(path, `the model uses operators of "${part.domain}". Export it with standard ONNX operators.`);
  }
  for (const inner of Object.values(part)) requireSelfContained(path, inner);
}
