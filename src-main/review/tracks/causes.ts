import { turnOf, wrapAroundZero } from '@main/domain/axis';
import { hasDoppler, type Detection, type Grid, type Run } from '@main/domain/detection/run';
import type { Reason } from '@main/domain/detection/verdict';
import { isBeyondNoise } from '@main/domain/detection/track';
import { SPEED_OF_LIGHT_MPS, type Radar } from '@main/domain/radar';
import { median } from 'd3-array';

export interface Suspicion {
  cause: Reason;
  /** From 0 to 1. It orders the review, and is no probability. */
  certainty: number;
}

/** The highest sidelobe of an unweighted filter lies 13 dB down, and noise may lift it. */
const SIDELOBE = { leastUnderDb: 10, surelyUnderDb: 25, fmcwReachCells: 12 };
const BOUNCE = { leastUnderDb: 3, cells: 0.75, certainty: 0.5 };
const STILL = { cells: 1, certainty: 0.8 };
/** A count is taken for more than chance at this many standard deviations over the usual. */
const EXCESS = { deviations: 4, fewest: 4 };
const FEWEST_SPUR_FRAMES = 5;
const LONE_BURST_CERTAINTY = 0.3;

/** Where a run's untracked detections pile up. Its size is that of the map, however long the run. */
export class Tally {
  readonly bySpeed = new Map<number, number>();
  readonly byCell = new Map<string, number>();
  total = 0;
  private readonly grid: Grid;

  constructor(grid: Grid) {
    this.grid = grid;
  }

  speedOf({ velocityMps }: Detection): number {
    return Math.round(wrapAroundZero(velocityMps, turnOf(this.grid.velocity)) / this.grid.cell.velocityMps);
  }

  cellOf(found: Detection): string {
    return `${Math.round(found.rangeM / this.grid.cell.rangeM)} ${this.speedOf(found)}`;
  }

  add(found: Detection): void {
    this.bySpeed.set(this.speedOf(found), (this.bySpeed.get(this.speedOf(found)) ?? 0) + 1);
    this.byCell.set(this.cellOf(found), (this.byCell.get(this.cellOf(found)) ?? 0) + 1);
    this.total++;
  }
}

/** The share of a count that lies over the usual, if that is more than chance. */
function excessOf(count: number, usual: number): number | undefined {
  const isExcess = count >= EXCESS.fewest && count > usual + EXCESS.deviations * Math.sqrt(usual) + 1;
  return isExcess ? 1 - usual / count : undefined;
}

export interface Suspector {
  /** What the other detections of its frame, or standing still, say against a detection. It suits tracked ones too. */
  inFrame(found: Detection, frame: Detection[]): Suspicion | undefined;
  /** Of an untracked one. `strays` counts those of its frame. */
  overall(found: Detection, frame: Detection[], strays: number): Suspicion;
}

export function suspectorOf(radar: Radar, grid: Grid, run: Run, tally: Tally): Suspector {
  const { cell, range, velocity } = grid;
  const speedCells = Math.max(1, Math.round(turnOf(velocity) / cell.velocityMps));
  const speedCounts = [...tally.bySpeed.values(), ...new Array(Math.max(0, speedCells - tally.bySpeed.size)).fill(0)];
  const usualAtSpeed = Math.max(1, median(speedCounts) ?? 0);
  const reachM =
    radar.kind === 'pulsed'
      ? Math.max((SPEED_OF_LIGHT_MPS * radar.pulseWidthS) / 2, SIDELOBE.fmcwReachCells * cell.rangeM)
      : SIDELOBE.fmcwReachCells * cell.rangeM;
  const isAtSpeed = (found: Detection, speedMps: number, cells = 1): boolean =>
    Math.abs(wrapAroundZero(found.velocityMps - speedMps, turnOf(velocity))) <= cells * cell.velocityMps;

  function inFrame(found: Detection, frame: Detection[]): Suspicion | undefined {
    let [sidelobeDb, isBounce] = [0, false];
    for (const source of frame) {
      const [underDb, apartM] = [source.snrDb - found.snrDb, Math.abs(source.rangeM - found.rangeM)];
      if (underDb < BOUNCE.leastUnderDb) continue;
      if (apartM <= cell.rangeM || (apartM <= reachM && isAtSpeed(found, source.velocityMps)))
        sidelobeDb = Math.max(sidelobeDb, underDb);
      // There and back twice: double the range, and double the speed.
      isBounce ||=
        Math.abs(found.rangeM - 2 * source.rangeM) <= BOUNCE.cells * cell.rangeM &&
        isAtSpeed(found, 2 * source.velocityMps, BOUNCE.cells);
    }
    if (found.isStationary) return { cause: 'clutter', certainty: STILL.certainty };
    if (sidelobeDb >= SIDELOBE.leastUnderDb)
      return { cause: 'sidelobe', certainty: Math.min(1, sidelobeDb / SIDELOBE.surelyUnderDb) };
    if (isBounce) return { cause: 'multipath', certainty: BOUNCE.certainty };
    const isStill = radar.kind === 'pulsed' && hasDoppler(grid) && isAtSpeed(found, 0, STILL.cells / 2);
    return isStill && speedCells > 4 * STILL.cells && excessOf(tally.bySpeed.get(0) ?? 0, usualAtSpeed)
      ? { cause: 'clutter', certainty: STILL.certainty }
      : undefined;
  }

  function overall(found: Detection, frame: Detection[], strays: number): Suspicion {
    const own = inFrame(found, frame);
    if (own) return own;
    const [atSpeed, inCell] = [
      tally.bySpeed.get(tally.speedOf(found)) ?? 0,
      tally.byCell.get(tally.cellOf(found)) ?? 0,
    ];
    // It has a speed, and yet comes back to the same range.
    const asSpur = tally.speedOf(found) !== 0 && inCell >= FEWEST_SPUR_FRAMES && inCell > atSpeed / 4;
    const spur = asSpur ? excessOf(inCell, (atSpeed * cell.rangeM) / turnOf(range)) : undefined;
    if (spur) return { cause: 'spur', certainty: spur };
    const clutter = excessOf(atSpeed, usualAtSpeed);
    if (clutter) return { cause: 'clutter', certainty: clutter };
    const burst = excessOf(strays, tally.total / (run.nextFrame - run.firstFrame));
    if (burst) return { cause: 'interference', certainty: burst };
    return isBeyondNoise(run, found)
      ? { cause: 'interference', certainty: LONE_BURST_CERTAINTY }
      : { cause: 'noise', certainty: 1 - Math.exp(-run.cellsTested * 10 ** -found.score) };
  }
  return { inFrame, overall };
}
