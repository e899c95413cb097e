import { shapeOf, type CropShape } from '@main/domain/augmentation/crop';
import type { Dataset, Example, Member, Sample, Split } from '@main/domain/augmentation/dataset';
import { spreadOver } from '@main/domain/select';
import { cropReader } from '@main/library/crops';
import { listMembers } from '@main/library/datasets/datasets';
import type { Library } from '@main/library/library';
import { LRUCache } from 'lru-cache';
import { viewOf } from './view';

/** All that a network may learn from or be tuned on. The test split is out of its reach. */
export interface TrainingData {
  shape: CropShape;
  classIds: number[];
  labelled: Example[];
  /** What the detector found may be of none of the classes. */
  unlabelled: (Sample & { isDetected?: boolean })[];
  validation: Example[];
}

const CACHE_BYTES = 2 ** 30;

/** Reads a real crop's values as the dataset holds them. */
function valuesReader(library: Library, dataset: Dataset): (cropId: number) => Float32Array {
  const readCrop = cropReader(library);
  return (cropId) => viewOf(readCrop(cropId), dataset).valuesDb;
}

function lazily(library: Library, dataset: Dataset): (member: Member) => Example & { isDetected: boolean } {
  const cache = new LRUCache<number, Float32Array>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ byteLength }) => byteLength,
    memoMethod: valuesReader(library, dataset),
  });
  return ({ cropId, classId, origin }) => ({
    cropId,
    classId: classId ?? -1,
    isDetected: origin === 'detected',
    get valuesDb() {
      return cache.memo(cropId);
    },
  });
}

/** The same crop under a class, still read only when it is asked for. */
export function withClass(sample: Sample, classId: number): Example {
  return {
    cropId: sample.cropId,
    classId,
    get valuesDb() {
      return sample.valuesDb;
    },
  };
}

const isLabelledIn =
  (split: Split) =>
  (member: Member): boolean =>
    member.split === split && member.classId !== null;

/** The labelled crops of one split. */
export function examplesOf(library: Library, dataset: Dataset, split: Split): Example[] {
  return listMembers(library, dataset.id).filter(isLabelledIn(split)).map(lazily(library, dataset));
}

/** At most `perClass` training crops of each class, spread over it. */
export function trainingSamples(library: Library, dataset: Dataset, perClass: number): Example[] {
  const labelled = examplesOf(library, dataset, 'train');
  const ofClass = (id: number): Example[] => labelled.filter(({ classId }) => classId === id);
  return dataset.classIds
    .flatMap((id) => spreadOver(ofClass(id), perClass))
    .map(({ classId, valuesDb }) => ({ classId, valuesDb }));
}

export function trainingDataOf(library: Library, dataset: Dataset): TrainingData {
  const members = listMembers(library, dataset.id);
  const read = lazily(library, dataset);
  return {
    shape: shapeOf(dataset),
    classIds: dataset.classIds,
    labelled: members.filter(isLabelledIn('train')).map(read),
    unlabelled: members.filter(({ classId }) => classId === null).map(read),
    validation: members.filter(isLabelledIn('val')).map(read),
  };
}
