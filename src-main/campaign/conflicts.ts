// Where two people changed the same thing in different ways. Mine stays in force until somebody chooses.
import { describeState } from '@main/domain/campaign/wording';
import { authorshipOf, headOf, KINDS_OF_WORK, lastStateOf } from '@main/domain/campaign/work';
import type { Kind, State, Version } from '@main/domain/campaign/work';
import { InputError } from '@main/domain/errors';
import { counted } from '@main/domain/wording';
import { listItems } from '@main/library/campaign/items';
import { undoableInParts } from '@main/library/history';
import { sharedClasses, type SharedClass } from '@main/library/labels/classes';
import type { Library } from '@main/library/library';
import { findRecording, type RecordingSummary } from '@main/library/recordings/recordings';
import { catchUp } from '@main/review/catch-up';
import { group, sort } from 'd3-array';
import { applyUpdates, requireSourceFor } from './apply';
import { separationIn } from './matching';
import { isNews, keepOneLabelAFrame, redrawnDropper, unchanged, type Outcome } from './plan';
import { blend, mergeVersions, type Side } from './three-way';

/** One choice to make. The labels of a track that conflict in the same way are one choice, shown by the first. */
export interface Conflict {
  conflict: number;
  recording: number;
  name: string;
  /** In a set of crops, the crop's position. */
  frame?: number;
  what: string;
  yours: string;
  theirs: string;
  /** What each choice leads to. Its `classId` is the class's name. */
  sides: Record<Side, { state: State | null; by?: string; at?: string }>;
  kind: Kind;
}

type Dispute = Pick<Outcome, 'kind' | 'versions' | 'rival'>;

export function describeDisputes<Member extends Dispute>(
  { id, name }: Pick<RecordingSummary, 'id' | 'name'>,
  disputes: Member[],
  classes: SharedClass[],
): { conflict: Omit<Conflict, 'conflict'>; members: Member[] }[] {
  const named = (state: State | null): State | null =>
    state?.classId
      ? { ...state, classId: classes.find(({ key }) => key === state.classId)?.name ?? state.classId }
      : state;
  const described = disputes.flatMap((member, index) => {
    const { kind, versions, rival } = member;
    if (!rival) return [];
    const sideOf = (side: Side, own: Version[]): Conflict['sides'][Side] => {
      const { madeBy, madeAt, changedBy = madeBy, changedAt = madeAt } = authorshipOf(own);
      return { state: named(blend(kind, versions, rival, side).state), by: changedBy, at: changedAt };
    };
    const sides = { mine: sideOf('mine', versions), theirs: sideOf('theirs', rival) };
    const { disputed } = blend(kind, versions, rival, 'mine');
    const { trackId, frame, position } = lastStateOf(versions);
    const likeness = [disputed, ...Object.values(sides).map(({ state }) => [!state, state?.classId]), sides.theirs.by];
    const key = JSON.stringify(kind === 'radarSpeeds' ? kind : trackId ? [trackId, likeness] : index);
    return [{ member, key, sides, disputed, frame: (frame ?? position) as number | undefined }];
  });
  return [
    ...group(
      sort(described, ({ frame }) => frame),
      ({ key }) => key,
    ).values(),
  ].map((all) => {
    const [{ member, sides, disputed, frame }] = all;
    const { kind } = member;
    const { noun } = KINDS_OF_WORK[kind];
    const [yours, theirs] = [sides.mine, sides.theirs].map(({ state }) => describeState(kind, state, disputed));
    const what = all.length > 1 ? counted(all.length, noun) : noun;
    return {
      conflict: { recording: id, name, frame, what, yours, theirs, sides, kind },
      members: all.map((one) => one.member),
    };
  });
}

function recordingsInConflict({ db }: Library): number[] {
  return db.prepare<[], number>('SELECT DISTINCT recordingId FROM conflicts ORDER BY 1').pluck().all();
}

export function countConflicts({ db }: Library): number {
  return db.prepare<[], number>('SELECT count(*) FROM conflicts').pluck().get() ?? 0;
}

type Choice = { conflict: Conflict; members: { outcome: Outcome; rival: Version[] }[] };

function choicesIn(library: Library, recordingId: number): { choices: Choice[]; outcomes: Outcome[] } {
  const outcomes = listItems(library, recordingId).map(unchanged);
  const disputes = outcomes.flatMap(
    (outcome) => outcome.own?.rivals.map(({ id, versions }) => ({ ...outcome, outcome, id, rival: versions })) ?? [],
  );
  const described = describeDisputes(findRecording(library, recordingId), disputes, sharedClasses(library));
  const choices = described.map(({ conflict, members }) => ({
    conflict: { conflict: members[0].id, ...conflict },
    members,
  }));
  return { choices, outcomes };
}

export function listConflicts(library: Library, recordingId?: number): Conflict[] {
  const ids = recordingId === undefined ? recordingsInConflict(library) : [recordingId];
  return ids.flatMap((id) => choicesIn(library, id).choices.map(({ conflict }) => conflict));
}

/** Settles the conflicts with these ids, or else all, as one step. What was in no dispute is kept from both sides. */
export async function resolveConflicts(library: Library, ids: number[] | undefined, side: Side): Promise<number> {
  const recordings = recordingsInConflict(library).map((recordingId) => {
    const { choices, outcomes } = choicesIn(library, recordingId);
    return {
      recordingId,
      outcomes,
      choices: choices.filter(({ conflict }) => ids?.includes(conflict.conflict) ?? true),
    };
  });
  const found = recordings.flatMap(({ choices }) => choices.map(({ conflict }) => conflict.conflict));
  const unknown = ids?.find((id) => !found.includes(id));
  if (unknown !== undefined)
    throw new InputError(`This library has no conflict ${unknown}. "conflict list" shows those that it has.`);

  const commit = undoableInParts(library, { title: `take ${side} in ${counted(found.length, 'conflict')}` });
  for (const { recordingId, choices, outcomes } of recordings) {
    const dropRedrawn = redrawnDropper(outcomes, separationIn(findRecording(library, recordingId)));
    for (const { outcome, rival } of choices.flatMap(({ members }) => members)) {
      const deletion = [outcome.versions, rival].map(headOf).find(({ state }) => !state);
      outcome.versions = [...(mergeVersions(outcome.kind, outcome.versions, rival, side) ?? outcome.versions)];
      if (deletion) dropRedrawn(outcome, deletion);
    }
    keepOneLabelAFrame(outcomes);
    requireSourceFor(library, recordingId, outcomes);
  }
  for (const { recordingId, outcomes } of recordings)
    await applyUpdates(library, recordingId, outcomes.filter(isNews), { commit });
  await catchUp(library);
  return found.length;
}
