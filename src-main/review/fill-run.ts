import type { Detector } from '@main/detect/detector';
import { detectorKind } from '@main/detect/detectors';
import type { Report } from '@main/domain/progress';
import { scoreOf, type Peak, type Run } from '@main/domain/run';
import { transact, type Library } from '@main/library/library';
import { openRecording } from '@main/library/open-recording';
import { advanceRun, pinModel, type RunProgress } from '@main/library/runs';
import { insertDetections, type WithCells } from '@main/library/runs-detections';
import { peaksWithCells } from './frame-peaks';
import { gridOf } from './grid';
import { judgeOf } from './judge';
import { objectMarker, type ObjectMarker } from './moving-objects';

/** A batch ends at whichever comes first. It is all that a crash can lose, and all that is held in memory. */
const BATCH_MS = 250;
const BATCH_PEAKS = 2000;

interface Batch extends Omit<RunProgress, 'seconds'> {
  peaks: WithCells<Peak>[];
}

export async function detectorOf(library: Library, run: Run, report: Report): Promise<Detector> {
  const { radar } = openRecording(library, run.recordingId).description;
  return detectorKind(radar, run.detector).create(radar, { library, report, modelId: run.model });
}

/** Detects from the run's resume point to its last frame. */
export async function fillRun(library: Library, run: Run, report: Report): Promise<void> {
  if (run.state === 'done') return;
  const stage = `${run.name} on ${openRecording(library, run.recordingId).name}`;
  const detector = await detectorOf(library, run, report);
  const objects = await objectMarker(library, run);
  try {
    if (detector.modelId !== undefined) pinModel(library, run.id, detector.modelId);
    let startMs = performance.now();
    for await (const batch of detectInBatches(library, run, detector, objects)) {
      startMs = store(library, run, batch, startMs);
      await report({ stage, fraction: (batch.nextFrame - run.firstFrame) / (run.lastFrame + 1 - run.firstFrame) });
    }
  } finally {
    await detector.close?.();
    await objects.close();
  }
}

async function* detectInBatches(
  library: Library,
  run: Run,
  detector: Detector,
  objects: ObjectMarker,
): AsyncGenerator<Batch> {
  const recording = openRecording(library, run.recordingId);
  const grid = gridOf(library, run.recordingId);
  const leastScore = scoreOf(run.pfa);
  let nextFrame = run.nextFrame;
  while (nextFrame <= run.lastFrame) {
    const dueMs = performance.now() + BATCH_MS;
    const batch: Omit<Batch, 'nextFrame'> = { peaks: [], cellsTested: 0, cellsOverThreshold: 0 };
    do {
      const found = await detector.detect(await recording.readFrame(nextFrame), run.keptPfa);
      const peaks = peaksWithCells(grid, nextFrame, found);
      await objects.mark(nextFrame++, found, peaks);
      for (const peak of peaks) batch.peaks.push(peak);
      for (const score of found.cellScores) if (score >= leastScore) batch.cellsOverThreshold++;
      batch.cellsTested += found.cellsTested;
    } while (nextFrame <= run.lastFrame && batch.peaks.length < BATCH_PEAKS && performance.now() < dueMs);
    yield { ...batch, nextFrame };
  }
}

/** Returns the time up to which the run's seconds now count. */
function store(library: Library, run: Run, { peaks, ...progress }: Batch, startMs: number): number {
  return transact(library, () => {
    insertDetections(library, run.id, peaks, judgeOf(library, run.recordingId));
    const nowMs = performance.now();
    advanceRun(library, run.id, { ...progress, seconds: (nowMs - startMs) / 1000 });
    return nowMs;
  });
}
