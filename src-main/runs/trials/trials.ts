import type { Run } from '@main/domain/detection/run';
import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { transact, type Library } from '@main/library/library';
import { listTags } from '@main/library/recordings/catalogue';
import { listRecordings } from '@main/library/recordings/recordings';
import { findId, type Reference } from '@main/library/references';
import { listRecipes } from '@main/library/runs/recipes';
import { addRun, listRuns } from '@main/library/runs/runs';
import { groups } from 'd3-array';
import { isDeepStrictEqual } from 'node:util';
import type { PlannedRun } from '../start-runs';

// A trial is the runs that carry its name. Of several for one recording and column, the newest counts.

export interface TrialRequest {
  name?: string;
  tags: string[];
  recordings: Reference[];
  detector?: string;
  recipes: Reference[];
  pfa: number;
}

/** Among recipes, it stands for the one that leaves everything to the data. */
const AUTOMATIC = 'automatic';

function newestOf(runs: Run[]): Run[] {
  return groups(runs, ({ recordingId, trial }) => JSON.stringify([recordingId, trial])).map(([, [newest]]) => newest);
}

export function runsOfTrial(library: Library, name: string): Run[] {
  const runs = listRuns(library).filter(({ trial }) => trial?.name === name);
  if (runs.length > 0) return runs;
  throw new InputError(`This library has no trial "${name}". "trial list" shows those that it has.`);
}

export function cellsOf(library: Library, name: string): Run[] {
  return newestOf(runsOfTrial(library, name));
}

/** Newest first. */
export function listTrials(library: Library): { name: string; recordings: number; runs: number; done: number }[] {
  const cells = newestOf(listRuns(library).filter(({ trial }) => trial));
  return groups(cells, ({ trial }) => trial?.name ?? '').map(([name, runs]) => ({
    name,
    recordings: new Set(runs.map(({ recordingId }) => recordingId)).size,
    runs: runs.length,
    done: runs.filter(({ state }) => state === 'done').length,
  }));
}

function chosenRecordings(library: Library, { tags, recordings }: TrialRequest): Reference[] {
  if (tags.length + recordings.length === 0) throw new InputError('Choose the recordings with --tag, or name them.');
  const hasTags = (id: number): boolean => {
    const own = listTags(library, id).map((tag) => tag.toLowerCase());
    return tags.every((tag) => own.includes(tag.toLowerCase()));
  };
  const tagged =
    tags.length > 0 ? listRecordings(library).filter(({ id, kind }) => kind !== 'crops' && hasTags(id)) : [];
  if (tags.length > 0 && tagged.length === 0)
    throw new InputError(
      `No recording is tagged ${tags.map((tag) => `"${tag}"`).join(' and ')}. "recording tag" adds tags.`,
    );
  return [...recordings, ...tagged.map(({ id }) => id).reverse()];
}

interface PlannedTrial {
  name: string;
  /** `standing` is the trial's run with these very settings, if it has one. */
  plans: (PlannedRun & { standing?: Run })[];
}

export async function planTrial(library: Library, request: TrialRequest): Promise<PlannedTrial> {
  const { planRuns } = await import('../start-runs');
  const { detector, pfa, name = request.tags.join(' ') || 'Trial' } = request;
  const [recordings, named] = [chosenRecordings(library, request), listRecipes(library)];
  const newest = newestOf(listRuns(library).filter(({ trial }) => trial?.name === name));
  const plans = [...new Set(request.recipes.length > 0 ? request.recipes : [AUTOMATIC])].flatMap((reference) => {
    const isAutomatic = reference === AUTOMATIC && !named.some((each) => each.name === AUTOMATIC);
    const recipe = isAutomatic ? undefined : named.find(({ id }) => id === findId(library, 'recipes', reference));
    return planRuns(library, { recordings, detector, pfa, recipe: recipe?.id }).map((plan) => {
      const settings = { ...plan.settings, trial: { name, column: plan.name } };
      const isAlike = (run: Run): boolean =>
        run.recordingId === plan.recordingId &&
        run.pfa === pfa &&
        isDeepStrictEqual([run.trial, run.recipe], [settings.trial, settings.recipe]);
      return { ...plan, settings, standing: newest.find(isAlike) };
    });
  });
  return { name, plans };
}

/** Runs what the trial lacks, or has only with other settings. A recording that fails does not hold up the others. */
export async function runTrial(
  library: Library,
  request: TrialRequest,
  report: Report,
): Promise<{ name: string; warnings: string[] }> {
  const { resumeRuns } = await import('../start-runs');
  const { name, plans } = await planTrial(library, request);
  const ids = transact(library, () =>
    plans.map((plan) => (plan.standing ?? addRun(library, plan.recordingId, plan.name, plan.settings)).id),
  );
  const warnings = new Set<string>();
  for (const [index, id] of ids.entries()) {
    const ofAll: Report = (progress) =>
      report({ ...progress, stage: `${index + 1} of ${ids.length}: ${progress.stage}` });
    try {
      await resumeRuns(library, [id], ofAll);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.add(`Not finished: ${error.message}`);
    }
  }
  return { name, warnings: [...warnings] };
}
