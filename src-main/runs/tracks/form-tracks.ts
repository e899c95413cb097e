import { turnOf } from '@main/domain/axis';
import { framesDone, scoreOf, type Detection, type Run } from '@main/domain/detection/run';
import { FEWEST_HITS, isBeyondNoise, rateOfEachStage } from '@main/domain/detection/track';
import type { Frames } from '@main/domain/detection/verdict';
import type { Report } from '@main/domain/progress';
import { transact, whileStreaming, type Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import { radarSpeedReader } from '@main/library/recordings/radar-speeds';
import { detectionReader } from '@main/library/runs/detections';
import { findRun } from '@main/library/runs/runs';
import {
  findTracking,
  pieceWriter,
  putTracking,
  readFaintPlots,
  removeTracks,
  settleTracks,
  unfoldDetections,
  type Tracking,
} from '@main/library/runs/tracking';
import { batchesOf } from '@main/review/frames';
import { gridOf } from '@main/review/grid';
import { watchOfRecording } from '@main/review/tracks/watch';
import { fmcwTracks, type StoredPeak } from '@main/tracking/plots/fmcw';
import type { Piece, Plot, TrackFormer } from '@main/tracking/plots/pieces';
import { pulsedTracks } from '@main/tracking/plots/pulsed';
import { cellsBetween, type Watch } from '@main/tracking/plots/watch';
import { greatest, range } from 'd3-array';

/** Stores a resume point, with whatever `write` writes and the time since the last one. */
type Checkpoint = (tracking: Tracking, write?: () => void) => void;

/** A faint path this near to a detection, or to another path, is of the same target. */
const SAME_TARGET_CELLS = 1.5;

/** Forms the tracks of a run whose detections are all stored, from wherever that stopped. The caller owns the run. */
export async function formTracks(library: Library, runId: number, report: Report): Promise<void> {
  const run = findRun(library, runId);
  let sinceMs = performance.now();
  let tracking = findTracking(library, runId) ?? { stage: 'forming', nextFrame: run.firstFrame };
  const checkpoint: Checkpoint = (reached, write) =>
    transact(library, () => {
      write?.();
      const seconds = (performance.now() - sinceMs) / 1000;
      sinceMs += 1000 * seconds;
      putTracking(library, runId, (tracking = reached), seconds);
    });
  if (tracking.stage === 'done') return;

  await whileStreaming(library, async () => {
    checkpoint(tracking);
    if (tracking.stage !== 'unfolding') {
      await removeTracks(library, runId);
      await storeTracks(library, run, report);
      checkpoint({ ...tracking, stage: 'unfolding' }, () => settleTracks(library, runId));
    }
    // Only now, so that tracks formed again after a kill see the same detections.
    if (openRecording(library, run.recordingId).kind === 'fmcw') {
      const turnMps = turnOf(gridOf(library, run.recordingId).velocity);
      for (const frames of batchesOf(library, run))
        transact(library, () => unfoldDetections(library, run, frames, turnMps));
    }
    checkpoint({ ...tracking, stage: 'done' });
  });
}

async function storeTracks(library: Library, run: Run, report: Report): Promise<void> {
  const recording = openRecording(library, run.recordingId);
  const [watch, read, write] = [watchOfRecording(recording), detectionReader(library), pieceWriter(library, run.id)];
  const store = (pieces: Piece[]): void => void (pieces.length > 0 && transact(library, () => pieces.forEach(write)));

  async function follow<Found>(former: TrackFormer<Found>, foundIn: (frames: Frames) => Found[][]): Promise<void> {
    for (const frames of batchesOf(library, run)) {
      await report({
        stage: `Tracks of ${run.name}`,
        fraction: (frames.firstFrame - run.firstFrame) / framesDone(run),
      });
      store(foundIn(frames).flatMap((found, index) => former.step(frames.firstFrame + index, found)));
    }
    store(former.finish());
  }

  if (framesDone(run) < FEWEST_HITS) return store(loneTracks(run, read(run.id, run, run.pfa)));
  if (!watch) {
    const peakOf = ({ id, rangeM, velocityMps, azimuthDeg, snrDb, score }: Detection): StoredPeak => {
      return { id, rangeM, velocityMps, azimuthDeg: azimuthDeg ?? 0, snrDb, score };
    };
    return follow(fmcwTracks(recording.description, radarSpeedReader(library, recording.id)), (frames) =>
      byFrame(frames, read(run.id, frames, run.pfa)).map((found) => found.map(peakOf)),
    );
  }
  return follow(pulsedTracks(watch, rateOfEachStage(run)), (frames) => {
    const faint = byFrame(frames, readFaintPlots(library, run.id, frames));
    return byFrame(frames, read(run.id, frames)).map((found, index) => plotsOf(watch, run, found, faint[index]));
  });
}

/** A run that is too short to confirm any has a track of one point for each echo or moving object that is no noise. */
function loneTracks(run: Run, detections: Detection[]): Piece[] {
  const moving = detections.filter(({ isStationary }) => !isStationary);
  const objects = Map.groupBy(moving, ({ id, frame, objectNumber }) =>
    objectNumber === null ? id : `${frame} ${objectNumber}`,
  );
  return [...objects.values()].flatMap((peaks) => {
    const lead = greatest(peaks, ({ snrDb }) => snrDb) ?? peaks[0];
    const plot = { ids: peaks.map(({ id }) => id), snrDb: lead.snrDb };
    return isBeyondNoise(run, lead) ? { key: peaks, points: [{ ...lead, basis: 'detected', plot }] } : [];
  });
}

function byFrame<Found extends { frame: number }>({ firstFrame, lastFrame }: Frames, found: Found[]): Found[][] {
  const groups = Map.groupBy(found, ({ frame }) => frame);
  return range(firstFrame, lastFrame + 1).map((frame) => groups.get(frame) ?? []);
}

function plotsOf(watch: Watch, { pfa }: Run, detections: Detection[], faint: Plot[]): Plot[] {
  const plots = detections.map(({ id, frame, rangeM, velocityMps, azimuthDeg, snrDb, score }): Plot => {
    return { frame, rangeM, velocityMps, azimuthDeg, snrDb, ids: [id], isMarginal: score < scoreOf(pfa) };
  });
  for (const own of faint)
    if (!plots.some((plot) => cellsBetween(watch, own, plot) <= SAME_TARGET_CELLS)) plots.push(own);
  return plots;
}
