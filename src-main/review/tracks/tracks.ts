import { binOf } from '@main/domain/axis';
import type { Run } from '@main/domain/detection/run';
import type { ReviewedTrack, Track } from '@main/domain/detection/track';
import type { Spot, Status } from '@main/domain/detection/verdict';
import { counted } from '@main/domain/wording';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import { detectionsOfTrack, listTracks, pointReader, trackStatusReader } from '@main/library/runs/tracks';
import { asSeen } from '@main/tracking/plots/watch';
import { onlyFrame } from '../frames';
import { judgeOf } from '../judge';
import { verdictGiver, type Opinion } from '../verdicts';
import { watchOfRecording } from './watch';

/** A track has the status of most of its detections or, with none, that of the middle one of its faint points. */
export function reviewedTracks(library: Library, run: Run): ReviewedTrack[] {
  const [read, statusOf, judge] = [pointReader(library), trackStatusReader(library), judgeOf(library, run.recordingId)];
  const watch = watchOfRecording(openRecording(library, run.recordingId));
  function faintStatusOf(track: Track): Status {
    const seen = read(track).filter(({ basis }) => basis !== 'carried');
    const middle = seen[seen.length >> 1];
    return judge(watch ? asSeen(watch, middle) : middle).status;
  }
  return listTracks(library, run.id).map((track) => {
    const [middle] = read(track, onlyFrame(Math.floor((track.firstFrame + track.lastFrame) / 2)));
    const { rangeM, velocityMps, azimuthDeg } = middle;
    const status = statusOf(track) ?? faintStatusOf(track);
    return { ...track, rangeM, velocityMps, azimuthDeg, status };
  });
}

/** Its detections, and the places where a pulsed radar looked at it and did not detect it. */
function spotsOf(library: Library, run: Run, track: Track): Spot[] {
  const watch = watchOfRecording(openRecording(library, run.recordingId));
  const detections = detectionsOfTrack(library, track);
  if (!watch) return detections;
  const { range } = watch.grid;
  const unseen = pointReader(library)(track)
    .filter(({ basis }) => basis === 'faint' || (basis === 'carried' && watch.scanStepDeg === 0))
    .map((point) => asSeen(watch, point));
  return [...detections, ...unseen.filter(({ rangeM }) => binOf(range, rangeM) < range.length)];
}

/** As one step. */
export async function giveToTracks(library: Library, run: Run, tracks: Track[], opinion: Opinion): Promise<void> {
  const what = tracks.length === 1 ? `track ${tracks[0].number}` : counted(tracks.length, 'track');
  const give = verdictGiver(library, { what, recordingId: run.recordingId, frame: tracks[0].firstFrame }, opinion);
  for (const track of tracks) await give(spotsOf(library, run, track));
}
