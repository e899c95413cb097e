import { framesDone, type Run } from '@main/domain/run';
import { isWithinBounds, isWithinFrames, type Frames, type Spot } from '@main/domain/verdict';
import { transact, type Library } from '@main/library/library';
import type { Reference } from '@main/library/references';
import { findRun, listRuns } from '@main/library/runs';
import { countDetections, detectionReader, judgementWriter, type Judgement } from '@main/library/runs-detections';
import {
  hasStaleFrames,
  listStretches,
  listZones,
  putBackStaleFrames,
  takeStaleFrames,
  verdictReader,
  type StaleFrames,
} from '@main/library/verdicts';
import { group, sum } from 'd3-array';
import { gridOf } from './grid';
import { atSamePlace } from './same-place';

export const ALL_FRAMES: Frames = { firstFrame: 0, lastFrame: Number.MAX_SAFE_INTEGER };

const DETECTIONS_PER_BATCH = 2000;
const MOST_FRAMES_PER_BATCH = 500;
const CHANGES_PER_BATCH = 50;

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

/** So many frames of this run fit easily in memory, and in one short transaction. */
function framesPerBatch(library: Library, run: Run): number {
  const kept = sum(Object.values(countDetections(library, run.id, run.keptPfa)));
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
      for (const stale of takeStaleFrames(library, CHANGES_PER_BATCH)) rejudgeSome(library, stale);
    });
  }
}

function rejudgeSome(library: Library, stale: StaleFrames): void {
  const { recordingId, firstFrame } = stale;
  const runs = listRuns(library, recordingId);
  if (runs.length === 0) return;
  const size = firstFrame === stale.lastFrame ? 1 : Math.min(...runs.map((run) => framesPerBatch(library, run)));
  const frames = { firstFrame, lastFrame: Math.min(stale.lastFrame, firstFrame + size - 1) };
  if (frames.lastFrame < stale.lastFrame) putBackStaleFrames(library, { ...stale, firstFrame: frames.lastFrame + 1 });

  const [read, write, judge] = [
    detectionReader(library),
    judgementWriter(library),
    judgeOf(library, recordingId, frames),
  ];
  for (const detection of runs.flatMap(({ id }) => read(id, frames))) {
    const judged = judge(detection);
    if (judged.status !== detection.status || judged.verdictId !== detection.verdictId) write(detection.id, judged);
  }
}

/** The run, with its detections' statuses as they now stand. */
export function openRun(library: Library, reference: Reference): Run {
  catchUp(library);
  return findRun(library, reference);
}
