import type { Span } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import { pfaText, scoreOf, type Detection, type Run } from '@main/domain/run';
import type { Status } from '@main/domain/verdict';
import type { Library } from '@main/library/library';
import { findRun } from '@main/library/runs';
import { detectionReader, findDetections } from '@main/library/runs-detections';
import { compareKeys, keyOf, readPage, type Keyed, type PageKey, type PageRequest } from '@main/library/runs-pages';
import type { Reference } from '@main/library/references';
import { max } from 'd3-array';
import { gridOf } from './grid';
import { onlyFrame } from './judge';
import { gapsInCells, isSamePlace } from './same-place';

export const ORDERS = ['score', 'time', 'range', 'speed', 'disagreement', 'similarity'] as const;

export interface QueueRequest {
  statuses: Status[];
  pfa?: number;
  rangeM?: Span;
  speedMps?: Span;
  frames?: Span;
  objects: boolean;
  order: (typeof ORDERS)[number];
  reverse: boolean;
  /** The run to disagree with, and whether to keep only what it did not find. */
  against?: Reference;
  disputed: boolean;
  /** The detection to resemble. */
  like?: number;
  after?: PageKey;
  limit: number;
}

export interface QueuePage {
  detections: Detection[];
  /** Pass it as `after` for the next page; absent on the last. */
  next?: PageKey;
  /** Set where only so many of the strongest detections were compared. */
  comparedAtMost?: number;
}

/** No index can hold a comparison with whatever the reviewer picks, so comparisons look at the strongest only. */
const MOST_COMPARED = 5000;
/** A difference in SNR that counts as much as one resolution cell. */
const ALIKE_DB = 3;

/** The Pfa to look at a run with: its own unless another is given, and none looser than it kept. */
export function viewedPfa(run: Run, pfa = run.pfa): number {
  if (pfa <= run.keptPfa * (1 + 1e-9)) return pfa;
  throw new InputError(`Run ${run.id} kept peaks down to a Pfa of ${pfaText(run.keptPfa)}. Detect again to go looser.`);
}

export function queuePage(library: Library, run: Run, request: QueueRequest): QueuePage {
  const { statuses, objects, order, after, limit } = request;
  const spans = { range: request.rangeM, speed: request.speedMps, time: request.frames };
  const filter = { runId: run.id, statuses, pfa: viewedPfa(run, request.pfa), spans, objects };
  const isDescending = (order === 'score' || order === 'disagreement') !== request.reverse;
  const pageOf = (rows: Keyed[]): QueuePage => ({
    detections: rows.slice(0, limit),
    next: rows.length > limit ? keyOf(rows[limit - 1]) : undefined,
  });
  if (order !== 'disagreement' && order !== 'similarity' && !request.disputed) {
    return pageOf(readPage(library, { ...filter, order, isDescending, after, limit: limit + 1 }));
  }
  const pool = readPage(library, { ...filter, order: 'score', isDescending: true, limit: MOST_COMPARED });
  const ranked = compare(library, run, pool, request, filter)
    .filter((row) => !after || compareKeys(keyOf(row), after, isDescending) > 0)
    .sort((a, b) => compareKeys(keyOf(a), keyOf(b), isDescending));
  return { ...pageOf(ranked), comparedAtMost: pool.length === MOST_COMPARED ? MOST_COMPARED : undefined };
}

function compare(
  library: Library,
  run: Run,
  pool: Keyed[],
  { order, against, disputed, like }: QueueRequest,
  { pfa }: Pick<PageRequest, 'pfa'>,
): Keyed[] {
  const rivalScore = disputed || order === 'disagreement' ? rivalScorer(library, run, against) : () => NaN;
  const keys = {
    score: ({ score }: Detection) => score,
    time: ({ frame }: Detection) => frame,
    range: ({ rangeM }: Detection) => rangeM,
    speed: ({ velocityMps }: Detection) => Math.abs(velocityMps),
    disagreement: (own: Detection) => own.score - rivalScore(own),
    similarity: order === 'similarity' ? unlikeness(library, run, like) : () => NaN,
  };
  return pool
    .filter((own) => !disputed || rivalScore(own) < scoreOf(pfa))
    .map((own) => ({ ...own, sortKey: keys[order](own) }))
    .filter(({ sortKey }) => !Number.isNaN(sortKey));
}

/** The other run's score at a detection's place: 0 where it kept nothing, NaN in frames that it did not look at. */
function rivalScorer(library: Library, run: Run, against?: Reference): (own: Detection) => number {
  if (against === undefined) throw new InputError('Disagreement needs another run. Name it with --against.');
  const rival = findRun(library, against);
  if (rival.recordingId !== run.recordingId) throw new InputError(`Run ${rival.id} is of another recording.`);
  const grid = gridOf(library, run.recordingId);
  const read = detectionReader(library);
  const byFrame = new Map<number, Detection[]>();
  return (own) => {
    if (own.frame < rival.firstFrame || own.frame >= rival.nextFrame) return NaN;
    const others = byFrame.get(own.frame) ?? read(rival.id, onlyFrame(own.frame));
    byFrame.set(own.frame, others);
    return max(others, (other) => (isSamePlace(grid, own, other) ? other.score : 0)) ?? 0;
  };
}

/** Distance in place and strength, whatever the frame: what one source of clutter or interference keeps producing. */
function unlikeness(library: Library, run: Run, like?: number): (own: Detection) => number {
  if (like === undefined) throw new InputError('Similarity needs a detection to resemble. Name it with --like.');
  const [example] = findDetections(library, [like]);
  const grid = gridOf(library, run.recordingId);
  return (own) => Math.hypot(...gapsInCells(grid, own, example), (own.snrDb - example.snrDb) / ALIKE_DB);
}
