// Decides what a colleague's work changes in one recording. It reads and writes nothing.
import { headOf, isSameState, lastStateOf, type Item, type State, type Version } from '@main/domain/campaign/work';
import type { Update } from '@main/library/campaign/item-writer';
import { stateOfItem, versionId, type OwnItem } from '@main/library/campaign/items';
import { group, least, sort } from 'd3-array';
import { pairUp, type Separation } from './pairing';
import { isUpToDate, mergeVersions, withState } from './three-way';

/** What becomes of an item, whether or not that is a change. */
export type Outcome = Update & { theirs?: Version[] };

const stateAfter = ({ versions }: Update): State | null => headOf(versions).state;

export function withStates({ kind, versions }: Item, change: (state: State) => State): Item {
  return { kind, versions: versions.map((version) => ({ ...version, state: version.state && change(version.state) })) };
}

/** An outcome for every item of either side. */
export function planMerge(ours: OwnItem[], theirs: Item[], separation: Separation): Outcome[] {
  const { pairs, trackFor } = pairUp(ours, theirs, separation);
  const paired = new Set(pairs.values());
  const outcomes = theirs.flatMap((item): Outcome[] => {
    const { kind, versions } = withStates(item, (state) =>
      state.trackId ? { ...state, trackId: trackFor(Number(state.trackId)) } : state,
    );
    const own = pairs.get(item);
    // An imported crop is its own data, which no hand-over can bring back.
    if (kind === 'importedCrops' && !(own && stateOfItem(own))) return [];
    const merged = own ? mergeVersions(kind, own.versions, versions) : versions;
    return [
      { kind, own, theirs: versions, versions: merged ?? own?.versions ?? [], rival: merged ? undefined : versions },
    ];
  });
  outcomes.push(...ours.filter((own) => !paired.has(own)).map(unchanged));
  followSplitsAndJoins(outcomes);
  keepTracksOfOneClass(outcomes);
  keepOneLabelAFrame(outcomes);
  return withoutRespeltTags(outcomes);
}

/** "Rain" and "rain" are one tag, and we keep our spelling. */
function withoutRespeltTags(outcomes: Outcome[]): Outcome[] {
  const tagOf = (outcome: Outcome): string | undefined => stateAfter(outcome)?.tag?.toString().toLowerCase();
  const wasHere = ({ own }: Outcome): boolean => !!own && !!stateOfItem(own);
  const kept = new Set(outcomes.filter(wasHere).flatMap((outcome) => tagOf(outcome) ?? []));
  return outcomes.filter((outcome) => wasHere(outcome) || !kept.has(tagOf(outcome) ?? ''));
}

/** Where one side split or joined a track while the other made it longer, a new label goes with its nearest old one. */
function followSplitsAndJoins(outcomes: Outcome[]): void {
  const sides = [
    ({ own }: Outcome) => own && stateOfItem(own),
    ({ theirs }: Outcome) => theirs && headOf(theirs).state,
  ];
  for (const stateOf of sides) {
    for (const [before, labels] of group(outcomes, (outcome) => stateOf(outcome)?.trackId)) {
      const shared = labels.filter((label) => label.own && label.theirs && stateAfter(label)?.trackId);
      if (!before || shared.every((label) => stateAfter(label)?.trackId === before)) continue;
      for (const label of labels.filter(({ own, theirs }) => !own || !theirs)) {
        const state = lastStateOf(label.versions);
        const nearest = least(shared, (other) => Math.abs(Number(stateAfter(other)?.frame) - Number(state.frame)));
        const trackId = nearest && stateAfter(nearest)?.trackId;
        if (trackId !== before) label.versions = withState(label.versions, { ...state, trackId });
      }
    }
  }
}

export const unchanged = (own: OwnItem): Outcome => ({ kind: own.kind, own, versions: own.versions });

/** Whether it is anything that the library does not hold yet. */
export function isNews({ own, versions, rival }: Outcome): boolean {
  return versions !== own?.versions || (!!rival && !own.rivals.some((known) => isUpToDate(known.versions, rival)));
}

function onlyClassOf(states: (State | null | undefined)[]): State[string] {
  const classes = new Set(states.flatMap((state) => state?.classId ?? []));
  return classes.size === 1 ? [...classes][0] : undefined;
}

/**
 * Where one side gave a whole track another class while the other made it longer, the new labels take that class too.
 * While the class is in dispute, they arrive with ours, and join the dispute.
 */
function keepTracksOfOneClass(outcomes: Outcome[]): void {
  const tracks = group(outcomes, (outcome) => stateAfter(outcome)?.trackId);
  tracks.delete(undefined);
  for (const labels of tracks.values()) {
    const shared = labels.filter(({ own, theirs }) => own && theirs);
    const mine = onlyClassOf(labels.map(({ own }) => own && stateOfItem(own)));
    const their = onlyClassOf(labels.map(({ theirs }) => theirs && headOf(theirs).state));
    const classId = onlyClassOf(shared.map(stateAfter));
    if (!mine || !their || !classId) continue;
    const isDisputed = shared.some(({ rival }) => rival);
    for (const label of labels) {
      const state = { ...stateAfter(label), classId };
      if ((label.own && label.theirs) || isSameState(state, stateAfter(label))) continue;
      if (!isDisputed) label.versions = withState(label.versions, state);
      else if (!label.own) {
        label.rival = label.versions;
        label.versions = [{ ...headOf(label.rival), id: versionId(state, 'pending'), parents: [], state }];
      }
    }
  }
}

/** Of several labels that would sit in one track and frame, the one that was there stays, and the others leave the track. */
export function keepOneLabelAFrame(outcomes: Outcome[]): void {
  const tracked = outcomes.filter((outcome) => stateAfter(outcome)?.trackId);
  const hasMoved = (outcome: Outcome): boolean =>
    (outcome.own && stateOfItem(outcome.own)?.trackId) !== stateAfter(outcome)?.trackId;
  const seats = group(tracked, ({ versions }) => `${lastStateOf(versions).trackId} ${lastStateOf(versions).frame}`);
  for (const rivals of seats.values()) {
    for (const label of sort(rivals, hasMoved).slice(1).filter(hasMoved))
      label.versions = withState(label.versions, { ...stateAfter(label), trackId: undefined });
  }
}

/**
 * Returns a function for an item that is kept although somebody deleted it. What they then made in its place goes,
 * or the object would be there twice. Both times are from that person's clock.
 */
export function redrawnDropper(
  outcomes: Outcome[],
  separation: Separation,
): (kept: Outcome, deletion: Version) => void {
  const frames = group(
    outcomes,
    ({ kind }) => kind,
    ({ versions }) => lastStateOf(versions).frame,
  );
  return (kept, deletion) => {
    const { kind } = kept;
    const state = stateAfter(kept);
    if (!state) return;
    for (const other of frames.get(kind)?.get(state.frame) ?? []) {
      const [{ by, at }, place] = [other.versions[0], stateAfter(other)];
      const isSequel = other !== kept && by === deletion.by && at && deletion.at && at >= deletion.at;
      if (isSequel && place && separation(kind, state, place) !== undefined)
        other.versions = withState(other.versions, null);
    }
  };
}
