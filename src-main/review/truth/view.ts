import { gridOfRadar } from '@main/detect/grid';
import { wholeSpan, wrap, wrapAroundZero } from '@main/domain/axis';
import type { Grid } from '@main/domain/detection/run';
import type { Spot } from '@main/domain/detection/verdict';
import type { OpenRecording } from '@main/library/recordings/open';
import { watchOfRecording } from '../tracks/watch';

type Motion = { rangeM: number; velocityMps: number; azimuthDeg?: number | null };

/** Where a recording shows a target, which is elsewhere than it is if its range or speed folds. */
export interface View {
  grid: Grid;
  isScanning: boolean;
  apparent(frame: number, target: Motion): Spot;
  /** `aside`: it may echo, but the radar is not expected to find it. */
  sightOf(frame: number, target: Motion): 'seen' | 'aside' | 'unseen';
}

/** An echo from beyond so many pulse intervals is too faint to matter. */
const MOST_TRIPS = 4;
/** No radar file gives a turning antenna's beam. It is taken to reach this far either side, or so many steps. */
const BEAM_REACH = { leastDeg: 10, steps: 4 };

export function viewOf(recording: OpenRecording): View {
  const [grid, watch] = [gridOfRadar(recording.description.radar), watchOfRecording(recording)];
  const ranges = wholeSpan(grid.range);
  const [nearestM, farthestM] = [Math.min(ranges.low, ranges.high), Math.max(ranges.low, ranges.high)];
  const hasBearings = watch?.radar.scanStepDeg !== undefined;
  const isOneBeam = hasBearings && watch.radar.channels === 1;

  function apparent(frame: number, { rangeM, velocityMps, azimuthDeg = null }: Motion): Spot {
    if (!watch) return { frame, rangeM, velocityMps, azimuthDeg };
    const folds = watch.foldsAt(frame);
    return {
      frame,
      rangeM: rangeM > farthestM ? nearestM + wrap(rangeM - nearestM, folds.rangeM) : rangeM,
      // With one interval, comparisons and maps fold speeds by themselves.
      velocityMps: watch.hasSeveralPrfs ? wrapAroundZero(velocityMps, folds.velocityMps) : velocityMps,
      azimuthDeg: isOneBeam ? null : azimuthDeg,
    };
  }

  /** A scanning beam owes one detection a scan: in the CPI that points most nearly at the target. */
  function sightAcross(frame: number, azimuthDeg: number): ReturnType<View['sightOf']> {
    if (!grid.azimuth) return 'seen';
    if (!hasBearings) {
      const { low, high } = wholeSpan(grid.azimuth);
      return (azimuthDeg - low) * (azimuthDeg - high) > 0 ? 'aside' : 'seen';
    }
    const signedDeg = wrapAroundZero(azimuthDeg - watch.bearingAt(frame), 360);
    const offDeg = Math.abs(signedDeg);
    const reachDeg = isOneBeam ? Math.max(BEAM_REACH.leastDeg, BEAM_REACH.steps * watch.scanStepDeg) : 90;
    if (offDeg > reachDeg) return 'unseen';
    const isNearest = signedDeg > -watch.scanStepDeg / 2 && signedDeg <= watch.scanStepDeg / 2;
    return isOneBeam && watch.scanStepDeg > 0 && !isNearest ? 'aside' : 'seen';
  }

  return {
    grid,
    isScanning: hasBearings,
    apparent,
    sightOf(frame, target) {
      const { rangeM } = apparent(frame, target);
      if (rangeM < nearestM || rangeM > farthestM) return 'unseen';
      const across = typeof target.azimuthDeg === 'number' ? sightAcross(frame, target.azimuthDeg) : 'seen';
      if (across === 'unseen' || !watch || rangeM === target.rangeM || watch.hasSeveralPrfs) return across;
      return target.rangeM < farthestM + MOST_TRIPS * watch.foldsAt(frame).rangeM ? 'aside' : 'unseen';
    },
  };
}
