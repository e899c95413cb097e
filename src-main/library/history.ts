import { InputError } from '@main/domain/errors';
import Database from 'better-sqlite3';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { logEdits } from './campaign/edits';
import { dropUnusedCrops } from './crops';
import { transact, type Library } from './library';
import { prepareToWatch, rowRestorer, watchChanges, type RowState } from './row-changes';

/** One thing that the user did, and where. */
export interface Step {
  /** As it reads after "Undo": 'relabel 12 crops'. */
  title: string;
  recordingId?: number;
  frame?: number;
}

/** Runs one transaction. */
export type Commit = <Result>(write: () => Result) => Result;

const KEPT_STEPS = 200;
/** Old steps go in batches, since finding the crops that they alone kept takes a pass over all crops. */
const SPARE_STEPS = 50;
const ROWS_PER_PART = 500;

/** A transaction that the user can undo: whatever it does to the tables listed in `row-changes.ts` is one step. */
export function undoable<Result>(library: Library, step: Step, write: () => Result): Result {
  return undoableInParts(library, step)(write);
}

/**
 * For work too long for one transaction. Its parts are one step, also around other edits, unless those touch the same rows.
 * With `stepId`, they go on from that step.
 */
export function undoableInParts(library: Library, step: Step, stepId?: number): Commit {
  prepareToWatch(library.db);
  return (write) =>
    transact(library, () => {
      const [result, before] = watchChanges(library.db, write);
      if (before.length === 0) return result;
      if (stepId === undefined || !canGoOn(library, stepId, before)) stepId = addStep(library, step);
      remember(library, stepId, before);
      logEdits(library, before);
      trimHistory(library);
      return result;
    });
}

/** Steps that share no row can be undone in either order. */
function canGoOn({ db }: Library, stepId: number, states: RowState[]): boolean {
  if (!db.prepare('SELECT 1 FROM historySteps WHERE id = ? AND NOT isUndone').get(stepId)) return false;
  const later = db.prepare('SELECT id FROM historySteps WHERE id > ?').pluck().all(stepId);
  const touched = db.prepare('SELECT 1 FROM historyRows WHERE stepId = ? AND tableName = ? AND rowKey = ?');
  return !later.some((id) => states.some(({ table, key }) => touched.get(id, table, JSON.stringify(key))));
}

/** The newest step, if it made this label and nothing waits to be redone. */
export function stepThatAdded(library: Library, labelId: number): number | undefined {
  if (nextStep(library, 'redo')) return undefined;
  return library.db
    .prepare<[number | undefined, string], number>(
      "SELECT stepId FROM historyRows WHERE stepId = ? AND tableName = 'labels' AND rowKey = ? AND otherSide IS NULL",
    )
    .pluck()
    .get(nextStep(library, 'undo')?.id, JSON.stringify({ id: labelId }));
}

export type Direction = 'undo' | 'redo';

/** The step that undo, or redo, would take. */
export function nextStep({ db }: Library, direction: Direction): (Step & { id: number }) | undefined {
  const which = direction === 'undo' ? 'NOT isUndone ORDER BY id DESC' : 'isUndone ORDER BY id';
  const row = db
    .prepare<[], Required<Step> & { id: number }>(
      `SELECT id, title, recordingId, frame FROM historySteps
       WHERE EXISTS (SELECT 1 FROM historyRows WHERE stepId = id) AND ${which} LIMIT 1`,
    )
    .get();
  return row && { ...row, recordingId: row.recordingId ?? undefined, frame: row.frame ?? undefined };
}

/**
 * Call it before `takeStep`, which is one transaction. A bulk verdict can cover a million rows, but nothing depends on
 * them, so all but the last of them go ahead in short ones. If that is cut short, the same move finishes it.
 */
export async function takeVerdictsAhead(library: Library, direction: Direction): Promise<void> {
  prepareToWatch(library.db);
  const stepId = nextStep(library, direction)?.id;
  const endOfPart = library.db
    .prepare<unknown[], string>(
      `SELECT rowKey FROM historyRows WHERE stepId = ? AND tableName = 'verdicts' AND rowKey > ?
       ORDER BY rowKey LIMIT 1 OFFSET ${ROWS_PER_PART}`,
    )
    .pluck();
  for (let after = '', last; stepId !== undefined && (last = endOfPart.get(stepId, after)); after = last) {
    const part = { after, last };
    transact(library, () => swap(library, stepId, direction, part));
    await nextTurn();
  }
}

/** Undo and redo are the same move: swap each row that the step touched with its other side. */
export function takeStep(library: Library, direction: Direction): Step {
  const { db } = library;
  prepareToWatch(db);
  const next = nextStep(library, direction);
  if (!next) throw new InputError(`There is nothing to ${direction}.`);
  const { id, ...step } = next;
  try {
    transact(library, () => {
      db.pragma('defer_foreign_keys = ON');
      swap(library, id, direction);
      db.prepare('UPDATE historySteps SET isUndone = ? WHERE id = ?').run(Number(direction === 'undo'), id);
    });
  } catch (error) {
    if (!(error instanceof Database.SqliteError && error.code.startsWith('SQLITE_CONSTRAINT'))) throw error;
    db.prepare('DELETE FROM historySteps WHERE id = ?').run(id);
    throw new InputError(`Could not ${direction} "${step.title}": later work depends on it. It stays as it is.`);
  }
  return step;
}

/** The verdicts whose keys lie between these. */
type Part = { after: string; last: string };

function swap(library: Library, stepId: number, direction: Direction, part?: Part): void {
  const states = forget(library, stepId, direction === 'redo', part);
  const [, before] = watchChanges(library.db, () => states.forEach(rowRestorer(library.db)));
  logEdits(library, before);
  // A row that is absent on both sides sets off no trigger.
  remember(library, stepId, [...before, ...states], direction === 'undo');
}

function addStep({ db }: Library, { title, recordingId, frame }: Step): number {
  db.exec('DELETE FROM historySteps WHERE isUndone');
  const insert = db.prepare('INSERT INTO historySteps (title, recordingId, frame) VALUES (?, ?, ?)');
  return Number(insert.run(title, recordingId, frame).lastInsertRowid);
}

function trimHistory(library: Library): void {
  const { db } = library;
  if (Number(db.prepare('SELECT count(*) FROM historySteps').pluck().get()) < KEPT_STEPS + SPARE_STEPS) return;
  db.exec(`DELETE FROM historySteps WHERE id IN (SELECT id FROM historySteps ORDER BY id LIMIT ${SPARE_STEPS})`);
  dropUnusedCrops(library);
}

/** Of several states of one row, the first is kept. */
function remember({ db }: Library, stepId: number, states: RowState[], isUndone = false): void {
  const insert = db.prepare('INSERT OR IGNORE INTO historyRows VALUES (?, ?, ?, ?, ?, ?, ?)');
  for (const { table, key, row } of states) {
    insert.run(
      stepId,
      table,
      JSON.stringify(key),
      JSON.stringify(row),
      row?.recordingId,
      row?.cropId,
      Number(isUndone),
    );
  }
}

function forget({ db }: Library, stepId: number, isUndone: boolean, part?: Part): RowState[] {
  const within = part ? "AND tableName = 'verdicts' AND rowKey > :after AND rowKey <= :last" : '';
  return db
    .prepare<[object], { tableName: string; rowKey: string; otherSide: string | null }>(
      `DELETE FROM historyRows WHERE stepId = :stepId AND isUndone = :isUndone ${within}
       RETURNING tableName, rowKey, otherSide`,
    )
    .all({ stepId, isUndone: Number(isUndone), ...part })
    .map(({ tableName, rowKey, otherSide }) => ({
      table: tableName,
      key: JSON.parse(rowKey),
      row: otherSide === null ? undefined : JSON.parse(otherSide),
    }));
}
