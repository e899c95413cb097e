import type { Axis } from '@main/domain/axis';
import { shapeOf, type Crop } from '@main/domain/crop';
import type { Dataset } from '@main/domain/dataset';
import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { cropReader } from '@main/library/crops';
import { listSourceCrops, type SourceCrop } from '@main/library/datasets-sources';
import type { Library } from '@main/library/library';
import { hash } from 'node:crypto';
import type { Splittable } from './split';

export type Source = Dataset['sources'][number] & { isForTest: boolean };
export type Gathered = Splittable & { source: SourceCrop };

const CROPS_A_REPORT = 256;
const SAME_STEP_TOLERANCE = 0.05;

export function withOnePlane(crop: Crop, planeIndex: number | undefined): Crop {
  if (planeIndex === undefined || crop.planes.length === 1) return crop;
  const cells = crop.valuesDb.length / crop.planes.length;
  return {
    planes: [crop.planes[planeIndex]],
    valuesDb: crop.valuesDb.slice(planeIndex * cells, (planeIndex + 1) * cells),
  };
}

function fromCentre(axis: Axis): Axis {
  return { ...axis, name: `${axis.name} offset`, start: -axis.step * (axis.length >> 1) };
}

function sizeText(crop: Crop): string {
  const { planes, rows, columns } = shapeOf(crop);
  return `${planes} x ${rows} x ${columns}`;
}

function haveSameSteps(first: Crop, second: Crop): boolean {
  const [ours, theirs] = [first, second].map(({ planes }) => planes.flatMap(({ rows, columns }) => [rows, columns]));
  return ours.every(({ step }, index) => Math.abs(step / theirs[index].step - 1) < SAME_STEP_TOLERANCE);
}

function sourceCropsOf(library: Library, { id, name }: Source): SourceCrop[] {
  const crops = listSourceCrops(library, id);
  if (crops.length > 0) return crops;
  throw new InputError(`"${name}" has no confirmed labels. Label it first, or leave it out of the dataset.`);
}

/** Reads every crop of the sources once, to check its size and to fingerprint its values. */
export async function gatherCrops(
  library: Library,
  sources: Source[],
  planeIndex: number | undefined,
  report: Report,
): Promise<{ items: Gathered[]; planes: Crop['planes']; warnings: string[] }> {
  const readCrop = cropReader(library);
  const listed = sources.flatMap((from) => sourceCropsOf(library, from).map((source) => ({ from, source })));
  const first = withOnePlane(readCrop(listed[0].source.cropId), planeIndex);
  const areNamesUnique = new Set(sources.map(({ name }) => name)).size === sources.length;
  const items: Gathered[] = [];
  const warnings = new Set<string>();

  for (const { from, source } of listed) {
    if (items.length % CROPS_A_REPORT === 0)
      await report({ stage: 'Reading crops', fraction: items.length / listed.length });
    const crop = withOnePlane(readCrop(source.cropId), planeIndex);
    if (sizeText(crop) !== sizeText(first)) {
      throw new InputError(
        `"${from.name}" has crops of ${sizeText(crop)} and "${sources[0].name}" of ${sizeText(first)}. ` +
          'A dataset holds one size: make one for each.',
      );
    }
    if (!haveSameSteps(crop, first))
      warnings.add(`"${from.name}" has other bin sizes than "${sources[0].name}", so like objects differ in size.`);
    const name = areNamesUnique ? from.name : `${from.name} (${from.id})`;
    items.push({
      source,
      classId: source.classId,
      trackId: source.trackId,
      ...(source.take === null ? { recording: name, frame: source.frame } : { recording: `${name}/${source.take}` }),
      fingerprint: hash('sha1', new Uint8Array(crop.valuesDb.buffer), 'base64'),
      isForTest: from.isForTest,
    });
  }
  return {
    items,
    planes: first.planes.map(({ rows, columns }) => ({ rows: fromCentre(rows), columns: fromCentre(columns) })),
    warnings: [...warnings],
  };
}
