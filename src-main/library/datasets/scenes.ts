import type { Rendering } from '@main/domain/augmentation/dataset';
import type { Library } from '../library';

/** Gives a packed stage by its position. */
export type StageAt = (position: number) => Uint8Array;

/** Returns a function that stores what a crop of this set was rendered from. Call it in that crop's transaction. */
export function renderingWriter(
  { db }: Library,
  setId: number,
  stageAt: StageAt,
): (cropId: number, rendering: Rendering) => void {
  const insertStage = db.prepare('INSERT INTO syntheticStages VALUES (?, ?, ?)');
  const insertScene = db.prepare('INSERT INTO syntheticScenes VALUES (?, ?, ?)');
  const stored = new Set<number>();
  return (cropId, { stagePosition, scene }) => {
    if (!stored.has(stagePosition)) insertStage.run(setId, stagePosition, stageAt(stagePosition));
    stored.add(stagePosition);
    insertScene.run(cropId, stagePosition, scene);
  };
}

/** The dataset's synthetic crops that were rendered. */
export function renderedCropIds({ db }: Library, datasetId: number): Set<number> {
  const select = db.prepare<[number], number>(
    `SELECT cropId FROM syntheticScenes JOIN syntheticCrops USING (cropId) JOIN syntheticSets ON id = setId
     WHERE datasetId = ?`,
  );
  return new Set(select.pluck().all(datasetId));
}

type Stored = Record<'stage' | 'scene', Uint8Array>;

export function readRendering({ db }: Library, cropId: number): Stored {
  return db
    .prepare(
      `SELECT stage, scene FROM syntheticScenes JOIN syntheticCrops USING (cropId) JOIN syntheticStages USING (setId)
       WHERE cropId = ? AND position = stagePosition`,
    )
    .get(cropId) as Stored;
}
