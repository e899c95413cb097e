// Merges two people's versions of one item against the versions that they have in common, aspect by aspect, as diff3
// does line by line. Versions form a graph, so files may pass between any number of people in any order.
import { headOf, isSameState, KINDS_OF_WORK, type Kind, type State, type Version } from '@main/domain/campaign/work';
import { versionId } from '@main/library/campaign/items';

export type Side = 'mine' | 'theirs';

/** Stands for the whole item, where one side deleted what the other changed. */
export const EXISTENCE = 'existence';

/** No two people draw the same box. Where both made an item by themselves, such a difference is no dispute. */
const INEXACT_ASPECTS = ['box', 'place', 'track'];
/** It follows from how the box was made. */
const ORIGIN = 'origin';

const includes = (versions: Version[], { id }: Version): boolean => versions.some((version) => version.id === id);

/** Whether `ours` have already taken in all that `theirs` say. */
export function isUpToDate(ours: Version[], theirs: Version[]): boolean {
  const [mine, their] = [headOf(ours), headOf(theirs)];
  return mine.id === their.id || (includes(ours, their) && !includes(theirs, mine));
}

/** The newest states that both have had. There are several after merges that crossed in the post. */
function basesOf(ours: Version[], theirs: Version[]): (State | null)[] {
  return [
    [ours, theirs],
    [theirs, ours],
  ].flatMap(([own, other]) => {
    const common = own.filter((version) => includes(other, version));
    const superseded = new Set(common.flatMap(({ parents }) => parents));
    return common.flatMap(({ id, state }) => (superseded.has(id) ? [] : [state]));
  });
}

/** The state that takes in both sides' changes, and the aspects in which they clash. Those are taken from `side`. */
export function blend(
  kind: Kind,
  ours: Version[],
  theirs: Version[],
  side: Side,
): { state: State | null; disputed: string[] } {
  const [mine, their] = [headOf(ours).state, headOf(theirs).state];
  const bases = basesOf(ours, theirs);
  const hasChanged = (state: State | null, columns?: string[]): boolean =>
    bases.length === 0
      ? !isSameState(state, columns ? {} : null, columns)
      : bases.some((base) => !isSameState(state, base, columns));
  const chosen = side === 'mine' ? mine : their;

  if (!mine || !their) {
    if (mine === their || !hasChanged(their)) return { state: mine, disputed: [] };
    return hasChanged(mine) ? { state: chosen, disputed: [EXISTENCE] } : { state: their, disputed: [] };
  }
  // What a person has confirmed outweighs what a model suggests.
  const confirmed = mine.isConfirmed === their.isConfirmed ? undefined : mine.isConfirmed ? mine : their;
  const [state, disputed]: [State, string[]] = [{}, []];
  for (const [aspect, shape] of Object.entries(KINDS_OF_WORK[kind].aspects)) {
    const columns = Object.keys(shape);
    const sourceOf = (): State | null => {
      if (isSameState(mine, their, columns) || !hasChanged(their, columns)) return mine;
      if (!hasChanged(mine, columns)) return their;
      if (confirmed) return confirmed;
      if (aspect !== ORIGIN && !(bases.length === 0 && INEXACT_ASPECTS.includes(aspect))) disputed.push(aspect);
      return chosen;
    };
    const source = sourceOf();
    for (const column of columns) if (source?.[column] !== undefined) state[column] = source[column];
  }
  return { state, disputed };
}

/** The versions with one more, which nobody made by hand: it goes under the name of the last change. */
export function withState(versions: Version[], state: State | null, parents = [headOf(versions).id]): Version[] {
  const { by, at } = headOf(versions);
  return [...versions, { id: versionId(state, parents.toSorted()), parents, by, at, state }];
}

/** Both sides' versions as one item's. Nothing where they clash and no `side` is chosen. */
export function mergeVersions(kind: Kind, ours: Version[], theirs: Version[], side?: Side): Version[] | undefined {
  if (isUpToDate(ours, theirs)) return ours;
  const union = [...ours, ...theirs.filter((version) => !includes(ours, version))];
  if (isUpToDate(theirs, ours)) return union;
  const { state, disputed } = blend(kind, ours, theirs, side ?? 'mine');
  if (disputed.length > 0 && !side) return undefined;
  return withState(union, state, [headOf(ours).id, headOf(theirs).id]);
}
