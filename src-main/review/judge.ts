import { framesDone, type Run } from '@main/domain/run';
import { isWithinBounds, isWithinFrames, type Frames, type Spot } from '@main/domain/verdict';
import type { Library } from '@main/library/library';
import { listRuns } from '@main/library/runs';
import { countDetections, detectionReader, judgementWriter, type Judgement } from '@main/library/runs-detections';
import { listStretches, listZones, verdictReader } from '@main/library/verdicts';
import { group, sum } from 'd3-array';
import { gridOf } from './grid';
import { atSamePlace } from './same-place';

export const ALL_FRAMES: Frames = { firstFrame: 0, lastFrame: Number.MAX_SAFE_INTEGER };

const DETECTIONS_PER_BATCH = 2000;
const MOST_FRAMES_PER_BATCH = 500;

export function onlyFrame(frame: number): Frames {
  return { firstFrame: frame, lastFrame: frame };
}

/** Reads the review as it stands, and gives a function that tells what it says about any spot in `frames`. */
export function judgeOf(library: Library, recordingId: number, frames: Frames): (spot: Spot) => Judgement {
  const grid = gridOf(library, recordingId);
  const zones = listZones(library, recordingId);
  const stretches = listStretches(library, recordingId);
  const verdicts = group(verdictReader(library, recordingId)(frames), ({ frame }) => frame);
  return (spot) => {
    const given = atSamePlace(grid, spot, verdicts.get(spot.frame) ?? []);
    const verdictId = given?.id ?? null;
    if (zones.some(({ bounds }) => isWithinBounds(spot, bounds))) return { status: 'excluded', verdictId };
    if (given) return { status: given.verdict, verdictId };
    const isTargetFree = stretches.some((stretch) => isWithinFrames(spot.frame, stretch));
    return { status: isTargetFree ? 'false-alarm' : 'unreviewed', verdictId };
  };
}

/** The run's stored frames within `frames`, in pieces small enough to hold in memory. */
export function* batchesOf(library: Library, run: Run, frames: Frames = ALL_FRAMES): Generator<Frames> {
  const kept = sum(Object.values(countDetections(library, run.id, run.keptPfa)));
  const size = Math.min(MOST_FRAMES_PER_BATCH, Math.ceil((DETECTIONS_PER_BATCH * framesDone(run)) / (kept + 1)));
  const last = Math.min(frames.lastFrame, run.nextFrame - 1);
  for (let firstFrame = Math.max(frames.firstFrame, run.firstFrame); firstFrame <= last; firstFrame += size) {
    yield { firstFrame, lastFrame: Math.min(last, firstFrame + size - 1) };
  }
}

/** Brings the detections of every run up to date. Call it in the transaction that changes the review. */
export function rejudge(library: Library, recordingId: number, changed: Frames[]): void {
  const [read, write] = [detectionReader(library), judgementWriter(library)];
  const runs = listRuns(library, recordingId);
  const update = (run: Run, frames: Frames, judge: (spot: Spot) => Judgement): void => {
    for (const detection of read(run.id, frames)) {
      const judged = judge(detection);
      if (judged.status !== detection.status || judged.verdictId !== detection.verdictId) write(detection.id, judged);
    }
  };
  for (const frames of changed) {
    const judge = judgeOf(library, recordingId, frames);
    for (const run of runs) {
      const isShort = frames.firstFrame === frames.lastFrame;
      for (const batch of isShort ? [frames] : batchesOf(library, run, frames)) update(run, batch, judge);
    }
  }
}
