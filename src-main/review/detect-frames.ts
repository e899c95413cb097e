import type { Radar } from '@main/domain/radar';
import type { Frames } from '@main/domain/verdict';
import { requireUnchanged } from '@main/formats/source';
import { defaultThreads } from '@main/learning/threads';
import { join } from 'node:path';
import type { DetectionTask } from './detection-task';
import { chunkOf, type FrameDetector, type FrameResult, type FrameWork, openFrameDetector } from './frame-detector';
import { teamFor } from './shared-chunks';

const HELPER_ENTRY = join(import.meta.dirname, 'detect-thread.js');
const SOURCE_CHECK_MS = 1000;
/** A few milliseconds of the quickest detector's work. */
const CELLS_PER_CHUNK = 2 ** 18;
/** A helper takes about half this to load and warm up. */
const WORK_PER_HELPER_MS = 400;
const MOST_HELPERS = 15;

/** Loads the detector, and then gives one frame's result after another. It opens no library. */
export async function detectFrames(task: DetectionTask, frames: Frames): Promise<AsyncIterable<FrameResult>> {
  const framesPerChunk = Math.max(1, Math.round(CELLS_PER_CHUNK / cellsPerFrame(task.radar)));
  return resultsOf({ task, frames, framesPerChunk }, await openFrameDetector(task));
}

function cellsPerFrame(radar: Radar): number {
  if (radar.kind === 'processed') return radar.range.length * radar.azimuth.length * radar.velocity.length;
  const rows = radar.kind === 'pulsed' ? radar.channels * radar.pulses : radar.txCount * radar.rxCount * radar.loops;
  return rows * radar.samples;
}

async function* resultsOf(work: FrameWork, detector: FrameDetector): AsyncGenerator<FrameResult> {
  const { task, frames, framesPerChunk } = work;
  const count = Math.ceil((frames.lastFrame + 1 - frames.firstFrame) / framesPerChunk);
  const team = teamFor<FrameResult[]>(count);
  const mostHelpers = Math.min(MOST_HELPERS, defaultThreads() - 1);
  let [checkedMs, quickestMs, helpers] = [performance.now(), Infinity, 0];

  async function detectChunk(chunk: number): Promise<FrameResult[]> {
    const startMs = performance.now();
    const results = await detector.detect(chunkOf(work, chunk));
    // The first chunk also pays for thresholds and plans.
    if (chunk > 0) quickestMs = Math.min(quickestMs, performance.now() - startMs);
    const wanted = chunk > 0 ? Math.floor(((count - 1 - chunk) * quickestMs) / WORK_PER_HELPER_MS) : 0;
    for (; helpers < Math.min(wanted, mostHelpers); helpers++) team.addHelper(HELPER_ENTRY, work);
    return results;
  }

  try {
    for await (const results of team.results(detectChunk)) {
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
  } finally {
    team.dismiss();
    await detector.close();
  }
}
