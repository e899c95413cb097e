import { sum, zip } from 'd3-array';
import { toDb } from '@main/domain/plane';
import type { CellFocus, Focus } from './focus';

/** What an uncalibrated array leaves unexplained. Readings that both come within this are equally good. */
const MISMATCH = 0.05;
/** What a radar's phase noise leaves of a steady echo outside its Doppler line. */
const JITTER = 5e-4;
/** Of a cell's energy, for it to count as one echo. */
const POINT_SHARE = 0.7;
/** Summed over the cells and divided by the root of their number, as chance differences would be. */
const CLEAR_DB = 4;
const POSSIBLE_DB = 2;
/** The most that a cell of several echoes counts for, so that one alone decides nothing. */
const CROWDED_DB = 3;
/** A board's own errors are the same in every cell, so many cells cannot make a smaller lead than this clear. */
const LEAST_MEAN_DB = 1;
/** Between readings that share no range cells: the ratio of the power that they focus. */
const CLEAR_POWER_DB = 6;

export const FEWEST_LOOPS = 4;
/** The transmitters' own phases can explain any fewer. */
const FEWEST_CALIBRATING_CELLS = 3;
/** Of a lone echo, where nothing is wrong. */
const SHARP_SHARE = 0.9;

export type Lead = 'clear' | 'possible' | 'none';

/** The level of what a point echo leaves unexplained, which is a log-likelihood but for its sign and scale. */
function blurDb(share: number, floor = MISMATCH): number {
  return toDb(Math.max(0, 1 - share) + floor);
}

const shareOf = ({ dopplerShare, beamShare }: CellFocus): number => dopplerShare * beamShare;

const eitherIsPoint = (...cells: CellFocus[]): boolean => cells.some((cell) => shareOf(cell) > POINT_SHARE);

/** Of readings with as many channels. Nothing where the cell cannot tell them apart. */
function alikeLeadDb(own: CellFocus, other: CellFocus): number | undefined {
  const leadDb = (key: 'dopplerShare' | 'beamShare'): number => blurDb(other[key]) - blurDb(own[key]);
  return eitherIsPoint(own, other) ? leadDb('dopplerShare') + leadDb('beamShare') : undefined;
}

/**
 * Of the reading with more channels. `brief` spans the same time as `fewer`, since a walker's line is the sharper the
 * shorter it is watched. `long` has as many loops, and so tells a split line from a second echo nearby.
 */
function countLeadDb(brief: CellFocus, long: CellFocus, fewer: CellFocus): number | undefined {
  const wholeDb = eitherIsPoint(brief, fewer) ? blurDb(shareOf(fewer)) - blurDb(shareOf(brief)) : undefined;
  // Fewer channels always fit a beam better, which can hide that they split the Doppler line. Calibration has no part in
  // that line, and many loops measure it, so it is judged finely and counts twice.
  const lineDb = (more: CellFocus): number => blurDb(fewer.dopplerShare, JITTER) - blurDb(more.dopplerShare, JITTER);
  if (lineDb(long) > POSSIBLE_DB && eitherIsPoint(long)) return Math.max(wholeDb ?? 0, 2 * lineDb(long));
  // However many echoes share the cell, only a wrong count splits their line, though in one cell chance could too.
  if (lineDb(long) > CLEAR_DB) return CROWDED_DB;
  return lineDb(brief) < -CLEAR_DB ? Math.min(-CROWDED_DB, wholeDb ?? 0) : wholeDb;
}

/** How much sharper the first reading makes each cell that tells. */
export function leadsDb(first: Focus, second: Focus): number[] {
  if (first.cells.length !== second.cells.length) return [];
  if (first.channels < second.channels) return leadsDb(second, first).map((leadDb) => -leadDb);
  if (first.channels === second.channels)
    return zip(first.cells, second.cells).flatMap(([own, other]) => alikeLeadDb(own, other) ?? []);
  const brief = first.within(Math.max(FEWEST_LOOPS, Math.round((second.loops * second.channels) / first.channels)));
  return zip(brief.cells, first.cells, second.cells).flatMap(
    ([own, long, other]) => countLeadDb(own, long, other) ?? [],
  );
}

export function leadOf(first: Focus, second: Focus): Lead {
  const leads = leadsDb(first, second);
  const pooledDb = sum(leads) / Math.sqrt(leads.length);
  if (pooledDb > CLEAR_DB && sum(leads) > LEAST_MEAN_DB * leads.length) return 'clear';
  return pooledDb > POSSIBLE_DB ? 'possible' : 'none';
}

/** The share of all power that lies in point echoes beyond zero range. */
export function focusedShare({ cells }: Focus): number {
  return sum(cells, (cell) => cell.powerShare * shareOf(cell));
}

/** For readings that take different axes for the samples. Along the wrong one, all that stands still lies at zero range. */
export function focusesMore(first: Focus, second: Focus): boolean {
  return first.cells.length > 0 && toDb(focusedShare(first)) - toDb(focusedShare(second)) > CLEAR_POWER_DB;
}

export function bestOf(focuses: Focus[]): Focus {
  return focuses.reduce((best, next) => (sum(leadsDb(next, best)) > 0 ? next : best));
}

export function isSharp({ cells }: Focus): boolean {
  return cells.length > 0 && cells.every((cell) => shareOf(cell) > SHARP_SHARE);
}

/**
 * Of the rivals that clearly beat the believed reading, the best and any about as good. None where that reading stands,
 * or lacks only its calibration.
 */
export function challengersOf<Reading extends { focus: Focus }>(believed: Focus, rivals: () => Reading[]): Reading[] {
  const leading = believed.cells.length > 0 ? rivals().filter(({ focus }) => leadOf(focus, believed) === 'clear') : [];
  if (leading.length === 0) return [];
  const calibrated = believed.recalibrated();
  const better = leading.filter(
    ({ focus }) =>
      focus.channels !== believed.channels ||
      leadsDb(focus, believed).length < FEWEST_CALIBRATING_CELLS ||
      leadOf(focus.recalibrated(), calibrated) !== 'none',
  );
  if (better.length === 0) return [];
  const best = bestOf(better.map(({ focus }) => focus));
  return better.filter(({ focus }) => leadOf(best, focus) === 'none');
}

/** The rivals that lead by too little to be taken, but in a way that no calibration of the believed reading makes up. */
export function doubtersOf<Reading extends { focus: Focus }>(believed: Focus, rivals: Reading[]): Reading[] {
  const leading = rivals.filter(({ focus }) => leadOf(focus, believed) !== 'none');
  const calibrated = leading.length > 0 ? believed.recalibrated() : believed;
  return leading.filter(({ focus }) => isSharp(focus) && leadOf(focus, calibrated) !== 'none');
}

/** Standing still is common. Moving at just the speed that a wrong count of transmitters would mimic is not. */
export function standsStiller(rival: Focus, believed: Focus): boolean {
  return (
    isSharp(rival) && rival.cells.every(({ isStill }) => isStill) && believed.cells.some(({ isStill }) => !isStill)
  );
}
