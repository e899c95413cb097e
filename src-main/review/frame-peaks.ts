import type { FrameDetections } from '@main/detect/detector';
import type { Grid, Peak } from '@main/domain/run';
import type { WithCells } from '@main/library/runs-detections';

/** Scores are stored in single precision. */
const ROUNDING = 1 - 1e-6;

/** A frame's peaks as they are stored. Each cell over the threshold goes to the nearest peak that is at least as high. */
export function peaksWithCells(grid: Grid, frame: number, found: FrameDetections): WithCells<Peak>[] {
  const { peaks, cellScores, cellRangesM, cellVelocitiesMps } = found;
  const merged = peaks.map((): number[] => []);
  cellScores.forEach((score, cell) => {
    let [owner, nearest] = [0, Infinity];
    for (let index = 0; index < peaks.length; index++) {
      const peak = peaks[index];
      if (peak.score < score * ROUNDING) continue;
      const down = (peak.rangeM - cellRangesM[cell]) / grid.cell.rangeM;
      const across = cellVelocitiesMps ? (peak.velocityMps - cellVelocitiesMps[cell]) / grid.cell.velocityMps : 0;
      const distance = down * down + across * across;
      if (distance < nearest) [owner, nearest] = [index, distance];
    }
    merged[owner]?.push(score);
  });
  return peaks.map(({ rangeM, velocityMps, azimuthDeg, snrDb, score }, index) => ({
    frame,
    rangeM,
    velocityMps,
    azimuthDeg: grid.azimuth ? (azimuthDeg ?? null) : null,
    snrDb,
    score,
    cellScores: Float32Array.from(merged[index]),
    objectNumber: null,
    object: null,
    isStationary: false,
  }));
}
