import { hasDoppler, type Detection, type Grid, type Run } from '@main/domain/detection/run';
import type { Spot, Verdict } from '@main/domain/detection/verdict';
import { timeOf } from '@main/domain/recording';
import { sharedClasses } from '@main/library/labels/classes';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import { detectionReader } from '@main/library/runs/detections';
import { trackNumberReader } from '@main/library/runs/tracks';
import { batchesOf } from './frames';
import { gridOf } from './grid';

/** A row as scripts and spreadsheets get it. What does not apply is left out. */
export type Listed = Record<string, string | number | undefined>;

/** An axis in bins is named as such, so that nobody takes bins for metres. */
export function listedSpot(grid: Grid, { frame, rangeM, velocityMps, azimuthDeg }: Spot): Listed {
  return {
    frame,
    [grid.range.unit === 'bin' ? 'rangeBin' : 'rangeM']: rangeM,
    ...(hasDoppler(grid) && { [grid.velocity.unit === 'bin' ? 'velocityBin' : 'velocityMps']: velocityMps }),
    ...(grid.azimuth && { [grid.azimuth.unit === 'bin' ? 'azimuthBin' : 'azimuthDeg']: azimuthDeg ?? undefined }),
  };
}

export function listedVerdict(grid: Grid, given: Verdict): Listed {
  const { id, verdict, reason, note } = given;
  return { id, ...listedSpot(grid, given), verdict, reason: reason ?? undefined, note: note || undefined };
}

export function detectionLister(library: Library, run: Run): (detection: Detection) => Listed {
  const grid = gridOf(library, run.recordingId);
  const classNames = new Map(sharedClasses(library).map(({ id, name }) => [id, name]));
  const { description } = openRecording(library, run.recordingId);
  const trackOf = trackNumberReader(library);
  return (detection) => ({
    id: detection.id,
    run: run.id,
    ...listedSpot(grid, detection),
    timeS: timeOf(description, detection.frame),
    elevationDeg: detection.elevationDeg ?? undefined,
    snrDb: detection.snrDb,
    score: detection.score,
    track: trackOf(detection.id),
    object: detection.objectNumber ?? undefined,
    class: classNames.get(detection.object?.classId ?? -1),
    confidence: detection.object?.confidence,
    status: detection.status,
    reason: detection.reason ?? undefined,
    note: detection.note || undefined,
  });
}

/** Every detection that passes `pfa`, frame by frame, read a batch at a time. */
export function* detectionsOf(library: Library, run: Run, pfa: number): Generator<Detection> {
  const read = detectionReader(library);
  for (const frames of batchesOf(library, run)) yield* read(run.id, frames, pfa);
}
