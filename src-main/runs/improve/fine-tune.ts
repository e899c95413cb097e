import { isWhitened } from '@main/detect/learned/model';
import type { Improvement } from '@main/domain/detection/improvement';
import { type Run, scoreOf } from '@main/domain/detection/run';
import { logitOfScore } from '@main/domain/detection/transformer';
import { type Frames, isWithinFrames } from '@main/domain/detection/verdict';
import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import { detectionsOf } from '@main/review/listing';
import { networkOf } from './models';
import { type Review, reviewOf, taught } from './teaching';
import { addVersion } from './versions';

const FEWEST = { falseAlarms: 20, targetFreeFrames: 2 };
const HELD_BACK_SHARE = 0.25;

/** Teaches the run's network the review, and keeps the result as a new model with its before and after. */
export async function fineTune(
  library: Library,
  run: Run,
  tuning: { steps: number; seed: number },
  report: Report,
): Promise<Improvement & { model: number }> {
  const network = await networkOf(library, run, report);
  const { name, details } = network.model;
  const whole = reviewOf(library, run.recordingId);
  const earlier = details.improvement?.recordingId === run.recordingId ? details.improvement.heldBack : undefined;
  // Only the frames that an earlier version held back are still unseen.
  const heldBack = earlier ?? lastQuarterOf(whole, isWhitened(details.architecture));
  const { model, counted } = await taught(
    library,
    network,
    reviewOf(library, run.recordingId, heldBack),
    tuning,
    report,
  );
  if (model === network.model) {
    throw new InputError(
      'This model responds to nothing that was reviewed, so there is nothing to learn. Review more CPIs.',
    );
  }
  let learntFrom = 0;
  for (const { status, frame } of detectionsOf(library, run, run.pfa))
    if (status === 'false-alarm' && !isWithinFrames(frame, heldBack)) learntFrom++;
  const parent = details.adaptedFrom ?? name;
  const gate = counted && {
    lowestMeasuredPfa: counted.lowestMeasuredPfa,
    formerPfa: 10 ** -logitOfScore(counted, scoreOf(run.pfa)),
  };
  const version = { ...model, name: `${parent}, fine-tuned on ${openRecording(library, run.recordingId).name}` };
  return addVersion(library, run, version, { method: 'fine-tune', parent, learntFrom, gate, heldBack }, report);
}

/** The frames that hold the last quarter of the target-free frames or, without those, of the false alarms. */
function lastQuarterOf({ falseAlarms, targetFreeFrames }: Review, canAdapt: boolean): Frames {
  const hasStretch = targetFreeFrames.length >= FEWEST.targetFreeFrames;
  if (!hasStretch && !canAdapt)
    throw new InputError('A raw-I/Q model learns only from target-free CPIs. Mark a stretch first.');
  if (!hasStretch && falseAlarms.length < FEWEST.falseAlarms) {
    throw new InputError(
      `Fine-tuning needs a target-free stretch or at least ${FEWEST.falseAlarms} reviewed false alarms, and there are ${falseAlarms.length}. Review more.`,
    );
  }
  const frames = hasStretch ? targetFreeFrames : falseAlarms;
  const firstFrame = frames[Math.floor((1 - HELD_BACK_SHARE) * frames.length)];
  if (firstFrame === frames[0])
    throw new InputError('The false alarms lie in too few CPIs to hold any back. Review some in other CPIs.');
  return { firstFrame, lastFrame: frames[frames.length - 1] };
}
