import type { Run } from '@main/domain/detection/run';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import { listTracks, pointReader } from '@main/library/runs/tracks';
import { extent, group } from 'd3-array';
import type { KnownTarget } from '../known-targets';
import { atSamePlace } from '../same-place';
import { viewOf } from './view';

/** For each known target of a batch, the number of the run's track that lies on it in its frame. */
export function trackFinder(library: Library, run: Run): (targets: KnownTarget[]) => (number | undefined)[] {
  const [{ grid, apparent, isScanning, sightOf }, read] = [
    viewOf(openRecording(library, run.recordingId)),
    pointReader(library),
  ];
  return (targets) => {
    const [firstFrame, lastFrame] = extent(targets, ({ frame, truth }) => truth && frame);
    if (firstFrame === undefined) return [];
    const points = listTracks(library, run.id, { firstFrame, lastFrame }).flatMap((track) =>
      // A scanning beam's places have no azimuth, and a track goes on while the beam is elsewhere.
      read(track, { firstFrame, lastFrame })
        .filter((point) => !isScanning || sightOf(point.frame, point) !== 'unseen')
        .map((point) => ({
          ...apparent(point.frame, point),
          number: track.number,
        })),
    );
    const byFrame = group(points, ({ frame }) => frame);
    return targets.map((target) => {
      const { frame, rangeExtentM, velocityExtentMps, azimuthExtentDeg } = target;
      const near = byFrame
        .get(frame)
        ?.map((point) => ({ ...point, rangeExtentM, velocityExtentMps, azimuthExtentDeg }));
      return atSamePlace(grid, target, near ?? [])?.number;
    });
  };
}
