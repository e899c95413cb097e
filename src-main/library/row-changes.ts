import type Database from 'better-sqlite3';

/** The tables whose changes can be undone. Each needs a primary key, and no blobs. */
const UNDOABLE_TABLES = [
  'assignments',
  'autoLabelled',
  'calibrations',
  'checkedCrops',
  'classes',
  'comments',
  'completeFrames',
  'conflicts',
  'dismissedFindings',
  'importedCrops',
  'labels',
  'lineages',
  'radarSpeeds',
  'tags',
  'verdicts',
  'exclusionZones',
  'targetFreeStretches',
];

export type Row = Record<string, number | string | null>;

/** What a row holds, or that it is absent. */
export interface RowState {
  table: string;
  /** Its primary key. */
  key: Row;
  row: Row | undefined;
  /** Known even where the row is absent, of a change that was watched. */
  recordingId?: Row[string];
}

const listeners = new WeakMap<Database.Database, { changes?: RowState[] }>();

/** Runs `write`, and gives the state that each row of an undoable table had before each change to it. */
export function watchChanges<Result>(db: Database.Database, write: () => Result): [Result, RowState[]] {
  const listener = listeners.get(db);
  if (!listener || listener.changes) throw new Error('Changes are watched after prepareToWatch, and never nested.');
  listener.changes = [];
  try {
    return [write(), listener.changes];
  } finally {
    listener.changes = undefined;
  }
}

/** Installs this connection's triggers. Call it outside transactions: a rollback would remove them. */
export function prepareToWatch(db: Database.Database): void {
  if (listeners.has(db)) return;
  const listener: { changes?: RowState[] } = {};
  listeners.set(db, listener);
  for (const table of UNDOABLE_TABLES) {
    const columns = db.pragma(`table_info(${table})`) as { name: string; pk: number }[];
    // Values pass through JavaScript because SQLite's own JSON rounds them.
    db.function(`${table}Changed`, { varargs: true }, (didExist, ...values) => {
      const row = Object.fromEntries(columns.map(({ name }, index) => [name, values[index]])) as Row;
      const key = Object.fromEntries(columns.filter(({ pk }) => pk > 0).map(({ name }) => [name, row[name]]));
      return listener.changes?.push({ table, key, row: didExist ? row : undefined, recordingId: row.recordingId });
    });
    const tell = (side: 'OLD' | 'NEW'): string =>
      `SELECT ${table}Changed(${Number(side === 'OLD')}, ${columns.map(({ name }) => `${side}.${name}`).join()});`;
    const bodies = { INSERT: tell('NEW'), UPDATE: tell('OLD') + tell('NEW'), DELETE: tell('OLD') };
    for (const [event, body] of Object.entries(bodies)) {
      db.exec(`CREATE TEMP TRIGGER ${table}${event} AFTER ${event} ON ${table} BEGIN ${body} END`);
    }
  }
}

/** Returns a function that puts a row into a state. Rows are updated in place, so nothing cascades. */
export function rowRestorer(db: Database.Database): (state: RowState) => void {
  const statements = new Map<string, Database.Statement>();
  return ({ table, key, row }) => {
    const names = Object.keys(row ?? key);
    const assignments = names.map((name) => `${name} = :${name}`);
    const sql = row
      ? `INSERT INTO ${table} (${names.join()}) VALUES (:${names.join(', :')})
         ON CONFLICT (${Object.keys(key).join()}) DO UPDATE SET ${assignments.join()}`
      : `DELETE FROM ${table} WHERE ${assignments.join(' AND ')}`;
    const statement = statements.get(sql) ?? db.prepare(sql);
    statements.set(sql, statement);
    statement.run(row ?? key);
  };
}
