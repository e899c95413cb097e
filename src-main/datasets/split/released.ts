import { type Dataset, type Member, type Split, SPLITS } from '@main/domain/augmentation/dataset';
import type { Report } from '@main/domain/progress';
import { listMembers } from '@main/library/datasets/datasets';
import { listSourceCrops, type SourceCrop } from '@main/library/datasets/sources';
import type { Library } from '@main/library/library';
import { listRecordings } from '@main/library/recordings/recordings';
import { index, least } from 'd3-array';
import { frameOf, linkedUnits } from './links';
import { tieCrops } from './ties';

/**
 * A dataset's members, with no frame or object in two splits. Version 0.1.0 did not ensure that, and its models and
 * synthetic crops have seen the training split. So whatever is tied to that split joins it, and no crop is lost.
 */
export async function membersApart(
  library: Library,
  dataset: Dataset,
  { withDetected = false, isByRecording = false }: { withDetected?: boolean; isByRecording?: boolean },
  report: Report,
): Promise<{ members: Member[]; movedCount: number }> {
  const stored = listMembers(library, dataset.id).filter(({ origin }) => withDetected || origin !== 'detected');
  if (!dataset.mayLeak) return { members: stored, movedCount: 0 };
  const sources = listRecordings(library).filter(({ id }) => dataset.sources.some((source) => source.id === id));
  const present = sources.flatMap(({ id }) => listSourceCrops(library, id));
  const byCrop = new Map(present.map((crop) => [crop.cropId, crop]));
  const labelIds = new Set(present.map(({ labelId }) => labelId));
  const isCut = ({ labelId, origin }: Member): boolean => labelId !== null || origin === 'detected';
  const crops = stored.map((member): SourceCrop => ({
    ...member,
    given: null,
    take: isCut(member) ? null : (byCrop.get(member.cropId)?.take ?? member.groupName),
  }));
  const { tied } = await tieCrops(library, sources, crops, { report, warnings: [] });
  const tiesOf = index(tied, (_, position) => stored[position]);

  // Nothing tells which object a crop shows that has no label now, so its recording stays on one side.
  const isUnknown = (member: Member): boolean => isCut(member) && !(member.labelId && labelIds.has(member.labelId));
  const undivided = new Set(
    stored.filter((member) => isByRecording || isUnknown(member)).map(({ recordingId }) => recordingId),
  );
  const units = linkedUnits(stored, (member) => {
    const ties = tiesOf.get(member);
    const whole = undivided.has(member.recordingId) ? `recording ${member.recordingId}` : undefined;
    return [ties?.object, ties && frameOf(ties), whole];
  });
  const splits = new Map(
    units.flatMap((unit) => {
      const loosest = least(unit, ({ split }) => SPLITS.indexOf(split)) ?? unit[0];
      return unit.map((member) => [member, loosest]);
    }),
  );
  const members = stored.map((member) => {
    const { split, groupName } = splits.get(member) ?? member;
    return { ...member, split, groupName };
  });
  return { members, movedCount: members.filter(({ split }, position) => split !== stored[position].split).length };
}

/** Such a dataset holds out whole frames only with their whole recording. This gives each one's split; nothing for a newer dataset. */
export async function recordingSplits(library: Library, dataset: Dataset, report: Report): Promise<Map<number, Split>> {
  const { members = [] } = dataset.mayLeak ? await membersApart(library, dataset, { isByRecording: true }, report) : {};
  return new Map(members.map(({ recordingId, split }) => [recordingId, split]));
}
