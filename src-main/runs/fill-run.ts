import type { Report } from '@main/domain/progress';
import type { Chain } from '@main/domain/detection/recipe';
import { framesDone, type Run, type RunSettings } from '@main/domain/detection/run';
import { transact, whileStreaming, type Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import { advanceRun, findRun, markAsPreview, settleRun } from '@main/library/runs/runs';
import { insertDetections } from '@main/library/runs/detections';
import { findTracking, putTracking } from '@main/library/runs/tracking';
import { sum } from 'd3-array';
import { detectFrames } from './detect-frames';
import type { FrameResult } from './frame-detector';
import { settledTask } from './adaptation';
import { type DetectionTask, detectionTask } from './detection-task';
import { saveHiddenTransformer } from './models/store';
import { cellsPerFrame } from './survey';
import { runSearcher, searchResumesAt } from './tracks/search-run';
import { judgeOf } from '@main/review/judge';

/** A batch ends at whichever comes first. It is all that a crash can lose, and all that is held in memory. */
const BATCH_MS = 250;
const BATCH_PEAKS = 2000;
/** About a quarter of a second's work. */
const PREVIEW_CELLS = 2 ** 19;

/** Detects from the run's resume point to its last frame. */
export async function fillRun(library: Library, run: Run, report: Report): Promise<void> {
  if (run.nextFrame > run.lastFrame) return;
  let task = await detectionTask(library, run, report);
  if (!run.chain || run.isPreview) {
    if (task.chain.adaptation === 'on' && framesDone(run) === 0) await preview(library, run, task, report);
    task = await settledTask(library, run, task, report);
    transact(library, () => settleRun(library, run.id, settledBy(library, task)));
  }
  const settled = findRun(library, run.id);
  const firstFrame = task.isSearched ? searchResumesAt(library, settled) : settled.nextFrame;
  const frames = detectFrames(task, { firstFrame, lastFrame: run.lastFrame });
  await whileStreaming(library, () => storeFrames(library, settled, frames, report));
}

/** What a run goes on with after a stop. A network that it adapted is stored here, for it alone. */
export function settledBy(library: Library, { chain, model }: DetectionTask): Pick<RunSettings, 'chain' | 'model'> {
  return {
    chain: { ...chain, map: undefined } as Chain,
    model: model && (model.id ?? saveHiddenTransformer(library, model)),
  };
}

/** First marks by the network as it is, to look at while it adapts. It never covers the last frame, and so never ends a run. */
async function preview(library: Library, run: Run, task: DetectionTask, report: Report): Promise<void> {
  const count = Math.min(run.lastFrame - run.firstFrame, Math.ceil(PREVIEW_CELLS / cellsPerFrame(task.radar)));
  if (count === 0) return;
  const lastFrame = run.firstFrame + count - 1;
  markAsPreview(library, run.id);
  const frames = detectFrames({ ...task, isSearched: false }, { firstFrame: run.firstFrame, lastFrame });
  await storeFrames(library, { ...run, lastFrame, name: `First marks of ${run.name}` }, frames, report);
}

/** Stores the frames from the run's resume point on, and moves that point with each batch. Earlier ones only give their evidence. */
export async function storeFrames(
  library: Library,
  run: Run,
  frames: AsyncIterable<FrameResult>,
  report: Report,
): Promise<void> {
  const stage = `${run.name} on ${openRecording(library, run.recordingId).name}`;
  // From here on the run is not done until it has its tracks, wherever it is killed.
  if (!findTracking(library, run.id)) putTracking(library, run.id, { stage: 'searching', nextFrame: run.firstFrame });
  const batch: FrameResult[] = [];
  let [startMs, peakCount] = [performance.now(), 0];
  let search: ReturnType<typeof runSearcher> | undefined;
  for await (const { evidence, ...found } of frames) {
    // First, so that a run whose last frame is stored has been searched to its end.
    if (evidence) (search ??= runSearcher(library, run))(found.frame, evidence);
    if (found.frame >= run.nextFrame) {
      batch.push(found);
      peakCount += found.peaks.length;
    }
    if (found.frame < run.lastFrame && peakCount < BATCH_PEAKS && performance.now() < startMs + BATCH_MS) continue;
    [startMs, peakCount] = [batch.length > 0 ? store(library, run, batch.splice(0), startMs) : performance.now(), 0];
    await report({ stage, fraction: (found.frame + 1 - run.firstFrame) / (run.lastFrame + 1 - run.firstFrame) });
  }
}

/** Returns the time up to which the run's seconds now count. */
function store(library: Library, run: Run, batch: FrameResult[], startMs: number): number {
  return transact(library, () => {
    const peaks = batch.flatMap((found) => found.peaks);
    insertDetections(library, run.id, peaks, judgeOf(library, run.recordingId));
    const nowMs = performance.now();
    advanceRun(library, run.id, {
      nextFrame: batch[batch.length - 1].frame + 1,
      cellsTested: sum(batch, ({ cellsTested }) => cellsTested),
      cellsOverThreshold: sum(batch, ({ cellsOverThreshold }) => cellsOverThreshold),
      seconds: (nowMs - startMs) / 1000 + sum(batch, ({ seconds }) => seconds),
    });
    return nowMs;
  });
}
