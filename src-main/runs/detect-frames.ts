import type { Frames } from '@main/domain/detection/verdict';
import { requireUnchanged } from '@main/formats/source';
import { parallelMap, threadsFor } from '@main/jobs/pool';
import { mayRunOnGpu } from '@main/learning/engines/decide';
import { range } from 'd3-array';
import type { DetectionTask } from './detection-task';
import { DETECTING, type FrameResult } from './frame-detector';
import { cellsPerFrame } from './survey';

const SOURCE_CHECK_MS = 1000;
const CELLS_PER_CHUNK = 2 ** 19;
/** The quickest detector takes about as long over so many cells as a thread takes to start. */
const CELLS_PER_THREAD = 2 ** 22;
/** Every thread unpacks its own copy of a compressed array. */
const MOST_HELD_BYTES = 2 ** 29;

/** One frame's result after another, on as many threads as pay. It opens no library. */
export async function* detectFrames(task: DetectionTask, frames: Frames): AsyncGenerator<FrameResult> {
  const [cells, end] = [cellsPerFrame(task.radar), frames.lastFrame + 1];
  const framesPerChunk = Math.max(1, Math.round(CELLS_PER_CHUNK / cells));
  const chunks = range(frames.firstFrame, end, framesPerChunk).map((firstFrame) => ({
    firstFrame,
    lastFrame: Math.min(end, firstFrame + framesPerChunk) - 1,
  }));
  const affordable = MOST_HELD_BYTES / (task.source.heldBytes ?? 1);
  // Helpers run networks on the CPU, and would hold up a GPU.
  const threads =
    task.model && mayRunOnGpu(task.model.onnx)
      ? 0
      : threadsFor(Math.min(affordable, ((end - frames.firstFrame) * cells) / CELLS_PER_THREAD));
  let checkedMs = performance.now();
  try {
    for await (const results of parallelMap(DETECTING, task, chunks, { threads })) {
      if (performance.now() > checkedMs + SOURCE_CHECK_MS) {
        requireUnchanged(task.source);
        checkedMs = performance.now();
      }
      yield* results;
    }
  } catch (error) {
    // A file that went missing is better named as such.
    requireUnchanged(task.source);
    throw error;
  }
}
