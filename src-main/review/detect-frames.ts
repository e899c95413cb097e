import type { Detector } from '@main/detect/detector';
import { detectorKind } from '@main/detect/detectors';
import { reportNothing } from '@main/domain/progress';
import { scoreOf, type Peak, type Run } from '@main/domain/run';
import type { Frames } from '@main/domain/verdict';
import { openRecording } from '@main/formats';
import { requireUnchanged } from '@main/formats/source';
import type { WithCells } from '@main/library/runs-detections';
import { usingOnce } from '@main/signal/spare-memory';
import type { DetectionTask } from './detection-task';
import { peaksWithCells } from './frame-peaks';
import { gridOfRadar } from './grid';
import { objectMarker, type ObjectMarker } from './moving-objects';

/** What one frame adds to its run. It depends on no other frame. */
export interface FrameResult extends Pick<Run, 'cellsTested' | 'cellsOverThreshold'> {
  frame: number;
  peaks: WithCells<Peak>[];
  /** Set where another process spent them. */
  seconds?: number;
}

const SOURCE_CHECK_MS = 1000;

export async function detectorOf({ radar, detector, model }: DetectionTask): Promise<Detector> {
  return detectorKind(radar, detector).create(radar, { report: reportNothing, model });
}

/** Loads the detector, and then gives one frame's result after another. It opens no library. */
export async function detectFrames(task: DetectionTask, frames: Frames): Promise<AsyncIterable<FrameResult>> {
  return resultsOf(task, frames, await detectorOf(task), await objectMarker(task));
}

async function* resultsOf(
  task: DetectionTask,
  frames: Frames,
  detector: Detector,
  objects: ObjectMarker,
): AsyncGenerator<FrameResult> {
  const [grid, leastScore] = [gridOfRadar(task.radar), scoreOf(task.pfa)];
  const recording = await openRecording(task.source);
  let checkedMs = performance.now();
  try {
    for (let frame = frames.firstFrame; frame <= frames.lastFrame; frame++) {
      if (performance.now() > checkedMs + SOURCE_CHECK_MS) {
        requireUnchanged(task.source);
        checkedMs = performance.now();
      }
      const read = await recording.readFrame(frame);
      const detect = async () => {
        const found = await detector.detect(read, task.keptPfa);
        const peaks = peaksWithCells(grid, frame, found);
        await objects.mark(frame, found, peaks);
        const cellsOverThreshold = found.cellScores.filter((score) => score >= leastScore).length;
        return { frame, peaks, cellsTested: found.cellsTested, cellsOverThreshold };
      };
      yield await (read.kind === 'samples' ? usingOnce(read.iq, detect) : detect());
    }
  } catch (error) {
    // A file that went missing is better named as such.
    requireUnchanged(task.source);
    throw error;
  } finally {
    recording.close();
    await detector.close?.();
    await objects.close();
  }
}
