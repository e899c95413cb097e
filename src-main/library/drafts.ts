import { dropUnusedCrops } from './crops';
import { transact, type Library } from './library';
import { isAtWork } from './owners';

// Work too long for one transaction fills a draft: a row whose `draftOwnerId` is set, which lists leave out and
// from which the work's other rows hang by ON DELETE CASCADE.

/** Publishes the draft when `fill` succeeds, and removes every trace of it when `fill` throws. */
export async function completeDraft<Result>(
  library: Library,
  table: string,
  id: number,
  fill: () => Promise<Result>,
): Promise<Result> {
  try {
    const result = await fill();
    library.db.prepare(`UPDATE ${table} SET draftOwnerId = NULL WHERE id = ?`).run(id);
    return result;
  } catch (error) {
    discard(library, table, 'id', id);
    throw error;
  }
}

/** Removes the drafts of processes that died, and leaves live work alone. */
export function sweepAbandonedDrafts(library: Library): void {
  const { db } = library;
  const tables = db
    .prepare<[], string>(
      `SELECT tables.name FROM sqlite_schema tables, pragma_table_info(tables.name) columns
       WHERE tables.type = 'table' AND columns.name = 'draftOwnerId'`,
    )
    .pluck()
    .all();
  for (const table of tables) {
    const owners = db.prepare<[], number>(`SELECT DISTINCT draftOwnerId FROM ${table} WHERE draftOwnerId IS NOT NULL`);
    // By owner and not by id: one that has published and left since the look has no drafts any more.
    for (const ownerId of owners.pluck().all())
      if (!isAtWork(library, ownerId)) discard(library, table, 'draftOwnerId', ownerId);
  }
}

function discard(library: Library, table: string, column: 'id' | 'draftOwnerId', value: number): void {
  transact(library, () => {
    library.db.prepare(`DELETE FROM ${table} WHERE ${column} = ?`).run(value);
    dropUnusedCrops(library);
  });
}
