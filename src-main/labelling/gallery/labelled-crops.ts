import { inBatches } from '@main/datasets/batches';
import { areAlike, commonFloors, viewOf } from '@main/datasets/view';
import type { Crop } from '@main/domain/augmentation/crop';
import type { Example } from '@main/domain/augmentation/dataset';
import { spreadOver } from '@main/domain/select';
import { cropReader } from '@main/library/crops';
import { listSourceCrops, type SourceCrop } from '@main/library/datasets/sources';
import type { Library } from '@main/library/library';
import { listRecordings } from '@main/library/recordings/recordings';
import { group } from 'd3-array';

export type LabelledCrop = SourceCrop & { classId: number };

/** The real, confirmed crops of one size and scale, from however many recordings: what one classifier can learn from. */
export interface CropPool extends Pick<Crop, 'planes'> {
  crops: LabelledCrop[];
}

export function cropPools(library: Library): CropPool[] {
  const pools: CropPool[] = [];
  for (const { id: recordingId } of listRecordings(library)) {
    const crops = listSourceCrops(library, recordingId).filter((crop): crop is LabelledCrop => crop.classId !== null);
    if (crops.length === 0) continue;
    const { planes } = cropReader(library)(crops[0].cropId);
    const pool = pools.find((other) => areAlike(other, { planes }));
    if (pool) pool.crops = pool.crops.concat(crops);
    else pools.push({ planes, crops });
  }
  return pools;
}

const LEVEL_SAMPLE_CROPS = 50;

/** The level to bring the crops to, where their recordings differ. */
export function floorsOf(library: Library, crops: LabelledCrop[]): number[] | undefined {
  const read = cropReader(library);
  const sampleOf = (own: LabelledCrop[]): Crop[] =>
    spreadOver(own, LEVEL_SAMPLE_CROPS).map(({ cropId }) => read(cropId));
  const recordings = group(crops, ({ recordingId }) => recordingId).values();
  return commonFloors(Array.from(recordings, (own) => ({ sample: sampleOf(own), size: own.length })));
}

/** A few hundred steps of training see no more than this, and 4,000 crops from frames are 130 MB. */
const MOST_EXAMPLES = 4000;

/** The values of all crops or, of very many, an even sample of each class. */
export function examplesFrom(library: Library, crops: LabelledCrop[], floorsDb?: number[]): Example[] {
  const read = cropReader(library);
  const classes = [...group(crops, ({ classId }) => classId).values()];
  return classes
    .flatMap((ofClass) => spreadOver(ofClass, Math.ceil(MOST_EXAMPLES / classes.length)))
    .map(({ cropId, classId }) => ({ classId, valuesDb: viewOf(read(cropId), { floorsDb }).valuesDb }));
}

export function classCountOf(crops: LabelledCrop[]): number {
  return new Set(crops.map(({ classId }) => classId)).size;
}

const CROPS_AT_ONCE = 256;

/** Few enough to hold in memory and to store in one transaction, each with the share of the work done before it. */
export function inPortions<Item>(items: Item[]): { portion: Item[]; fraction: number }[] {
  return [...inBatches(items, CROPS_AT_ONCE)].map((portion, index, all) => ({ portion, fraction: index / all.length }));
}
