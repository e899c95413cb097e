import { framesDone, type Run } from '@main/domain/run';
import { isWithinBounds, isWithinFrames, type Frames, type Spot, type Verdict } from '@main/domain/verdict';
import { transact, type Library } from '@main/library/library';
import type { Reference } from '@main/library/references';
import { findRun, listRuns } from '@main/library/runs';
import { detectionReader, storedCount, updateJudgements, type Judgement } from '@main/library/runs-detections';
import {
  hasStaleFrames,
  listStretches,
  listZones,
  putBackStaleFrames,
  takeStaleFrames,
  verdictReader,
  type StaleFrames,
} from '@main/library/verdicts';
import { group } from 'd3-array';
import { gridOf } from './grid';
import { atSamePlace } from './same-place';

export const ALL_FRAMES: Frames = { firstFrame: 0, lastFrame: Number.MAX_SAFE_INTEGER };

const DETECTIONS_PER_BATCH = 2000;
const MOST_FRAMES_PER_BATCH = 500;
const CHANGES_PER_BATCH = 100;

export function onlyFrame(frame: number): Frames {
  return { firstFrame: frame, lastFrame: frame };
}

/** Tells what the review, as it now stands, says about any spot. It is quickest when asked frame by frame. */
export function judgeOf(library: Library, recordingId: number): (spot: Spot) => Judgement {
  const grid = gridOf(library, recordingId);
  const zones = listZones(library, recordingId);
  const stretches = listStretches(library, recordingId);
  const read = verdictReader(library, recordingId);
  let known: { frame: number; verdicts: Verdict[] } | undefined;
  return (spot) => {
    if (known?.frame !== spot.frame) known = { frame: spot.frame, verdicts: read(onlyFrame(spot.frame)) };
    const given = known.verdicts.length > 0 ? atSamePlace(grid, spot, known.verdicts) : undefined;
    const verdictId = given?.id ?? null;
    if (zones.some(({ bounds }) => isWithinBounds(spot, bounds))) return { status: 'excluded', verdictId };
    if (given) return { status: given.verdict, verdictId };
    const isTargetFree = stretches.some((stretch) => isWithinFrames(spot.frame, stretch));
    return { status: isTargetFree ? 'false-alarm' : 'unreviewed', verdictId };
  };
}

/** So many frames of this run fit easily in memory, and in one short transaction. */
function framesPerBatch(library: Library, run: Run): number {
  const kept = storedCount(library, run.id);
  return Math.min(MOST_FRAMES_PER_BATCH, Math.ceil((DETECTIONS_PER_BATCH * (framesDone(run) + 1)) / (kept + 1)));
}

/** The run's stored frames within `frames`, a batch at a time. */
export function* batchesOf(library: Library, run: Run, frames: Frames = ALL_FRAMES): Generator<Frames> {
  const size = framesPerBatch(library, run);
  const last = Math.min(frames.lastFrame, run.nextFrame - 1);
  for (let firstFrame = Math.max(frames.firstFrame, run.firstFrame); firstFrame <= last; firstFrame += size) {
    yield { firstFrame, lastFrame: Math.min(last, firstFrame + size - 1) };
  }
}

/** Brings the status of every run's detections up to date with the review. */
export function catchUp(library: Library): void {
  while (hasStaleFrames(library)) {
    transact(library, () => {
      const stale = group(takeStaleFrames(library, CHANGES_PER_BATCH), ({ recordingId }) => recordingId);
      for (const [recordingId, changes] of stale) rejudge(library, recordingId, changes);
    });
  }
}

function rejudge(library: Library, recordingId: number, changes: StaleFrames[]): void {
  const runs = listRuns(library, recordingId);
  if (runs.length === 0) return;
  const [read, judge] = [detectionReader(library), judgeOf(library, recordingId)];
  const size = Math.min(...runs.map((run) => framesPerBatch(library, run)));
  const changed = changes.flatMap((stale) => {
    const frames = { firstFrame: stale.firstFrame, lastFrame: Math.min(stale.lastFrame, stale.firstFrame + size - 1) };
    if (frames.lastFrame < stale.lastFrame) putBackStaleFrames(library, { ...stale, firstFrame: frames.lastFrame + 1 });
    return runs
      .flatMap(({ id }) => read(id, frames))
      .flatMap((old) => {
        const now = judge(old);
        return now.status === old.status && now.verdictId === old.verdictId ? [] : { id: old.id, ...now };
      });
  });
  updateJudgements(library, changed);
}

/** The run, with its detections' statuses as they now stand. */
export function openRun(library: Library, reference: Reference): Run {
  catchUp(library);
  return findRun(library, reference);
}
