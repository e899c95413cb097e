// Which of a colleague's items and tracks are which of ours.
import { KINDS_OF_WORK, lastStateOf, type Item, type Kind, type State, type Version } from '@main/domain/campaign/work';
import { stateOfItem, type OwnItem } from '@main/library/campaign/items';
import { flatRollup, group, mode, sort } from 'd3-array';
import { startOf } from './three-way';

/** How far apart two items of one frame lie, if they are near enough to be the same thing. */
export type Separation = (kind: Kind, one: State, other: State) => number | undefined;

/** From their item to ours, one to one. */
export type Pairs = Map<Item, OwnItem>;

const knownVersions = ({ versions, rivals }: OwnItem): Version[] =>
  [versions, ...rivals.map((rival) => rival.versions)].flat();

/**
 * Items are paired by the slot that they fill, or else by a past or a start in common, or else by their place. Also gives our
 * number for each of their tracks, which is negative for a track that we lack.
 */
export function pairUp(
  ours: OwnItem[],
  theirs: Item[],
  separation: Separation,
): { pairs: Pairs; trackFor(trackId: number): number } {
  const [pairs, taken]: [Pairs, Set<OwnItem>] = [new Map(), new Set()];

  /** Among those that share a key, the lowest cost first. */
  function pairBy(keysOf: (item: Item) => string[], costOf: (their: Item, our: OwnItem) => number | undefined): void {
    const entries = ours
      .filter((item) => !taken.has(item))
      .flatMap((item) => keysOf(item).map((key) => ({ key, item })));
    const byKey = group(entries, ({ key, item }) => `${item.kind} ${key}`);
    const candidates = theirs.flatMap((their) => {
      const found = pairs.has(their) ? [] : keysOf(their).flatMap((key) => byKey.get(`${their.kind} ${key}`) ?? []);
      return [...new Set(found.map(({ item }) => item))].map((our) => ({ their, our, cost: costOf(their, our) }));
    });
    for (const { their, our, cost } of sort(candidates, (candidate) => candidate.cost)) {
      if (cost === undefined || pairs.has(their) || taken.has(our)) continue;
      pairs.set(their, our);
      taken.add(our);
    }
  }

  const slotOf = ({ kind, versions }: Item): string[] => {
    const values = KINDS_OF_WORK[kind].slot?.map((column) => lastStateOf(versions)[column]);
    return values ? [JSON.stringify(values)] : [];
  };
  const idsOf = (item: Item): string[] =>
    KINDS_OF_WORK[item.kind].slot
      ? []
      : ('rivals' in item ? knownVersions(item as OwnItem) : item.versions).map(({ id }) => id);
  const frameOf = (item: Item): string[] => (stateOfItem(item) ? [String(stateOfItem(item)?.frame)] : []);

  pairBy(slotOf, () => 0);
  pairBy(idsOf, (their, our) => -new Set(idsOf(their)).intersection(new Set(idsOf(our))).size);
  const startsOf = ({ versions }: Item): string[] => [startOf(versions) ?? []].flat();
  pairBy(startsOf, (their, our) => (stateOfItem(their) && stateOfItem(our) ? 0 : undefined));
  const related = new Set(pairs.keys());
  pairBy(frameOf, (their, our) => separation(their.kind, lastStateOf(their.versions), lastStateOf(our.versions)));
  for (const their of passersBy(ours, theirs, pairs, related)) {
    taken.delete(pairs.get(their) as OwnItem);
    pairs.delete(their);
  }
  // Only now, since a label that was deleted may have been made again.
  pairBy(startsOf, (their, our) => (stateOfItem(their) || stateOfItem(our) ? 0 : undefined));

  const tracks = matchTracks(pairs);
  const trackFor = (trackId: number): number => tracks.get(trackId) ?? -trackId;
  // A track has one label a frame, so two in the same track and frame are one object even where they are placed apart.
  const seatOf = (item: Item): string[] => {
    const { trackId, frame } = stateOfItem(item) ?? {};
    return trackId ? [`${'rivals' in item ? trackId : trackFor(Number(trackId))} ${frame}`] : [];
  };
  pairBy(seatOf, () => 0);
  return { pairs, trackFor };
}

/**
 * Their labels that were paired by place where two objects pass each other. Such tracks meet in fewer frames than they
 * run apart in. Tracks with `related` labels, which have a past in common, are not in doubt.
 */
function passersBy(ours: OwnItem[], theirs: Item[], pairs: Pairs, related: Set<Item>): Item[] {
  const trackOf = (item?: Item): State[string] => item && stateOfItem(item)?.trackId;
  const ourTracks = group(ours, trackOf);
  return [...group(theirs, trackOf)].flatMap(([theirTrack, labels]) => {
    if (!theirTrack) return [];
    const alone = new Set(labels.filter((label) => !pairs.has(label)).map((label) => stateOfItem(label)?.frame));
    return [...group(labels, (label) => trackOf(pairs.get(label)))].flatMap(([ourTrack, met]) => {
      if (!ourTrack || met.some((label) => related.has(label))) return [];
      const apart = ourTracks.get(ourTrack)?.filter((label) => alone.has(stateOfItem(label)?.frame)) ?? [];
      return apart.length > met.length ? met : [];
    });
  });
}

/** A track is ours if the versions that both sides hold say so, or else if its labels lie on ours. */
function matchTracks(pairs: Pairs): Map<number, number> {
  const [shared, twins]: State[][][] = [[], []];
  for (const [their, our] of pairs) {
    const own = new Map(knownVersions(our).map(({ id, state }) => [id, state]));
    const common = their.versions.filter(({ id }) => own.has(id));
    for (const { id, state } of common) shared.push([state ?? {}, own.get(id) ?? {}]);
    if (common.length > 0) continue;
    const start = startOf(their.versions);
    if (start && start === startOf(our.versions))
      shared.push([their, our].map(({ versions }) => versions[0].state ?? {}));
    else twins.push([lastStateOf(their.versions), lastStateOf(our.versions)]);
  }
  const votes = (states: State[][]): [number, number][] =>
    flatRollup(
      states.filter(([their, our]) => their.trackId && our.trackId),
      (own) => mode(own, ([, our]) => Number(our.trackId)),
      ([their]) => Number(their.trackId),
    );
  return new Map([...votes(twins), ...votes(shared)]);
}
