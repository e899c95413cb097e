import { clusterPeaks } from '@main/detect/cluster';
import type { FrameDetections } from '@main/detect/detector';
import type { FmcwPeak } from '@main/detect/fmcw-peaks';
import { scoreOf, type Peak, type RunSettings } from '@main/domain/run';

/** Clusters an FMCW frame's peaks at the run's own Pfa, and notes on `stored` which moving object each belongs to. */
export function markObjects({ cube, peaks }: FrameDetections, stored: Peak[], run: RunSettings): void {
  if (!cube) return;
  const storedOf = new Map(peaks.map((peak, index) => [peak, stored[index]]));
  const passing = peaks.filter(({ score }) => score >= scoreOf(run.pfa)) as FmcwPeak[];
  const objects = clusterPeaks(cube, passing, run.radarSpeedMps).filter(({ isMoving }) => isMoving);
  objects.forEach((object, objectNumber) => {
    const { rangeM, azimuthDeg, velocityMps, rangeExtentM, azimuthExtentDeg, velocityExtentMps } = object;
    const members = object.peaks.flatMap((peak) => storedOf.get(peak) ?? []);
    for (const member of members) member.objectNumber = objectNumber;
    members[0].object = { rangeM, azimuthDeg, velocityMps, rangeExtentM, azimuthExtentDeg, velocityExtentMps };
  });
}
