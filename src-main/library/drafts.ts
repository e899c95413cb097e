import { dropUnusedCrops } from './crops';
import { transact, type Library } from './library';

// Work too long for one transaction fills a draft: a row whose `draftOwnerPid` is set, which lists leave out and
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
    library.db.prepare(`UPDATE ${table} SET draftOwnerPid = NULL WHERE id = ?`).run(id);
    return result;
  } catch (error) {
    discard(library, table, id);
    throw error;
  }
}

/** Removes the drafts of processes that died, and leaves live work alone. */
export function sweepAbandonedDrafts(library: Library): void {
  const { db } = library;
  const tables = db
    .prepare<[], string>(
      `SELECT tables.name FROM sqlite_schema tables, pragma_table_info(tables.name) columns
       WHERE tables.type = 'table' AND columns.name = 'draftOwnerPid'`,
    )
    .pluck()
    .all();
  for (const table of tables) {
    const drafts = db
      .prepare<[], { id: number; pid: number }>(`SELECT id, draftOwnerPid AS pid FROM ${table} WHERE pid IS NOT NULL`)
      .all();
    for (const { id, pid } of drafts) if (!isAlive(pid)) discard(library, table, id);
  }
}

function discard(library: Library, table: string, id: number): void {
  transact(library, () => {
    library.db.prepare(`DELETE FROM ${table} WHERE id = ?`).run(id);
    dropUnusedCrops(library);
  });
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
