import { adaptTransformer } from '@main/detect/learned/adaptation/adapt';
import { scoreCurve } from '@main/detect/learned/calibration';
import { isWhitened, type TrainedTransformer, transformerDetector } from '@main/detect/learned/model';
import { swathOf } from '@main/detect/pulsed/swath';
import { viewerOf } from '@main/detect/pulsed/views';
import type { Chain } from '@main/domain/detection/recipe';
import { logitOfScore, type ScoreCurve } from '@main/domain/detection/transformer';
import { type Frames, isWithinFrames, type Spot, type Status } from '@main/domain/detection/verdict';
import type { Report } from '@main/domain/progress';
import type { PulsedRadar } from '@main/domain/radar';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import { listStretches, listZones, verdictReader } from '@main/library/runs/verdicts';
import { ALL_FRAMES, onlyFrame } from '@main/review/frames';
import { gridOf } from '@main/review/grid';
import { judgeOf } from '@main/review/judge';
import { knownTargets } from '@main/review/known-targets';
import { shareOutside } from '@main/review/marking';
import { isSamePlace } from '@main/review/same-place';
import { range, sort } from 'd3-array';
import { peaksWithCells } from '../frame-peaks';
import { frameIfSound } from '../survey';

/** What a recording's review can teach. */
export interface Review {
  recordingId: number;
  /** Nothing in these is learnt from. */
  heldBack?: Frames;
  /** The frame of each false alarm outside the zones, rising. */
  falseAlarms: number[];
  /** Those of the stretches in which nobody has since marked or suspected a target, rising. */
  targetFreeFrames: number[];
}

export function reviewOf(library: Library, recordingId: number, heldBack?: Frames): Review {
  const judge = judgeOf(library, recordingId);
  const verdicts = verdictReader(
    library,
    recordingId,
  )(ALL_FRAMES).filter((given) => judge(given).status !== 'excluded');
  const stretches = listStretches(library, recordingId);
  const free = new Set(stretches.flatMap(({ firstFrame, lastFrame }) => range(firstFrame, lastFrame + 1)));
  for (const { frame, verdict } of verdicts) if (verdict !== 'false-alarm') free.delete(frame);
  const taughtOf = (frames: Iterable<number>): number[] =>
    sort(frames).filter((frame) => !heldBack || !isWithinFrames(frame, heldBack));
  const falseAlarms = verdicts.filter(({ verdict }) => verdict === 'false-alarm').map(({ frame }) => frame);
  return { recordingId, heldBack, falseAlarms: taughtOf(falseAlarms), targetFreeFrames: taughtOf(free) };
}

interface Pupil {
  radar: PulsedRadar;
  chain: Chain;
  model: TrainedTransformer;
}

/**
 * A model adapts to the recording as in a run, and now knows which cells are false. Target-free frames then set its
 * threshold by counting, as in section 5.4 of the paper; that is all that a raw-I/Q model can learn.
 */
export async function taught(
  library: Library,
  pupil: Pupil,
  review: Review,
  tuning: { steps?: number; seed?: number },
  report: Report,
): Promise<{ model: TrainedTransformer; counted?: ScoreCurve }> {
  const { recordingId, heldBack, falseAlarms, targetFreeFrames } = review;
  const recording = openRecording(library, recordingId);
  const teaching = {
    frameCount: recording.description.frameCount,
    readFrame: async (frame: number) =>
      heldBack && isWithinFrames(frame, heldBack) ? undefined : frameIfSound(recording, frame),
    review: {
      frames: sort(new Set([...falseAlarms, ...targetFreeFrames])),
      statusOf: statusFinder(library, recordingId),
    },
  };
  const canAdapt = isWhitened(pupil.model.details.architecture);
  const adapted = canAdapt
    ? await adaptTransformer(pupil.model, { ...pupil, ...teaching, ...tuning }, report)
    : undefined;
  const learnt = adapted ?? pupil.model;
  const model = { ...learnt, details: { ...learnt.details, isReviewed: true } };
  const counted = await countScores(library, { ...pupil, model }, review, report);
  if (!counted) return { model: adapted ? model : pupil.model };
  const { viewScore } = viewerOf(swathOf(pupil.radar, pupil.chain));
  const { clear, cluttered } = model.details.calibration;
  const calibration = {
    clear: composed(clear, counted, viewScore),
    cluttered: composed(cluttered, counted, viewScore),
  };
  return { model: { ...model, details: { ...model.details, calibration } }, counted };
}

/** A cell beside a known target teaches nothing about false alarms. */
function statusFinder(library: Library, recordingId: number): (spot: Omit<Spot, 'azimuthDeg'>) => Status {
  const [judge, grid] = [judgeOf(library, recordingId), gridOf(library, recordingId)];
  let known = { frame: -1, targets: [] as Spot[] };
  return (place) => {
    const spot = { ...place, azimuthDeg: null };
    if (spot.frame !== known.frame)
      known = { frame: spot.frame, targets: knownTargets(library, recordingId, onlyFrame(spot.frame)) };
    const { status, verdictId } = judge(spot);
    return verdictId === null && known.targets.some((target) => isSamePlace(grid, spot, target)) ? 'target' : status;
  };
}

/** The loosest rate that is measured, and the cells that it takes to measure anything. */
const LOOSEST_PFA = 0.03;
const FEWEST_COUNTED_CELLS = 5000;
/** A site's tail bends, as noise's does not: rough counts this far past the well-measured rates beat a straight line. */
const FURTHER = 10;

/** From the detector's present scores (in the place of logits) to those that they deserve in the target-free frames. */
async function countScores(
  library: Library,
  { radar, chain, model }: Pupil,
  review: Review,
  report: Report,
): Promise<ScoreCurve | undefined> {
  const { recordingId, targetFreeFrames: frames } = review;
  const [recording, grid, judge] = [
    openRecording(library, recordingId),
    gridOf(library, recordingId),
    judgeOf(library, recordingId),
  ];
  if (frames.length * grid.range.length < FEWEST_COUNTED_CELLS) return undefined;
  const detector = await transformerDetector(radar, chain, model);
  const scores: number[] = [];
  let [tested, clumps] = [0, 0];
  try {
    for (const [done, frame] of frames.entries()) {
      await report({ stage: 'Measuring target-free CPIs', fraction: done / frames.length });
      const found = await detector.detect(await recording.readFrame(frame), LOOSEST_PFA);
      const peaks = peaksWithCells(grid, frame, found).filter((peak) => judge(peak).status !== 'excluded');
      for (const { cellScores } of peaks) scores.push(...cellScores);
      clumps += peaks.length;
      tested += found.cellsTested;
    }
  } finally {
    await detector.close?.();
  }
  const emptyCells = tested * shareOutside(grid, listZones(library, recordingId));
  const curve = scoreCurve(scores, emptyCells, (FURTHER * clumps) / Math.max(1, scores.length));
  return { ...curve, lowestMeasuredPfa: Math.min(1, FURTHER * curve.lowestMeasuredPfa) };
}

/** A model's curves are those of one view, so the scores over all of them are brought down to that first. */
function composed(old: ScoreCurve, counted: ScoreCurve, viewScore: (score: number) => number): ScoreCurve {
  const points = counted.logits
    .map((oldScore, index) => [logitOfScore(old, viewScore(oldScore)), viewScore(counted.scores[index])])
    .filter(([logit]) => logit > old.logits[0]);
  if (points.length < 2) return old;
  // Without this point, every cell under the first measured one would get that one's score.
  points.unshift([old.logits[0], Math.min(old.scores[0], points[0][1] / 2)]);
  return { ...counted, logits: points.map(([logit]) => logit), scores: points.map(([, score]) => score) };
}
