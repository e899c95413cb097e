import { detectionMarks, runStyle, zoneMark } from '@main/domain/plot/detection-marks';
import type { Run } from '@main/domain/run';
import { listClasses } from '@main/library/classes';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/open-recording';
import { detectionReader } from '@main/library/runs-detections';
import { listZones } from '@main/library/verdicts';
import { frameMaps, historyLength, rangeHistory } from '../frame-maps';
import { onlyFrame } from '../judge';
import { mapPicture } from '../map-picture';

export interface PictureRequest {
  frame: number;
  /** The second is range-azimuth for FMCW, and for pulsed data range against the CPIs from `frame` on. */
  map: 'main' | 'second';
  pfa?: number;
}

/** A map with the detections of some runs on one recording, as a PNG. */
export async function runPicture(
  library: Library,
  runs: Run[],
  { frame, map, pfa }: PictureRequest,
): Promise<Uint8Array> {
  const recording = openRecording(library, runs[0].recordingId);
  const isHistory = map === 'second' && recording.kind === 'pulsed' && recording.frameCount > 1;
  const lastFrame = Math.min(recording.frameCount, frame + historyLength(recording)) - 1;
  const frames = isHistory ? { firstFrame: frame, lastFrame } : onlyFrame(frame);
  const maps = await frameMaps(recording, frame);
  const plane = isHistory ? await rangeHistory(recording, frames) : (maps[map] ?? maps.main);

  const [read, classes] = [detectionReader(library), listClasses(library)];
  const marks = runs.flatMap((run, position) => {
    const look = { style: runStyle(position), classes, isFmcw: recording.kind === 'fmcw' };
    return read(run.id, frames, pfa ?? run.pfa).flatMap((detection) => detectionMarks(plane, detection, look));
  });
  return mapPicture(plane, [...listZones(library, recording.id).map((zone) => zoneMark(plane, zone)), ...marks]);
}
