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

/**
 * The newest states that both have had, as `own` knows them. There are several after merges that crossed in the post.
 * Two who each imported or were suggested the very same label have at least that in common.
 */
function basesOf(own: Version[], other: Version[]): (State | null)[] {
  const common = own.filter((version) => includes(other, version));
  if (common.length === 0 && startOf(own) && startOf(own) === startOf(other)) return [own[0].state];
  const superseded = new Set(common.flatMap(({ parents }) => parents));
  return common.flatMap(({ id, state }) => (superseded.has(id) ? [] : [state]));
}

/** Equal for labels that began alike, from a table or a model. Nothing for what a person made. */
export function startOf([{ state }]: Version[]): string | undefined {
  return state?.origin && state.origin !== 'person' ? versionId(state) : undefined;
}

/** The state that takes in both sides' changes, and the aspects in which they clash. Those are taken from `side`. */
export function blend(
  kind: Kind,
  ours: Version[],
  theirs: Version[],
  side: Side,
): { state: State | null; disputed: string[] } {
  const [mine, their] = [headOf(ours).state, headOf(theirs).state];
  const [ourBases, theirBases] = [basesOf(ours, theirs), basesOf(theirs, ours)];
  const hasChanged = (state: State | null, bases: (State | null)[], columns?: string[]): boolean =>
    bases.length === 0
      ? !isSameState(state, columns ? {} : null, columns)
      : bases.some((base) => !isSameState(state, base, columns));
  const isAsFirstMade = (versions: Version[], columns: string[]): boolean =>
    versions.some(({ parents, state }) => parents.length === 0 && isSameState(state, headOf(versions).state, columns));
  const chosen = side === 'mine' ? mine : their;

  if (!mine || !their) {
    // To undo one's own import is no judgement on a colleague's, so that is for a person to decide.
    const isDoubtful = (mine ?? their)?.isConfirmed === 1 && !ours.some((version) => includes(theirs, version));
    if (mine === their || (!isDoubtful && !hasChanged(their, theirBases))) return { state: mine, disputed: [] };
    if (isDoubtful || hasChanged(mine, ourBases)) return { state: chosen, disputed: [EXISTENCE] };
    return { state: their, disputed: [] };
  }
  // What a person has confirmed outweighs what a model suggests.
  const confirmed = mine.isConfirmed === their.isConfirmed ? undefined : mine.isConfirmed ? mine : their;
  const [state, disputed]: [State, string[]] = [{}, []];
  for (const [aspect, shape] of Object.entries(KINDS_OF_WORK[kind].aspects)) {
    const columns = Object.keys(shape);
    const sourceOf = (): State | null => {
      if (isSameState(mine, their, columns) || !hasChanged(their, theirBases, columns)) return mine;
      if (!hasChanged(mine, ourBases, columns)) return their;
      if (confirmed) return confirmed;
      const isInexact = INEXACT_ASPECTS.includes(aspect);
      // Each kept their own in merges that crossed. Only what was drawn since is a change.
      if (isInexact && ourBases.length > 1 && hasChanged(ourBases[0], ourBases, columns)) {
        if (isAsFirstMade(theirs, columns)) return mine;
        if (isAsFirstMade(ours, columns)) return their;
      }
      if (aspect !== ORIGIN && !(isInexact && ourBases.length === 0)) disputed.push(aspect);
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
