import type { Detector } from '@main/detect/detector';
import { detectorKind } from '@main/detect/detectors';
import { gridOfRadar } from '@main/detect/grid';
import { wrap } from '@main/domain/axis';
import { bearingOf, type Frame } from '@main/domain/recording';
import { reusedRoom } from '@main/domain/room';
import { scoreOf, type Peak, type Run } from '@main/domain/detection/run';
import type { Frames } from '@main/domain/detection/verdict';
import { loadFormat, openRecording } from '@main/formats';
import type { Hands, Work } from '@main/domain/work';
import type { WithCells } from '@main/library/runs/detections';
import type { DetectionTask } from './detection-task';
import { peaksWithCells } from './frame-peaks';
import { objectMarker } from './moving-objects';

/** What one frame adds to its run. It depends on no other frame. */
export interface FrameResult extends Pick<Run, 'cellsTested' | 'cellsOverThreshold'> {
  frame: number;
  peaks: WithCells<Peak>[];
  evidence?: Uint8Array;
  /** Set where another process spent them. */
  seconds?: number;
}

export async function detectorOf({ radar, detector, chain, model }: DetectionTask): Promise<Detector> {
  return detectorKind(radar, detector).create(radar, chain, model);
}

export const DETECTING: Work<DetectionTask, Frames, FrameResult[]> = { name: 'detecting', open: openFrameDetector };

/** One thread's own recording, detector and classifier. */
async function openFrameDetector(task: DetectionTask): Promise<Hands<Frames, FrameResult[]>> {
  const [detector, objects] = [await detectorOf(task), await objectMarker(task)];
  const [grid, leastScore] = [gridOfRadar(task.radar), scoreOf(task.pfa)];
  await loadFormat(task.source);
  const [recording, room] = [await openRecording(task.source), reusedRoom()];

  async function resultOf(frame: number, read: Frame): Promise<FrameResult> {
    const found = await detector.detect(read, task.keptPfa, task.isSearched);
    const peaks = peaksWithCells(grid, frame, found);
    const bearingDeg = bearingOf(recording.description, frame);
    if (bearingDeg !== undefined)
      for (const peak of peaks) peak.azimuthDeg = wrap(bearingDeg + (peak.azimuthDeg ?? 0), 360);
    await objects.mark(frame, found, peaks);
    const cellsOverThreshold = found.cellScores.reduce((count, score) => count + Number(score >= leastScore), 0);
    return { frame, peaks, cellsTested: found.cellsTested, cellsOverThreshold, evidence: found.evidence };
  }

  async function readAndDetect(frame: number): Promise<FrameResult> {
    const read = await recording.readFrame(frame, { isUnchecked: true, room });
    try {
      return await resultOf(frame, read);
    } catch (error) {
      // The reader's own check names the file and the fault.
      await recording.readFrame(frame);
      throw error;
    }
  }

  return {
    async run({ firstFrame, lastFrame }) {
      const results: FrameResult[] = [];
      for (let frame = firstFrame; frame <= lastFrame; frame++) results.push(await readAndDetect(frame));
      return results;
    },
    async close() {
      recording.close();
      await detector.close?.();
      await objects.close();
    },
  };
}
