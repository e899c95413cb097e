import { shapeOf } from '@main/domain/augmentation/crop';
import { npyBytes } from '@main/formats/writing/npy';
import { flagArray, integerArray, textArray, writeNpz, type NpyStream } from '@main/formats/writing/npz';
import { batchShape } from '../batches';
import { cardOf, classIdOf, textColumnsOf, trackOf, cropFormat, type Contents } from './contents';
import { python } from './data-card';
import type { ExportFormat } from './format';
import { manifestBytes } from './manifest';

const USAGE = `\`numpy.load\` gives \`x\` (float32 dB: crop, plane, row, column), \`y\` (positions in \`classes\`), \`split\`, \`synthetic\`, \`group\`, \`track\`,
\`origin\` and \`attributes\`; and \`cubes\` (crop, range, azimuth, velocity; of the first crops, which have one) if they were asked for. \`json.loads(data['manifest'].tobytes())\`
gives every crop's source and axes.${python(`import numpy, torch

data = numpy.load("crops.npz")  # this file
chosen = data["split"] == "train"
train = torch.utils.data.TensorDataset(torch.from_numpy(data["x"][chosen]), torch.from_numpy(data["y"][chosen]))`)}`;

function byteArray(bytes: Buffer): NpyStream {
  return npyBytes('|u1', [bytes.length], [bytes]);
}

function writeCrops(contents: Contents, path: string): Promise<void> {
  const { dataset, crops, cubes } = contents;
  return writeNpz(path, {
    x: npyBytes('<f4', batchShape(crops.length, shapeOf(dataset)), contents.values()),
    y: integerArray(crops.map(classIdOf)),
    track: integerArray(crops.map(trackOf)),
    synthetic: flagArray(crops.map(({ set }) => set !== undefined)),
    ...Object.fromEntries(Object.entries(textColumnsOf(contents)).map(([name, texts]) => [name, textArray(texts)])),
    ...(cubes && { cubes: npyBytes('<f4', cubes.shape, cubes.values()) }),
    manifest: byteArray(manifestBytes(contents)),
    card: byteArray(cardOf(contents, USAGE)),
  });
}

export const npz: ExportFormat = {
  title: 'NumPy',
  description: 'One file for NumPy, with the crops as float32 dB.',
  ending: '.npz',
  ...cropFormat(writeCrops),
};
