import { KINDS_OF_WORK } from '@main/domain/campaign/work';
import { sharedClasses } from '../labels/classes';
import type { Library } from '../library';
import type { RowState } from '../row-changes';
import { userName } from './people';

/**
 * Notes who made one transaction's changes. A row whose lineage changed with it was merged, or is having its merge
 * undone, and that is nobody's edit.
 */
export function logEdits(library: Library, before: RowState[]): void {
  const done = new Set(
    before.flatMap(({ table, key }) => (table === 'lineages' ? `${key.tableName} ${key.rowKey}` : [])),
  );
  const insert = library.db.prepare('INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?)');
  const [author, madeAt] = [userName(library), new Date().toISOString()];
  // A class that is no longer in use may get another key, and the past must not change with it.
  const classKeys = new Map(sharedClasses(library).map(({ id, key }) => [id, key]));
  for (const { table, key, row, recordingId } of before) {
    const rowKey = JSON.stringify(key);
    if (!(table in KINDS_OF_WORK) || done.has(`${table} ${rowKey}`)) continue;
    done.add(`${table} ${rowKey}`);
    const prior = row && { ...row, classKey: classKeys.get(row.classId as number) };
    insert.run(recordingId, table, rowKey, JSON.stringify(prior), author, madeAt);
  }
}
