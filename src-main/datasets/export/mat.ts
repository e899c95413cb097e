import { shapeOf } from '@main/domain/augmentation/crop';
import { writeMat, type MatVariable } from '@main/formats/writing/mat';
import { gather, stridesOf } from '@main/formats/containers/nd-array';
import { cardOf, classIdOf, textColumnsOf, trackOf, cropFormat, type Contents } from './contents';
import type { ExportFormat } from './format';
import { manifestBytes } from './manifest';

const USAGE = `\`load\` gives \`x\` (single, dB: row, column, plane, crop), \`y\` (class ids from 0, so the name is \`classes{y + 1}\`), \`split\`,
\`synthetic\`, \`group\`, \`track\` and \`origin\`; and \`cubes\` (range, azimuth, velocity, crop; of the first crops, which have one) if they were asked for.
\`jsondecode(native2unicode(manifest, 'UTF-8'))\` gives every crop's source and axes.`;

/** Row-major items of `shape` as one MATLAB array, whose axes are the item's `order` and then the item's number. */
function stacked(count: number, shape: number[], order: number[], items: AsyncIterable<Float32Array>): MatVariable {
  const strides = stridesOf(shape, false);
  const walks = order.toReversed().map((axis) => ({ length: shape[axis], stride: strides[axis] }));
  async function* chunks(): AsyncGenerator<Float32Array> {
    for await (const values of items) yield gather({ values }, walks, false);
  }
  return { type: 'single', shape: [...order.map((axis) => shape[axis]), count], chunks: chunks() };
}

function text(bytes: Buffer): MatVariable {
  return { type: 'uint8', shape: [1, bytes.length], chunks: [bytes] };
}

function writeMatExport(contents: Contents, path: string): Promise<void> {
  const { dataset, crops, cubes } = contents;
  const { planes, rows, columns } = shapeOf(dataset);
  const column = [crops.length, 1];
  return writeMat(path, {
    x: stacked(crops.length, [planes, rows, columns], [1, 2, 0], contents.values()),
    y: { type: 'int32', shape: column, chunks: [Int32Array.from(crops, classIdOf)] },
    track: { type: 'int32', shape: column, chunks: [Int32Array.from(crops, trackOf)] },
    synthetic: { type: 'logical', shape: column, chunks: [Uint8Array.from(crops, ({ set }) => (set ? 1 : 0))] },
    ...textColumnsOf(contents),
    ...(cubes && { cubes: stacked(cubes.shape[0], cubes.shape.slice(1), [0, 1, 2], cubes.values()) }),
    manifest: text(manifestBytes(contents)),
    card: text(cardOf(contents, USAGE)),
  });
}

export const mat: ExportFormat = {
  title: 'MATLAB',
  description: 'One file for MATLAB, with the crops as single dB.',
  ending: '.mat',
  ...cropFormat(writeMatExport),
};
