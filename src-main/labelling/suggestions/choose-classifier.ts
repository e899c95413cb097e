import { CLASSIFIER_KIND, storeClassifier, type ClassifierDetails } from '@main/classify/stored';
import { trainClassifier } from '@main/classify/train';
import { untested } from '@main/datasets/split/untested';
import { areAlike, viewOf } from '@main/datasets/view';
import { shapeOf, type Crop } from '@main/domain/augmentation/crop';
import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { counted } from '@main/domain/wording';
import type { Library } from '@main/library/library';
import { listClasses } from '@main/library/labels/classes';
import { findModel, listModels, type Model } from '@main/library/models';
import type { Reference } from '@main/library/references';
import { hash } from 'node:crypto';
import { classCountOf, cropPools, examplesFrom, floorsOf } from '../gallery/labelled-crops';

type StoredClassifier = Model<ClassifierDetails>;

export interface ClassifierRequest {
  /** A stored one to use as it is. */
  classifier?: Reference;
  seed: number;
  steps: number;
}

/** A classifier for crops like this one: the one named, or else one that has learnt every confirmed label outside the test splits. */
export async function chooseClassifier(
  library: Library,
  like: Crop,
  { classifier, ...training }: ClassifierRequest,
  report: Report,
): Promise<StoredClassifier> {
  if (classifier !== undefined) return requireFit(library, findModel(library, CLASSIFIER_KIND, classifier), like);
  const { crops: pooled = [] } = cropPools(library).find((pool) => areAlike(pool, like)) ?? {};
  const crops = await untested(library, pooled, report);
  if (classCountOf(crops) < 2) {
    throw new InputError(
      'The classifier learns from your labels, and this radar has too few outside test splits. Label some objects of at least two classes first.',
    );
  }
  const labelsDigest = hash('sha1', JSON.stringify([training, crops.map(({ cropId, classId }) => [cropId, classId])]));
  const stored = listModels<ClassifierDetails>(library, CLASSIFIER_KIND);
  const current = stored.find(({ details }) => details.labelsDigest === labelsDigest);
  if (current) return current;

  const options = { ...training, shape: shapeOf(like), report };
  const floorsDb = floorsOf(library, crops);
  const { classIds, onnx } = await trainClassifier(examplesFrom(library, crops, floorsDb), options);
  const name = counted(crops.length, 'label');
  const id = storeClassifier(
    library,
    name,
    { ...training, planes: like.planes, floorsDb, classIds, labelsDigest },
    onnx,
  );
  return findModel(library, CLASSIFIER_KIND, id);
}

function requireFit(library: Library, model: StoredClassifier, like: Crop): StoredClassifier {
  const classIds = listClasses(library).map(({ id }) => id);
  if (!model.details.classIds.every((id) => classIds.includes(id)))
    throw new InputError(
      `Classifier ${model.id} knows a class that has been removed. Leave it out to train a new one.`,
    );
  if (areAlike(model.details, viewOf(like, model.details))) return model;
  throw new InputError(
    `Classifier ${model.id} learnt crops of another size or scale. Leave it out to train a new one.`,
  );
}
