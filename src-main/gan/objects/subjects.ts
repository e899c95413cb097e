import { centreOf } from '@main/datasets/cut-crop';
import type { Dataset, Example, Member } from '@main/domain/augmentation/dataset';
import { boxOf } from '@main/domain/labels/label';
import { type RadarBox, toGround } from '@main/domain/place';
import { spreadOver } from '@main/domain/select';
import { cropReader } from '@main/library/crops';
import { listPinnedBoxes, type PinnedBox } from '@main/library/datasets/boxes';
import { listMembers } from '@main/library/datasets/datasets';
import type { Library } from '@main/library/library';
import { group, groups, least, median, sort } from 'd3-array';

/** A training crop under its class, with the box of its label. */
export type Subject = Pick<Member, 'cropId' | 'recordingId' | 'frame'> & { classId: number; label: RadarBox };

/** A detected object has no label, and gets the usual size of its class. */
export function subjectsOf(library: Library, dataset: Dataset, examples: Example[]): Subject[] {
  const classIds = new Map(examples.map(({ cropId, classId }) => [cropId, classId]));
  const pinned = group(
    dataset.sources.flatMap(({ id }) => listPinnedBoxes(library, dataset.id, id)),
    ({ recordingId, frame }) => `${recordingId} ${frame}`,
  );
  const readCrop = cropReader(library);
  const found = listMembers(library, dataset.id).flatMap((member) => {
    const classId = classIds.get(member.cropId);
    const crop = classId === undefined ? undefined : readCrop(member.cropId);
    if (classId === undefined || crop?.planes.length !== 2) return [];
    const centre = centreOf(crop);
    // The radar equation has no value there.
    if (centre.rangeM <= 0) return [];
    const gapOf = (box: PinnedBox): number => {
      const [ours, theirs] = [centre, box].map(toGround);
      const gaps = [ours.rightM - theirs.rightM, ours.forwardM - theirs.forwardM, centre.velocityMps - box.velocityMps];
      return Math.hypot(...gaps);
    };
    const boxes = member.origin === 'detected' ? [] : pinned.get(`${member.recordingId} ${member.frame}`);
    return { ...member, classId, centre, label: least(boxes ?? [], gapOf) };
  });
  return groups(found, ({ classId }) => classId).flatMap(([, ofClass]) => {
    const [rangeExtentM, azimuthExtentDeg, velocityExtentMps] = (
      ['rangeExtentM', 'azimuthExtentDeg', 'velocityExtentMps'] as const
    ).map((key) => median(ofClass, ({ label }) => label?.[key]) ?? 0);
    const usual = { rangeExtentM, azimuthExtentDeg, velocityExtentMps };
    return ofClass.map((one) => ({ ...one, label: boxOf(one.label ?? { ...one.centre, ...usual }) }));
  });
}

/** Frames from all over each class, and each class's in turn. */
export function chooseFrames(subjects: Subject[], most: number): Subject[][] {
  const keyOf = ({ recordingId, frame }: Subject): string => `${recordingId} ${frame}`;
  const [byFrame, byClass] = [group(subjects, keyOf), groups(subjects, ({ classId }) => classId)];
  const keysFor = (share: number): Set<string> =>
    new Set(byClass.flatMap(([, ofClass]) => spreadOver([...new Set(ofClass.map(keyOf))], share)));
  let share = most;
  while (share > 1 && keysFor(share).size > most) share = Math.floor(0.9 * share);
  const frames = Array.from(keysFor(share), (key) => byFrame.get(key) ?? []);
  return sort(
    frames,
    ([{ recordingId }]) => recordingId,
    ([{ frame }]) => frame,
  );
}
