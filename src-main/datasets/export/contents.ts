import { shapeOf, type Crop } from '@main/domain/augmentation/crop';
import {
  type Dataset,
  type Member,
  type Split,
  type SyntheticOrigin,
  type SyntheticSet,
} from '@main/domain/augmentation/dataset';
import { attributesOf } from '@main/domain/labels/attributes';
import type { Report } from '@main/domain/progress';
import { counted } from '@main/domain/wording';
import { renderedCropIds } from '@main/library/datasets/scenes';
import { listSyntheticCrops, listSyntheticSets } from '@main/library/datasets/synthetic';
import type { Library } from '@main/library/library';
import { cropReader } from '@main/library/crops';
import { cellsOf } from '../batches';
import { membersApart } from '../split/released';
import { viewOf } from '../view';
import { cubesOf, type Cubes } from './cubes';
import { dataCard } from './data-card';
import type { ExportChoices, ExportFormat } from './format';

/** One crop of an export. A real one has `member`, a synthetic one `set`. */
export interface ExportedCrop {
  cropId: number;
  classId: number | null;
  split: Split;
  groupName: string;
  origin: Member['origin'] | SyntheticOrigin;
  member?: Member;
  set?: SyntheticSet;
}

/** What every format writes. */
export interface Contents {
  dataset: Dataset;
  crops: ExportedCrop[];
  cubes?: Cubes;
  warnings: string[];
  planesOf(cropId: number): Crop['planes'];
  valuesOf(cropId: number): Float32Array;
  /** The values of `crops`, in order and one at a time, with progress. */
  values(): AsyncGenerator<Float32Array>;
}

const CROPS_A_REPORT = 64;
const UNLABELLED = -1;
export const NO_TRACK = -1;
export const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;
const MANIFEST_BYTES_A_CROP = 700;

function syntheticCropsOf(library: Library, dataset: Dataset): ExportedCrop[] {
  const crops = listSyntheticCrops(library, dataset.id);
  return listSyntheticSets(library, dataset.id).flatMap((set) =>
    crops
      .filter(({ setId }) => setId === set.id)
      .map(({ cropId, classId }): ExportedCrop => {
        return { cropId, classId, split: 'train', groupName: `${set.origin} ${set.id}`, origin: set.origin, set };
      }),
  );
}

function movedWarnings(members: Member[], movedCount: number): string[] {
  if (movedCount === 0) return [];
  const lack = members.some(({ split }) => split === 'test') ? '' : ' Nothing is left to test on.';
  return [
    `An older RadarDesk put some objects or frames in two splits. ${counted(movedCount, 'held-out crop')} joined the rest of theirs.${lack} Create the dataset again to hold out more.`,
  ];
}

/** The rest of a format whose `write` puts crops at a path. */
export function cropFormat(
  write: (contents: Contents, path: string) => Promise<void>,
  { hasPictures = false } = {},
): Pick<ExportFormat, 'choices' | 'plan'> {
  return {
    choices: ['synthetic', 'unlabelled', 'cubeSide'],
    async plan(library, dataset, choices, report) {
      const contents = await contentsOf(library, dataset, choices, report);
      const synthetic = contents.crops.filter(({ set }) => set).length;
      const real = contents.crops.length - synthetic;
      const cropBytes = cellsOf(shapeOf(dataset)) * (FLOAT_BYTES + Number(hasPictures)) + MANIFEST_BYTES_A_CROP;
      return {
        ...{ real, synthetic, unit: 'crop', warnings: contents.warnings },
        bytes: contents.crops.length * cropBytes + (contents.cubes?.shape.reduce((a, b) => a * b) ?? 0) * FLOAT_BYTES,
        write: (path) => write(contents, path),
      };
    },
  };
}

async function contentsOf(
  library: Library,
  dataset: Dataset,
  selection: ExportChoices,
  report: Report,
): Promise<Contents> {
  const apart = await membersApart(library, dataset, { withDetected: selection.unlabelled }, report);
  const members = apart.members.filter(({ classId }) => selection.unlabelled || classId !== null);
  const real = members.map((member): ExportedCrop => ({ ...member, member }));
  const synthetic = selection.synthetic ? syntheticCropsOf(library, dataset) : [];
  // Rendered crops come first, so that each cube has its crop's position.
  const hasCube = renderedCropIds(library, dataset.id);
  const rendered = synthetic.filter(({ cropId }) => hasCube.has(cropId));
  const crops = real.concat(
    rendered,
    synthetic.filter(({ cropId }) => !hasCube.has(cropId)),
  );
  const withCubes = { members, renderedIds: rendered.map(({ cropId }) => cropId) };
  const readCrop = cropReader(library);
  const realIds = new Set(members.map(({ cropId }) => cropId));
  const cropOf = (cropId: number): Crop => viewOf(readCrop(cropId), realIds.has(cropId) ? dataset : {});
  return {
    dataset,
    crops,
    warnings: movedWarnings(members, apart.movedCount),
    cubes: selection.cubeSide ? cubesOf(library, dataset, withCubes, selection.cubeSide, report) : undefined,
    planesOf: (cropId) => cropOf(cropId).planes,
    valuesOf: (cropId) => cropOf(cropId).valuesDb,
    async *values() {
      for (const [index, { cropId }] of crops.entries()) {
        if (index % CROPS_A_REPORT === 0) await report({ stage: 'Writing crops', fraction: index / crops.length });
        yield cropOf(cropId).valuesDb;
      }
    },
  };
}

export function classIdOf({ classId }: ExportedCrop): number {
  return classId ?? UNLABELLED;
}

export function trackOf({ member }: ExportedCrop): number {
  return member?.trackId ?? NO_TRACK;
}

export function textColumnsOf({ dataset, crops }: Contents): Record<string, string[]> {
  return {
    classes: dataset.classNames,
    split: crops.map(({ split }) => split),
    group: crops.map(({ groupName }) => groupName),
    origin: crops.map(({ origin }) => origin),
    attributes: crops.map(({ member }) => attributesOf(member ?? {}).join(' ')),
  };
}

const GENERATED_CAUTION =
  'Crops of origin gan may be mirrored. Give them no other gain and no more noise, which can make their class wrong.';

export function cardOf(contents: Contents, usage: string): Buffer {
  const { dataset, crops } = contents;
  return dataCard({
    dataset,
    classNames: dataset.classNames,
    items: crops,
    usage: crops.some(({ origin }) => origin === 'gan') ? `${usage}\n\n${GENERATED_CAUTION}` : usage,
    warnings: [...dataset.warnings, ...contents.warnings],
  });
}
