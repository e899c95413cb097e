import type { Span } from '@main/domain/axis';
import { scoreOf, type Detection } from '@main/domain/run';
import type { Status } from '@main/domain/verdict';
import type { Library } from './library';
import { DETECTION_COLUMNS, parseDetection } from './runs-detections';

const ORDERS = {
  score: { index: 'detectionsByScore', key: 'score' },
  time: { index: 'detectionsByFrame', key: 'frame' },
  range: { index: 'detectionsByRange', key: 'rangeM' },
  speed: { index: 'detectionsBySpeed', key: 'abs(velocityMps)' },
};

export type IndexedOrder = keyof typeof ORDERS;

/** Where a page ended: its last row's sort key and id. */
export type PageKey = [key: number, id: number];
export type Keyed = Detection & { sortKey: number };

export interface PageRequest {
  runId: number;
  statuses: readonly Status[];
  pfa: number;
  spans: Partial<Record<Exclude<IndexedOrder, 'score'>, Span>>;
  /** Only the strongest peak of each moving object. */
  objects: boolean;
  order: IndexedOrder;
  isDescending: boolean;
  after?: PageKey;
  limit: number;
}

/** Sorting this many rows is quicker than searching an ordered index for the few that pass a narrow filter. */
const FEW_ROWS = 5000;

export function compareKeys([keyA, idA]: PageKey, [keyB, idB]: PageKey, isDescending: boolean): number {
  return (keyA - keyB || idA - idB) * (isDescending ? -1 : 1);
}

export function keyOf({ sortKey, id }: Keyed): PageKey {
  return [sortKey, id];
}

/** One page, found by key. Each status has its own run of every index, so their pages are merged. */
export function readPage(library: Library, request: PageRequest): Keyed[] {
  return request.statuses
    .flatMap((status) => readStatusPage(library, request, status))
    .sort((a, b) => compareKeys(keyOf(a), keyOf(b), request.isDescending))
    .slice(0, request.limit);
}

/** One condition on one index. */
interface Filter {
  index: string;
  sql: string;
  values: number[];
}

function filtersOf({ pfa, spans, objects }: PageRequest): Filter[] {
  const passes = { index: ORDERS.score.index, sql: 'score >= ?', values: [scoreOf(pfa)] };
  const within = Object.entries(spans).flatMap(([order, span]) => {
    const { index, key } = ORDERS[order as IndexedOrder];
    return span ? [{ index, sql: `${key} BETWEEN ? AND ?`, values: [span.low, span.high] }] : [];
  });
  return [
    ...(objects ? [{ index: 'detectionsOfObjects', sql: 'object IS NOT NULL', values: [] }] : []),
    passes,
    ...within,
  ];
}

function readStatusPage({ db }: Library, request: PageRequest, status: Status): Keyed[] {
  const { runId, order, isDescending, after, limit } = request;
  const from = (index: string): string => `FROM detections INDEXED BY ${index} WHERE runId = ? AND status = ?`;
  const isNarrow = ({ index, sql, values }: Filter): boolean =>
    !db.prepare(`SELECT 1 ${from(index)} AND ${sql} LIMIT 1 OFFSET ${FEW_ROWS}`).get(runId, status, ...values);

  const { key } = ORDERS[order];
  const filters = filtersOf(request);
  const index = filters.find(isNarrow)?.index ?? ORDERS[order].index;
  const [beyond, direction] = isDescending ? ['<', 'DESC'] : ['>', 'ASC'];
  // It comes first and in this form so that SQLite seeks to it, even on the index of an expression.
  const resume = after && {
    sql: `${key} ${beyond}= ? AND (${key} ${beyond} ? OR id ${beyond} ?)`,
    values: [after[0], ...after],
  };
  const conditions = resume ? [resume, ...filters] : filters;
  return db
    .prepare<unknown[], Omit<Keyed, 'object'> & { object: string | null }>(
      `SELECT ${DETECTION_COLUMNS}, ${key} AS sortKey ${from(index)} AND ${conditions.map(({ sql }) => sql).join(' AND ')}
       ORDER BY ${key} ${direction}, id ${direction} LIMIT ?`,
    )
    .all(runId, status, ...conditions.flatMap(({ values }) => values), limit)
    .map(parseDetection);
}
