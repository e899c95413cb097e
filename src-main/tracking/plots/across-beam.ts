import { wrap, wrapAroundZero } from '@main/domain/axis';
import { fromDb } from '@main/domain/plane';
import { greatest, sum } from 'd3-array';
import type { Plot, TrackFormer } from './pieces';
import { cellsBetween, type Watch } from './watch';

const SAME_TARGET_CELLS = 1.5;
/** One CPI of a dwell may fade. */
const LONGEST_STEP_FRAMES = 2;
/** A dip this deep between two tops parts two targets. */
const DIP_DB = 6;
export const WIDEST_BEAM_DEG = 45;
/** Out and back, even an unweighted antenna's sidelobes lie 26 dB down. */
const SIDELOBE_DB = 20;

/** Hands a scanning radar's detections on as one plot for each pass of the beam, in the frame of its centre. */
export function mergingAcrossBeam(watch: Watch, former: TrackFormer<Plot>): TrackFormer<Plot> {
  const longestFrames = WIDEST_BEAM_DEG / watch.scanStepDeg;
  const isSidelobe = sidelobeTest(watch);
  const waiting = new Map<number, Plot[]>();
  let dwells: Plot[][] = [];

  function continues(dwell: Plot[], plot: Plot): boolean {
    const last = dwell[dwell.length - 1];
    // The level of a faint plot is mostly noise.
    const detected = dwell.filter(({ ids }) => ids.length > 0);
    const topDb = (detected.at(-1)?.snrDb ?? Infinity) + DIP_DB;
    const hasDipped = plot.snrDb > topDb && detected.some(({ snrDb }) => snrDb > topDb);
    return last.frame < plot.frame && !hasDipped && cellsBetween(watch, plot, last) <= SAME_TARGET_CELLS;
  }

  function release(isOver: (dwell: Plot[]) => boolean): ReturnType<TrackFormer<Plot>['finish']> {
    const { over = [], open = [] } = Object.groupBy(dwells, (dwell) => (isOver(dwell) ? 'over' : 'open'));
    dwells = open;
    for (const plot of over.map((dwell) => centreOf(watch, dwell))) waiting.get(plot.frame)?.push(plot);
    const pieces = [];
    for (const [frame, plots] of waiting) {
      if (frame >= (open[0]?.[0].frame ?? Infinity)) break;
      pieces.push(
        ...former.step(
          frame,
          plots.filter((plot) => !isSidelobe(plot)),
        ),
      );
      waiting.delete(frame);
    }
    return pieces;
  }

  return {
    step(frame, plots) {
      waiting.set(frame, []);
      for (const plot of plots) {
        const dwell = dwells.find((open) => continues(open, plot));
        if (dwell) dwell.push(plot);
        else dwells.push([plot]);
      }
      return release(
        (dwell) =>
          frame - dwell[dwell.length - 1].frame >= LONGEST_STEP_FRAMES || frame - topOf(dwell).frame >= longestFrames,
      );
    },
    finish: () => [...release(() => true), ...former.finish()],
  };
}

type Echo = Omit<Plot, 'ids'>;

/** Takes echoes in turn. Within a turn of the antenna, a strong echo comes back at other bearings with its range and speed. */
export function sidelobeTest({ grid: { cell }, scanStepDeg, timeAt, foldsAt }: Watch): (plot: Echo) => boolean {
  let strong: Echo[] = [];
  return (plot) => {
    strong = strong.filter(({ frame }) => (plot.frame - frame) * scanStepDeg < 360);
    const spanMps = foldsAt(plot.frame).velocityMps;
    const isEchoOf = ({ frame, rangeM, velocityMps, snrDb }: Echo): boolean => {
      const movedM = velocityMps * (timeAt(plot.frame) - timeAt(frame));
      return (
        snrDb > plot.snrDb + SIDELOBE_DB &&
        Math.abs(rangeM + movedM - plot.rangeM) <= SAME_TARGET_CELLS * cell.rangeM &&
        Math.abs(wrapAroundZero(velocityMps - plot.velocityMps, spanMps)) <= SAME_TARGET_CELLS * cell.velocityMps
      );
    };
    if (plot.snrDb > SIDELOBE_DB) strong.push(plot);
    return strong.some(isEchoOf);
  };
}

const topOf = (dwell: Plot[]): Plot => greatest(dwell, ({ snrDb }) => snrDb) ?? dwell[0];

/** By power. */
function centreOf({ foldsAt, scanStepDeg }: Watch, dwell: Plot[]): Plot {
  const top = topOf(dwell);
  const total = sum(dwell, ({ snrDb }) => fromDb(snrDb));
  const meanOf = (offsetOf: (plot: Plot) => number): number =>
    sum(dwell, (plot) => offsetOf(plot) * fromDb(plot.snrDb)) / total;
  const [topDeg, spanMps] = [top.azimuthDeg ?? 0, foldsAt(top.frame).velocityMps];
  return {
    ...top,
    rangeM: meanOf(({ rangeM }) => rangeM),
    velocityMps: top.velocityMps + meanOf(({ velocityMps }) => wrapAroundZero(velocityMps - top.velocityMps, spanMps)),
    azimuthDeg: wrap(topDeg + meanOf(({ azimuthDeg }) => wrapAroundZero((azimuthDeg ?? 0) - topDeg, 360)), 360),
    isMarginal: dwell.every(({ isMarginal }) => isMarginal),
    widthDeg: scanStepDeg * dwell.filter(({ snrDb }) => snrDb > top.snrDb - SIDELOBE_DB).length,
    ids: dwell.flatMap(({ ids }) => ids),
  };
}
