import { headOf, isSameState, type Item, type State } from '@main/domain/campaign/work';
import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { counted, someNames } from '@main/domain/wording';
import type { HandedRecording, HandOver } from '@main/formats/hand-over';
import { listItems, stateOfItem } from '@main/library/campaign/items';
import { undoableInParts } from '@main/library/history';
import { sharedClasses } from '@main/library/labels/classes';
import type { Library } from '@main/library/library';
import type { RecordingDetails } from '@main/library/recordings/recordings';
import { inTurn, labelsOf } from '@main/library/turns';
import { catchUp } from '@main/review/catch-up';
import { group, sum } from 'd3-array';
import { applyUpdates, requireSourceFor } from './apply';
import { describeDisputes, type Conflict } from './conflicts';
import { findSame, isSameName, matchClasses, requireFrames, separationIn } from './matching';
import { isNews, planMerge, withStates, type Outcome } from './plan';

const COUNTS = ['added', 'changed', 'deleted', 'verdicts', 'other'] as const;

/** The first three count labels and the classes of imported crops; the others, changes of any sort to the rest. */
type Counts = Record<(typeof COUNTS)[number], number>;

export interface Merged extends Counts {
  recordings: (Counts & { recording: number; name: string; disagreements: number })[];
  /** The conflicts that this work is part of. */
  disagreements: Omit<Conflict, 'conflict'>[];
  warnings: string[];
}

/** Takes in a colleague's work on the recordings that both hold, as one step that can be undone. */
export async function mergeWork(library: Library, work: HandOver, isTrial: boolean, report: Report): Promise<Merged> {
  const commit = undoableInParts(library, { title: "merge a colleague's work" });
  const { classes } = work;
  const ownClasses = sharedClasses(library);
  const keys = matchClasses(ownClasses, classes);
  const withOurClass = (state: State): State =>
    state.classId === undefined ? state : { ...state, classId: keys.get(String(state.classId)) ?? state.classId };
  const { recordings, disagreements }: Pick<Merged, 'recordings' | 'disagreements'> = {
    recordings: [],
    disagreements: [],
  };
  const arrivedClasses = new Set<State[string]>();
  const refusals: { theirs: HandedRecording; why: string }[] = [];

  for (const [index, theirs] of work.recordings.entries()) {
    const onProgress = (done: number): Promise<void> =>
      report({ stage: isTrial ? 'Comparing' : 'Merging', fraction: (index + done) / work.recordings.length });
    async function merge(ours: RecordingDetails): Promise<void> {
      requireFrames(ours, theirs.items);
      const items = theirs.items.map((item) => withStates(item, withOurClass));
      const outcomes = planMerge(listItems(library, ours.id), items, separationIn(ours));
      const news = outcomes.filter(isNews);
      requireSourceFor(library, ours.id, news);
      if (!isTrial) await applyUpdates(library, ours.id, news, { commit, classes, onProgress });
      for (const { theirs: versions } of news) if (versions) arrivedClasses.add(headOf(versions).state?.classId);
      const disputes = describeDisputes(ours, outcomes, [...sharedClasses(library), ...classes]);
      recordings.push({ recording: ours.id, name: ours.name, ...countsOf(outcomes), disagreements: disputes.length });
      disagreements.push(...disputes.map(({ conflict }) => conflict));
    }
    try {
      await onProgress(0);
      const ours = findSame(library, theirs);
      await (isTrial ? merge(ours) : inTurn(library, [labelsOf(ours.id)], report, () => merge(ours)));
    } catch (error) {
      // One recording whose drive is not connected must not hold up the others.
      if (!(error instanceof InputError)) throw error;
      if (theirs.items.some(isWork)) refusals.push({ theirs, why: error.message });
    }
  }
  if (!isTrial) await catchUp(library);
  const totals = Object.fromEntries(COUNTS.map((key) => [key, sum(recordings, (one) => one[key])])) as Counts;
  const warnings = [...group(refusals, ({ why }) => why)].map(([why, all]) =>
    describeRefusal(
      all.map(({ theirs }) => theirs),
      why,
    ),
  );
  for (const { key, name } of classes) {
    const own = ownClasses.find((one) => one.key === keys.get(key));
    if (own && arrivedClasses.has(own.key) && !isSameName(own, { name }))
      warnings.push(`Their class "${name}" is taken as your "${own.name}", since one of you renamed it.`);
  }
  return { ...totals, recordings, disagreements, warnings };
}

const isWork = (item: Item): boolean => Object.keys(stateOfItem(item) ?? {}).length > 0;

function describeRefusal(recordings: HandedRecording[], why: string): string {
  const labels = recordings.flatMap(({ items }) => items).filter((item) => stateOfItem(item)?.classId !== undefined);
  return `Left out ${counted(labels.length, 'label')} and the other work on ${someNames(recordings)}. ${why}`;
}

function countsOf(outcomes: Outcome[]): Counts {
  const counts = { added: 0, changed: 0, deleted: 0, verdicts: 0, other: 0 };
  for (const { kind, own, versions } of outcomes) {
    const [before, after] = [own ? stateOfItem(own) : null, headOf(versions).state];
    if (isSameState(before, after)) continue;
    if (kind !== 'labels' && kind !== 'importedCrops') counts[kind === 'verdicts' ? 'verdicts' : 'other']++;
    else counts[!after ? 'deleted' : before?.classId === undefined ? 'added' : 'changed']++;
  }
  return counts;
}
