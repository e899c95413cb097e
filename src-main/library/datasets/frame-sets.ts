import type { SyntheticSet } from '@main/domain/augmentation/dataset';
import type { AugmentedFrame, FrameRecipe } from '@main/domain/augmentation/frames';
import { writeInBatches } from '../batches';
import { completeDraft } from '../drafts';
import type { Library } from '../library';
import { addDraftSet } from './synthetic';

export type FrameSet = SyntheticSet & { frames: number };

type Listed = Omit<AugmentedFrame, 'recipe'> & { position: number };

const USUAL_ROW_BYTES = 20_000;
/** A float32 holds no more. */
const KEPT_DIGITS = 7;

const briefJson = (value: unknown): string =>
  JSON.stringify(value, (_, part) =>
    typeof part === 'number' && !Number.isInteger(part) ? Number(part.toPrecision(KEPT_DIGITS)) : part,
  );

/** Stores the frames as they come. The set appears whole, or not at all. */
export async function addFrameSet(
  library: Library,
  set: Omit<SyntheticSet, 'id'>,
  frames: AsyncIterable<AugmentedFrame>,
): Promise<number> {
  const insert = library.db.prepare('INSERT INTO syntheticFrames VALUES (?, ?, ?, ?, ?, ?, ?)');
  const id = addDraftSet(library, set);
  await completeDraft(library, 'syntheticSets', id, () =>
    writeInBatches(library, frames, {
      itemBytes: USUAL_ROW_BYTES,
      write: ({ clip, recordingId, frame, objects, recipe }, position) =>
        insert.run(id, position, clip, recordingId, frame, briefJson(objects), briefJson(recipe)),
    }),
  );
  return id;
}

export function listFrameSets({ db }: Library, datasetId: number): FrameSet[] {
  return db
    .prepare<[number], FrameSet>(
      `SELECT id, datasetId, origin, generator, modelId, seed, count(*) AS frames
       FROM syntheticSets JOIN syntheticFrames ON setId = id
       WHERE datasetId = ? AND draftOwnerId IS NULL GROUP BY id ORDER BY id`,
    )
    .all(datasetId);
}

/** Without their recipes, which are far larger. */
export function listAugmentedFrames({ db }: Library, setId: number): Listed[] {
  return db
    .prepare<[number], Omit<Listed, 'objects'> & { objects: string }>(
      'SELECT position, clip, recordingId, frame, objects FROM syntheticFrames WHERE setId = ? ORDER BY position',
    )
    .all(setId)
    .map((row) => ({ ...row, objects: JSON.parse(row.objects) }));
}

export function readRecipe({ db }: Library, setId: number, position: number): FrameRecipe | undefined {
  const select = db.prepare<number[], string>('SELECT recipe FROM syntheticFrames WHERE setId = ? AND position = ?');
  const json = select.pluck().get(setId, position);
  return json === undefined ? undefined : JSON.parse(json);
}
