import { shapeOf } from '@main/domain/augmentation/crop';
import type { Dataset, Member } from '@main/domain/augmentation/dataset';
import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { counted } from '@main/domain/wording';
import { listCompleteFrames } from '@main/library/campaign/notes';
import { pinBoxes, pinFrames, type PinnedFrame } from '@main/library/datasets/boxes';
import { addDataset, addMembers, requireFreeName } from '@main/library/datasets/datasets';
import { syntheticDigests } from '@main/library/datasets/synthetic';
import { classNamesById } from '@main/library/labels/classes';
import { framesWithHoles } from '@main/library/labels/findings';
import type { Library } from '@main/library/library';
import { sourceFrameNumbers } from '@main/library/recordings/open';
import { findId, type Reference } from '@main/library/references';
import { seededRandom, type Random } from '@main/signal/random';
import { group } from 'd3-array';
import { cellsOf, classIdsOf } from './batches';
import { readClassMap } from './class-map';
import { addDetected, type FindUnlabelled } from './detected';
import { commonView, gatherSources, type Source } from './gather';
import { planSplits } from './split/plan';
import { tieCrops, type TiedCrop } from './split/ties';

export interface DatasetRequest {
  name: string;
  from: Reference[];
  testFrom?: Reference[];
  labelledPerClass?: number;
  planeIndex?: number;
  /** As 'FROM=TO'. */
  classes?: string[];
  detected: { most: number; find: FindUnlabelled };
  seed: number;
}

function hideLabels(members: Member[], keptPerClass: number, random: Random): void {
  const training = members.filter(({ split }) => split === 'train');
  for (const ofClass of group(training, ({ classId }) => classId).values())
    for (const member of random.shuffle(ofClass).slice(keptPerClass)) member.classId = null;
}

/** A script may have saved an export's crops one by one, and so without their marks. Adds to `warnings`. */
function withoutSynthetic(library: Library, crops: TiedCrop[], cells: number, warnings: string[]): TiedCrop[] {
  if (crops.every(({ take }) => take === null)) return crops;
  const synthetic = syntheticDigests(library, cells);
  const real = crops.filter(({ digest }) => !synthetic.has(digest));
  if (real.length === 0) throw new InputError('All of these crops are synthetic. Make a dataset of real ones.');
  if (real.length < crops.length)
    warnings.push(`Left out ${counted(crops.length - real.length, 'synthetic crop')} of another dataset.`);
  return real;
}

/** An unlabelled object may be a held-out one at another moment, so only timelines that pass this test are searched. */
function trainedWhole(crops: TiedCrop[], training: TiedCrop[]): (timeline: string) => boolean {
  const [all, trained] = [crops, training].map((some) => group(some, ({ recording }) => recording));
  return (timeline) => all.get(timeline)?.length === trained.get(timeline)?.length;
}

/**
 * The frames that are marked complete and have no object, which show a detector what is none. They take their
 * recording's split, where all its other frames have the same one.
 */
function emptyFramesOf(library: Library, { id, crops }: Source, placed: PinnedFrame[]): PinnedFrame[] {
  const own = placed.filter(({ recordingId }) => recordingId === id);
  const labelled = new Set(crops.map(({ frame }) => frame));
  const isUndivided = own.length > 0 && own.length === crops.length && own.every(({ split }) => split === own[0].split);
  const empty = isUndivided ? listCompleteFrames(library, id).filter((frame) => !labelled.has(frame)) : [];
  return empty.map((frame) => ({ ...own[0], frame }));
}

/** Pins the sources' crops and classes as they are now, and splits them. */
export async function createDataset(library: Library, request: DatasetRequest, report: Report): Promise<Dataset> {
  const { name, from, testFrom = [], labelledPerClass, seed } = request;
  requireFreeName(library, name);
  const [ids, testIds] = [from, testFrom].map((chosen) => chosen.map((one) => findId(library, 'recordings', one)));
  const classMap = readClassMap(library, request.classes);
  const warnings: string[] = [];
  const sources = gatherSources(library, ids, testIds, warnings, classMap);
  const { usualDb, ...view } = commonView(library, sources, request.planeIndex, warnings);
  const listed = sources.flatMap(({ crops, isForTest }) =>
    isForTest ? crops.map((crop) => ({ ...crop, given: 'test' as const })) : crops,
  );
  const { tied, timelines } = await tieCrops(library, sources, listed, { report, warnings });
  const crops = withoutSynthetic(library, tied, cellsOf(shapeOf(view)), warnings);

  const [random, classNames] = [seededRandom(seed), classNamesById(library)];
  const { placed, splitBy, frames, warnings: losses } = planSplits(crops, testIds, classNames, random);
  warnings.push(...losses);
  const numbers = new Map(sources.map((source) => [source.id, sourceFrameNumbers(source)]));
  const members = placed.map((crop): Member => ({
    ...crop,
    sourceFrame: numbers.get(crop.recordingId)?.[crop.frame] ?? null,
  }));
  if (labelledPerClass) hideLabels(members, labelledPerClass, random);
  const training = placed.filter(({ split }) => split === 'train');

  const whole = trainedWhole(crops, training);
  const searched = sources.flatMap((source) => {
    const groupName = timelines.get(source.id)?.name;
    const floorsDb = source.crops.length === 0 ? usualDb : undefined;
    return groupName !== undefined && whole(groupName) ? [{ ...source, groupName, floorsDb }] : [];
  });

  return addDataset(library, name, async (id) => {
    addMembers(library, id, members);
    for (const source of sources) pinBoxes(library, id, source.id, classMap);
    const holes = new Map(sources.map((source) => [source.id, framesWithHoles(library, source)]));
    pinFrames(
      library,
      id,
      frames
        .concat(sources.flatMap((source) => emptyFramesOf(library, source, frames)))
        .map((one) => ({ ...one, hasHole: holes.get(one.recordingId)?.has(one.frame) ?? false })),
    );
    warnings.push(
      ...(await addDetected(library, { id, ...view }, { ...request.detected, sources: searched, random }, report)),
    );
    const origins = sources.map((source) => ({ id: source.id, name: source.name, isSimulated: source.isSimulated }));
    return {
      ...view,
      classNames,
      classIds: classIdsOf(training),
      sources: origins,
      splitBy,
      labelledPerClass,
      seed,
      warnings,
    };
  });
}
