import type { Dataset, Example, SyntheticSet } from '@main/domain/augmentation/dataset';
import { InputError } from '@main/domain/errors';
import { cropReader, cropWriter, digestOf, dropUnusedCrops } from '../crops';
import { completeDraft } from '../drafts';
import { transact, type Library } from '../library';
import { renderingWriter, type StageAt } from './scenes';

export interface SyntheticCrop {
  cropId: number;
  setId: number;
  classId: number;
}

export function addDraftSet({ db, ownerId }: Library, set: Omit<SyntheticSet, 'id'>): number {
  const insert = db.prepare(
    'INSERT INTO syntheticSets VALUES (NULL, :datasetId, :origin, :generator, :modelId, :seed, ?)',
  );
  return Number(insert.run(ownerId, set).lastInsertRowid);
}

/** Stores the batches as they come. The set appears whole, or not at all; an empty one is not kept. */
export async function addSyntheticSet(
  library: Library,
  { id: datasetId, planes }: Dataset,
  set: Omit<SyntheticSet, 'id' | 'datasetId'>,
  batches: AsyncIterable<Example[]>,
  stageAt?: StageAt,
): Promise<Record<number, number>> {
  const { db } = library;
  const insertCrop = db.prepare('INSERT INTO syntheticCrops (cropId, setId, classId) VALUES (?, ?, ?)');
  const writeCrop = cropWriter(library);
  const id = addDraftSet(library, { ...set, datasetId });
  const countsByClass: Record<number, number> = {};
  const writeRendering = stageAt && renderingWriter(library, id, stageAt);
  await completeDraft(library, 'syntheticSets', id, async () => {
    for await (const batch of batches) {
      transact(library, () => {
        for (const { classId, valuesDb, rendering } of batch) {
          const cropId = writeCrop({ planes, valuesDb });
          insertCrop.run(cropId, id, classId);
          if (rendering) writeRendering?.(cropId, rendering);
        }
      });
      for (const { classId } of batch) countsByClass[classId] = (countsByClass[classId] ?? 0) + 1;
    }
  });
  if (Object.keys(countsByClass).length === 0) removeSyntheticSet(library, id);
  return countsByClass;
}

/** Those of crops. */
export function listSyntheticSets({ db }: Library, datasetId: number): (SyntheticSet & { kept: number })[] {
  return db
    .prepare<[number], SyntheticSet & { kept: number }>(
      `SELECT id, datasetId, origin, generator, modelId, seed,
         (SELECT count(*) FROM syntheticCrops WHERE setId = syntheticSets.id AND NOT isRejected) AS kept
       FROM syntheticSets WHERE datasetId = ? AND draftOwnerId IS NULL
         AND NOT EXISTS (SELECT 1 FROM syntheticFrames WHERE setId = syntheticSets.id) ORDER BY id`,
    )
    .all(datasetId);
}

/** The dataset's synthetic crops that nobody rejected. */
export function listSyntheticCrops({ db }: Library, datasetId: number): SyntheticCrop[] {
  return db
    .prepare<[number], SyntheticCrop>(
      `SELECT cropId, setId, classId FROM syntheticCrops JOIN syntheticSets ON id = setId
       WHERE datasetId = ? AND draftOwnerId IS NULL AND NOT isRejected ORDER BY cropId`,
    )
    .all(datasetId);
}

/** The digests of every dataset's synthetic crops with this many values. */
export function syntheticDigests(library: Library, cells: number): Set<string> {
  const ids = library.db
    .prepare<[number], number>('SELECT id FROM syntheticCrops JOIN crops ON id = cropId WHERE length(valuesDb) = ?')
    .pluck()
    .all(cells * Float32Array.BYTES_PER_ELEMENT);
  const readCrop = cropReader(library);
  return new Set(ids.map((id) => digestOf(readCrop(id))));
}

/** One class of one set, rejected crops included, from the crop after `afterCropId`. */
export function pageOfSyntheticCrops(
  { db }: Library,
  page: { setId: number; classId: number; afterCropId: number; count: number },
): { cropId: number; isRejected: boolean }[] {
  return db
    .prepare<typeof page, { cropId: number; isRejected: number }>(
      `SELECT cropId, isRejected FROM syntheticCrops
       WHERE setId = :setId AND classId = :classId AND cropId > :afterCropId ORDER BY cropId LIMIT :count`,
    )
    .all(page)
    .map(({ cropId, isRejected }) => ({ cropId, isRejected: isRejected === 1 }));
}

export function setRejected(library: Library, cropIds: number[], isRejected: boolean): void {
  const update = library.db.prepare('UPDATE syntheticCrops SET isRejected = ? WHERE cropId = ?');
  transact(library, () => {
    for (const cropId of cropIds) {
      if (update.run(Number(isRejected), cropId).changes === 0)
        throw new InputError(`Crop ${cropId} is not a synthetic crop of this library.`);
    }
  });
}

export function removeSyntheticSet(library: Library, id: number): void {
  transact(library, () => {
    if (library.db.prepare('DELETE FROM syntheticSets WHERE id = ?').run(id).changes === 0)
      throw new InputError(`This library has no synthetic set ${id}. "dataset show" lists them.`);
    dropUnusedCrops(library);
  });
}
