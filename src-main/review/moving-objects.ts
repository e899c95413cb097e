import type { FrameDetections } from '@main/detect/detector';
import type { FmcwPeak } from '@main/detect/fmcw-peaks';
import { boxOf } from '@main/domain/label';
import { scoreOf, type MovingObject, type Peak, type Run } from '@main/domain/run';
import { sightingsOf } from '@main/labelling/scene';
import type { Library } from '@main/library/library';
import { givenRadarSpeed } from '@main/library/radar-speeds';

export interface ObjectMarker {
  /** Clusters an FMCW frame's peaks at the run's own Pfa, and notes on `stored` which moving object each belongs to. */
  mark(frame: number, found: FrameDetections, stored: Peak[]): Promise<void>;
  close(): Promise<void>;
}

export async function objectMarker(library: Library, run: Run): Promise<ObjectMarker> {
  const classifier =
    run.classifier === undefined
      ? undefined
      : await (await import('./object-classifier')).loadObjectClassifier(library, run.classifier);
  return {
    async mark(frame, { cube, peaks }, stored) {
      if (!cube) return;
      const storedOf = new Map(peaks.map((peak, index) => [peak, stored[index]]));
      const passing = peaks
        .filter(({ score }) => score >= scoreOf(run.pfa))
        .sort((a, b) => b.snrDb - a.snrDb) as FmcwPeak[];
      const { objects: clusters } = sightingsOf(cube, passing, givenRadarSpeed(library, run.recordingId, frame));
      const objects = clusters
        .filter(({ isMoving }) => isMoving)
        .map((cluster, objectNumber): MovingObject => {
          const members = cluster.peaks.flatMap((peak) => storedOf.get(peak) ?? []);
          for (const member of members) member.objectNumber = objectNumber;
          return (members[0].object = boxOf(cluster));
        });
      await classifier?.classify(cube, objects);
    },
    close: async () => classifier?.close(),
  };
}
