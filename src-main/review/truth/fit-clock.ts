import type { Run } from '@main/domain/detection/run';
import { InputError } from '@main/domain/errors';
import { spreadOver } from '@main/domain/select';
import type { Library } from '@main/library/library';
import { detectionReader } from '@main/library/runs/detections';
import { greatest, max, median, range, sum } from 'd3-array';
import { onlyFrame } from '../frames';
import { gapsInCells } from '../same-place';
import type { Course } from './course';
import type { View } from './view';

const SAMPLED = { frames: 100, peaks: 20 };
const OFFSETS = { fewest: 60, most: 3000, refinements: 3 };
/** The best offset must match so many detections, and so many times as well as the usual one. */
const CONVINCING = { matches: 3, contrast: 1.5 };

export interface ClockSearch {
  courses: Course[];
  view: View;
  timeOf(frame: number): number;
  tolerance: { rangeM: number; velocityMps: number };
  aroundS: number;
  withinS: number;
}

/** What to add to the log's times so that its targets lie on most of a run's detections: a kernel correlation. */
export function fitClock(library: Library, run: Run, search: ClockSearch): number {
  const { view, timeOf, tolerance, aroundS, withinS } = search;
  const read = detectionReader(library);
  const frames = spreadOver(range(run.firstFrame, run.nextFrame), SAMPLED.frames).map((frame) => ({
    frame,
    timeS: timeOf(frame) - aroundS,
    peaks: read(run.id, onlyFrame(frame), run.pfa).slice(0, SAMPLED.peaks),
  }));
  const { cell } = view.grid;
  const grid = {
    ...view.grid,
    cell: { ...cell, rangeM: cell.rangeM + tolerance.rangeM, velocityMps: cell.velocityMps + tolerance.velocityMps },
  };
  const [earliestS, latestS] = [(frames.at(0)?.timeS ?? 0) - withinS, (frames.at(-1)?.timeS ?? 0) + withinS];
  const courses = search.courses.filter(({ firstS, lastS }) => firstS <= latestS && lastS >= earliestS);
  let fastestMps = 0;

  const agreementAt = (offsetS: number): number =>
    sum(frames, ({ frame, timeS, peaks }) =>
      sum(courses, ({ firstS, lastS, at }) => {
        if (timeS - offsetS < firstS || timeS - offsetS > lastS) return 0;
        const sight = at(timeS - offsetS);
        if (view.sightOf(frame, sight) !== 'seen') return 0;
        fastestMps = Math.max(fastestMps, Math.abs(sight.velocityMps));
        const spot = view.apparent(frame, sight);
        const near = peaks.filter(({ rangeM }) => Math.abs(rangeM - spot.rangeM) < 4 * grid.cell.rangeM);
        return max(near, (peak) => Math.exp(-sum(gapsInCells(grid, peak, spot), (gap) => gap ** 2))) ?? 0;
      }),
    );
  const scan = (centreS: number, reachS: number, steps: number): { offsetS: number; agreement: number }[] =>
    range(-steps, steps + 1).map((step) => {
      const offsetS = centreS + (reachS * step) / steps;
      return { offsetS, agreement: agreementAt(offsetS) };
    });

  // A first look tells how fast the targets are, and so how fine the steps must be to skip no cell.
  scan(0, withinS, OFFSETS.fewest / 2);
  const steps = Math.ceil(
    Math.min(OFFSETS.most, Math.max(OFFSETS.fewest, (2 * withinS * fastestMps) / grid.cell.rangeM)) / 2,
  );
  const coarse = scan(0, withinS, steps);
  const bestOf = (tried: typeof coarse): (typeof coarse)[0] =>
    greatest(tried, ({ agreement }) => agreement) ?? tried[0];
  let best = bestOf(coarse);
  const isAtEdge = best === coarse[0] || best === coarse.at(-1);
  for (let round = 0; round < OFFSETS.refinements; round++)
    best = bestOf(scan(best.offsetS, withinS / steps / 5 ** round, 5));
  const usual = median(coarse, ({ agreement }) => agreement) ?? 0;
  if (!isAtEdge && best.agreement >= Math.max(CONVINCING.matches, CONVINCING.contrast * usual))
    return aroundS + best.offsetS;
  throw new InputError(
    `No clock offset within ${withinS} s clearly lays the truth on the detections of run ${run.id}. ` +
      'Check the site and the start, widen the search, or give the offset yourself. Targets that hardly move cannot tell it.',
  );
}
