import { planeOf, shapeOf } from '@main/domain/augmentation/crop';
import { spreadOver } from '@main/domain/select';
import { numbered } from '@main/domain/wording';
import { FOLDER_FILES } from '@main/formats/crops/manifest';
import { markText } from '@main/formats/crops/mark';
import { writeNpy } from '@main/formats/writing/npy';
import type { Levels } from '@main/plot/colour-map';
import filenamify from 'filenamify';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { batchShape } from '../batches';
import { cardOf, cropFormat, type Contents } from './contents';
import { python } from './data-card';
import type { ExportFormat } from './format';
import { manifestBytes } from './manifest';
import { pictureLevels, pngOf } from './pictures';

const LEVEL_SAMPLE_CROPS = 200;

const USAGE = `torchvision's \`ImageFolder\` gives the class ids above; the folders of classes without crops
are there to keep them so. Pictures are 8-bit with far ranges at the top: grey for one plane, else one plane each in red and green.
\`${FOLDER_FILES.manifest}\` gives their levels and every crop's source and axes. \`${FOLDER_FILES.values}\` holds the same crops in its order as float32 dB.${python(`from torchvision.datasets import ImageFolder

train = ImageFolder("train", allow_empty=True)
picture, class_id = train[0]`)}`;

/** Loaders number the classes in the sorted order of their folders, so names get their id in front where they must. */
export function classFolders(classNames: string[]): string[] {
  const safe = classNames.map((name) => filenamify(name, { replacement: '_' }));
  const sortsById = safe.every((name, id) => id === 0 || safe[id - 1] < name);
  const areDistinct = new Set(safe.map((name) => name.toLowerCase())).size === safe.length;
  if (sortsById && areDistinct && safe.every((name) => /^[a-z]/i.test(name))) return safe;
  return safe.map((name, id) => `${String(id).padStart(String(safe.length - 1).length, '0')}_${name}`);
}

function levelsOf({ dataset: { planes }, crops, valuesOf }: Contents): Levels[] {
  const training = crops.filter(({ split, member }) => split === 'train' && member);
  const sample = spreadOver(training, LEVEL_SAMPLE_CROPS).map(({ cropId }) => ({ planes, valuesDb: valuesOf(cropId) }));
  return planes.map((_, plane) => pictureLevels(sample.map((crop) => planeOf(crop, plane).valuesDb)));
}

async function writeImageFolder(contents: Contents, root: string): Promise<void> {
  const { dataset, crops, cubes } = contents;
  const shape = shapeOf(dataset);
  const highestId = crops.reduce((highest, { classId }) => Math.max(highest, classId ?? 0), 0);
  const classes = classFolders(dataset.classNames.slice(0, highestId + 1));
  const folders = crops.map(({ split, classId }) => (classId === null ? 'unlabelled' : `${split}/${classes[classId]}`));
  const everyClass = [...new Set(crops.map(({ split }) => split))].flatMap((split) =>
    classes.map((name) => `${split}/${name}`),
  );
  for (const folder of new Set([...everyClass, ...folders])) mkdirSync(join(root, folder), { recursive: true });

  const files = crops.map(({ set }, index) => `${folders[index]}/${numbered(index)}${set ? `-${set.origin}` : ''}.png`);
  const levels = levelsOf(contents);
  async function* picturedValues(): AsyncGenerator<Float32Array> {
    let index = 0;
    for await (const valuesDb of contents.values()) {
      const { groupName, set } = crops[index];
      writeFileSync(
        join(root, files[index++]),
        pngOf(valuesDb, shape, levels, markText({ group: groupName, isSynthetic: !!set })),
      );
      yield valuesDb;
    }
  }
  await writeNpy(join(root, FOLDER_FILES.values), '<f4', batchShape(crops.length, shape), picturedValues());
  if (cubes) await writeNpy(join(root, FOLDER_FILES.cubes), '<f4', cubes.shape, cubes.values());
  writeFileSync(join(root, FOLDER_FILES.manifest), manifestBytes(contents, { files, levels }));
  writeFileSync(join(root, FOLDER_FILES.card), cardOf(contents, USAGE));
}

export const imageFolder: ExportFormat = {
  title: 'Image folders',
  description: 'PNG pictures in a folder for each split and class, and the dB values beside them.',
  ending: '',
  ...cropFormat(writeImageFolder, { hasPictures: true }),
};
