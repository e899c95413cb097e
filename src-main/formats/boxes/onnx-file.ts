import { fromBinary, isMessage, toBinary } from '@bufbuild/protobuf';
import { FileError } from '@main/domain/errors';
import * as onnx from 'onnx-buf';
import { readSmallFile } from '../text';

const MAX_MODEL_BYTES = 2 ** 29;
const STANDARD_DOMAINS = ['', 'ai.onnx'];

export interface OnnxPort {
  name: string;
  /** As ONNX Runtime names it. */
  type: string;
  /** A length that the model leaves open is NaN. */
  shape: number[];
}

/** Somebody else's model, known to be complete in itself. */
export interface OnnxFile {
  path: string;
  /** By its checksum, so the engine may read the file itself. */
  isVerified: boolean;
  inputs: OnnxPort[];
  outputs: OnnxPort[];
  metadata: Record<string, string | undefined>;
  operators: Set<string>;
  /** Those that read the first input. */
  firstOperators: Set<string>;
  weightShapes: Map<string, number[]>;
  /** Written anew from what was checked, so that the engine reads nothing else. */
  bytes(): Uint8Array;
}

/** A file that `isVerified` by its checksum goes to the engine as it is, which saves three copies of its weights. */
export function readOnnxFile(path: string, { isVerified = false } = {}): OnnxFile {
  const content = readSmallFile(path, MAX_MODEL_BYTES);
  const model = parse(path, content);
  if (!model.graph) throw new FileError(path, 'this is not an ONNX model. Download or export it again.');
  requireSelfContained(path, model);
  const { input, output, initializer, node } = model.graph;
  const weightShapes = new Map(initializer.map(({ name, dims }) => [name, dims.map(Number)]));
  const inputs = input.filter(({ name }) => !weightShapes.has(name)).map(portOf);
  const operatorsOf = (nodes: onnx.NodeProto[]): Set<string> => new Set(nodes.map(({ opType }) => opType));
  return {
    path,
    inputs,
    outputs: output.map(portOf),
    metadata: Object.fromEntries(model.metadataProps.map(({ key, value }) => [key, value])),
    operators: operatorsOf(node),
    firstOperators: operatorsOf(node.filter((reader) => reader.input.includes(inputs[0]?.name))),
    weightShapes,
    isVerified,
    bytes: () => (isVerified ? content : toBinary(onnx.ModelProtoSchema, model)),
  };
}

function parse(path: string, bytes: Uint8Array): onnx.ModelProto {
  try {
    return fromBinary(onnx.ModelProtoSchema, bytes, { readUnknownFields: false });
  } catch {
    throw new FileError(path, 'this is not an ONNX model, or it is cut short. Download or export it again.');
  }
}

function portOf({ name, type }: onnx.ValueInfoProto): OnnxPort {
  const tensor = type?.value.case === 'tensorType' ? type.value.value : undefined;
  const element = (onnx.TensorProto_DataType[tensor?.elemType ?? 0] ?? 'undefined').toLowerCase();
  const dims = tensor?.shape?.dim ?? [];
  return {
    name,
    type: element === 'float' ? 'float32' : element,
    shape: dims.map(({ value }) => (value.case === 'dimValue' && value.value > 0 ? Number(value.value) : NaN)),
  };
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
