import type { TrainedTransformer } from '@main/detect/learned/model';
import { saveTransformer } from '../models/store';
import type { Improvement } from '@main/domain/detection/improvement';
import type { Report } from '@main/domain/progress';
import type { Run } from '@main/domain/detection/run';
import type { RunStatistics } from '@main/domain/detection/run-statistics';
import type { Library } from '@main/library/library';
import { removeModel, updateModel } from '@main/library/models';
import { addRun, findRun, makeDraft, removeRun } from '@main/library/runs/runs';
import { fillRun } from '../fill-run';
import { runStatistics } from '@main/review/statistics';

/** Strong interference scores in the tens, and a raised threshold has to get past it. */
const RAISED_DECADES = 250;

export type Lesson = Pick<Improvement, 'method' | 'parent' | 'learntFrom' | 'gate' | 'heldBack'>;

/** Stores a new model version with its before and after. A cancel or a failure leaves no model behind. */
export async function addVersion(
  library: Library,
  run: Run,
  model: TrainedTransformer,
  lesson: Lesson,
  report: Report,
): Promise<Improvement & { model: number }> {
  const details = {
    ...model.details,
    isDefault: false,
    improvement: undefined,
    adaptedFrom: undefined,
    remade: undefined,
  };
  const { id } = saveTransformer(library, { ...model, details });
  try {
    const before = await trial(library, run, lesson, run.model, report);
    const after = await trial(library, run, lesson, id, report);
    const [pointBefore, pointAfter] = [before, after].map(({ curve }) => curve[0]);
    const improvement: Improvement = {
      ...lesson,
      recordingId: run.recordingId,
      knownTargets: before.knownTargets,
      before: pointBefore,
      after: pointAfter,
      raised: before.curve.find(({ falseAlarms }) => falseAlarms <= after.falseAlarms),
    };
    updateModel(library, id, { ...details, improvement });
    return { model: id, ...improvement };
  } catch (error) {
    removeModel(library, id);
    throw error;
  }
}

/** Runs a model over the held-back frames, measures it as any run is measured, and removes the run again. */
async function trial(
  library: Library,
  { recordingId, detector, pfa, recipe }: Run,
  { heldBack }: Lesson,
  model: number | undefined,
  report: Report,
): Promise<RunStatistics> {
  const { id } = addRun(library, recordingId, 'Held-back CPIs', {
    detector,
    model,
    pfa,
    keptPfa: pfa,
    recipe: { ...recipe, adaptation: 'off' },
    ...heldBack,
  });
  makeDraft(library, id);
  try {
    await fillRun(library, findRun(library, id), report);
    const run = findRun(library, id);
    return await runStatistics(library, run, { pfa, decades: RAISED_DECADES }, report);
  } finally {
    await removeRun(library, id);
  }
}
