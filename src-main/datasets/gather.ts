import type { Crop } from '@main/domain/augmentation/crop';
import type { CropView } from '@main/domain/augmentation/dataset';
import type { Axis } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import { spreadOver } from '@main/domain/select';
import { counted } from '@main/domain/wording';
import { splitNamed } from '@main/formats/crops/tree';
import { cropReader } from '@main/library/crops';
import { listSourceCrops, listSources, type SourceCrop } from '@main/library/datasets/sources';
import type { Library } from '@main/library/library';
import { findRecording, type RecordingDetails } from '@main/library/recordings/recordings';
import { cubeAxes } from '@main/signal/rad-cube';
import { group } from 'd3-array';
import { basename, dirname } from 'node:path';
import { withMappedClasses, type ClassMap } from './class-map';
import { areAlike, axesOf, commonFloors, sizeText, usualFloors, viewOf } from './view';

export interface Source extends RecordingDetails {
  isForTest: boolean;
  crops: SourceCrop[];
}

const LEVEL_SAMPLE_CROPS = 200;

/** Adds to `warnings`. */
export function gatherSources(
  library: Library,
  ids: number[],
  testIds: number[],
  warnings: string[],
  classMap?: ClassMap,
): Source[] {
  const chosen = [...new Set([...ids, ...testIds])]
    .sort((a, b) => a - b)
    .map((id) => ({
      ...findRecording(library, id),
      isForTest: testIds.includes(id),
      crops: withMappedClasses(listSourceCrops(library, id), classMap),
    }));
  const sources = chosen.filter(({ description }) => !description?.isSynthetic);
  if (sources.length === 0) throw new InputError('All of these frames are synthetic. Make a dataset of real ones.');
  if (sources.length < chosen.length)
    warnings.push(`Left out ${counted(chosen.length - sources.length, 'recording')} of synthetic frames.`);
  if (sources.every(({ isForTest }) => isForTest))
    throw new InputError('Every recording is a test one. Name at least one other to train on.');
  const empty = sources.filter(({ crops }) => crops.length === 0);
  const useless = empty.find(({ isForTest, kind }) => empty.length === sources.length || isForTest || kind !== 'fmcw');
  if (useless) throw new InputError(`"${useless.name}" has no confirmed labels. Label it first, or leave it out.`);
  return sources;
}

/** The plane to take: the one asked for, or else the only one that every radar measures. */
function measuredPlane(sources: Source[], asked: number | undefined): number | undefined {
  const [noSpeed, noAzimuth] = (['velocity', 'azimuth'] as const).map((axis) =>
    sources.find(({ description }) => description && cubeAxes(description.radar)[axis].length === 1),
  );
  const plane = asked ?? (noSpeed ? 1 : noAzimuth ? 0 : undefined);
  const lacking = plane === undefined ? undefined : [noSpeed, noAzimuth][plane];
  if (!lacking) return plane;
  const what = plane === 0 ? 'speed, so it has no range-Doppler' : 'azimuth, so it has no range-azimuth';
  throw new InputError(`"${lacking.name}" measures no ${what} plane. Take the other plane, or leave it out.`);
}

function binsText(crop: Crop): string {
  const steps = axesOf(crop).map(
    ({ step, unit, isSine }) => `${Number(step.toPrecision(3))} ${isSine ? 'in sine' : unit}`,
  );
  return [...new Set(steps)].join(', ');
}

function requireAlike([first, ...others]: { name: string; sample: Crop[] }[]): void {
  const odd = others.find(({ sample }) => !areAlike(sample[0], first.sample[0]));
  if (!odd) return;
  const [noun, text] = sizeText(odd.sample[0]) === sizeText(first.sample[0]) ? ['bins', binsText] : ['crops', sizeText];
  throw new InputError(
    `"${odd.name}" has ${noun} of ${text(odd.sample[0])} and "${first.name}" of ${text(first.sample[0])}. ` +
      'A dataset holds one size and one scale: make one for each.',
  );
}

function fromCentre(axis: Axis): Axis {
  return { ...axis, name: `${axis.name} offset`, start: -axis.step * (axis.length >> 1) };
}

/** The train and test folders of one set are of one radar, even when they were imported apart. */
function originOf({ id, kind, source }: Source): string | number {
  return kind === 'crops' && splitNamed(basename(source.root)) ? dirname(source.root) : id;
}

/** The one plane, scale and level that all crops are taken in, and their usual floors then. Adds to `warnings`. */
export function commonView(
  library: Library,
  sources: Source[],
  askedPlane: number | undefined,
  warnings: string[],
): CropView & Pick<Crop, 'planes'> & { usualDb: number[] } {
  const labelled = sources.filter(({ crops }) => crops.length > 0);
  const planeIndex = measuredPlane(labelled, askedPlane);
  const readCrop = cropReader(library);
  const samples = labelled.map((source) => ({
    ...source,
    sample: spreadOver(source.crops, LEVEL_SAMPLE_CROPS).map(({ cropId }) => viewOf(readCrop(cropId), { planeIndex })),
  }));
  requireAlike(samples);
  const floorsDb = commonFloors(
    Array.from(group(samples, originOf).values(), (parts) => ({
      sample: parts.flatMap(({ sample }) => sample),
      size: parts.flatMap(({ crops, isForTest }) => (isForTest ? [] : crops)).length,
    })),
  );
  if (floorsDb)
    warnings.push(
      `The sources differ in level, so every crop's noise floor is brought to ${floorsDb[0].toFixed(1)} dB.`,
    );
  const planes = samples[0].sample[0].planes.map(({ rows, columns }) => ({
    rows: fromCentre(rows),
    columns: fromCentre(columns),
  }));
  return { planes, planeIndex, floorsDb, usualDb: floorsDb ?? usualFloors(samples[0].sample) };
}

/** What a dataset can draw on. Those with the same `scale` can be in one. */
export function sourcesByScale(library: Library): { id: number; name: string; cropCount: number; scale?: number }[] {
  const scales: Crop[] = [];
  return listSources(library).map(({ cropId, ...source }) => {
    if (cropId === null) return source;
    const crop = cropReader(library)(cropId);
    if (!scales.some((other) => areAlike(other, crop))) scales.push(crop);
    return { ...source, scale: scales.findIndex((other) => areAlike(other, crop)) };
  });
}
