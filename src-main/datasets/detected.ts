import type { Crop } from '@main/domain/augmentation/crop';
import type { Dataset } from '@main/domain/augmentation/dataset';
import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { spreadOver } from '@main/domain/select';
import { cropWriter } from '@main/library/crops';
import { addMembers } from '@main/library/datasets/datasets';
import { transact, type Library } from '@main/library/library';
import { sourceFrameNumbers } from '@main/library/recordings/open';
import type { RecordingDetails } from '@main/library/recordings/recordings';
import type { Random } from '@main/signal/random';
import { range } from 'd3-array';
import { areAlike, viewOf } from './view';

/** The crops of the objects that the detector finds in a frame and nobody has labelled. */
export type FindUnlabelled = (recordingId: number, frame: number) => Promise<Crop[]>;

/** `floorsDb` is the level to bring its crops to, where it has no labels by which its own was compared. */
type Source = RecordingDetails & { groupName: string; floorsDb?: number[] };

interface Search {
  sources: Source[];
  find: FindUnlabelled;
  most: number;
  random: Random;
}

const FRAMES_PER_CROP = 0.5;

/** Adds unlabelled training crops from frames all over the sources. Returns warnings. */
export async function addDetected(
  library: Library,
  dataset: Pick<Dataset, 'id' | 'planes' | 'planeIndex'>,
  { sources, find, most, random }: Search,
  report: Report,
): Promise<string[]> {
  const everyFrame = sources.flatMap((source) => {
    const numbers = sourceFrameNumbers(source);
    return range(source.frameCount).map((frame) => ({ source, frame, sourceFrame: numbers?.[frame] ?? null }));
  });
  const frames = random.shuffle(spreadOver(everyFrame, Math.ceil(most * FRAMES_PER_CROP)));
  const writeCrop = cropWriter(library);
  const problems = new Map<Source, string>();
  let added = 0;
  for (const [index, { source, frame, sourceFrame }] of frames.entries()) {
    if (added >= most) break;
    if (problems.has(source)) continue;
    await report({ stage: 'Finding unlabelled objects', fraction: Math.max(index / frames.length, added / most) });
    const found = await find(source.id, frame).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      problems.set(source, `"${source.name}" was not searched for unlabelled objects. ${error.message}`);
      return [];
    });
    const crops = found
      .map((crop) => viewOf(crop, { planeIndex: dataset.planeIndex, floorsDb: source.floorsDb }))
      .filter((crop) => areAlike(crop, dataset))
      .slice(0, most - added);
    const place = { recordingId: source.id, frame, groupName: source.groupName, sourceFrame };
    const member = {
      ...place,
      sourceFile: null,
      labelId: null,
      trackId: null,
      classId: null,
      split: 'train',
      origin: 'detected',
    } as const;
    transact(library, () =>
      addMembers(
        library,
        dataset.id,
        crops.map((crop) => ({ ...member, cropId: writeCrop(crop) })),
      ),
    );
    added += crops.length;
  }
  return [...problems.values()];
}
