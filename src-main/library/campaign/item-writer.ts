import { columnSchemasOf, headOf, isSameState, KINDS_OF_WORK, lastStateOf } from '@main/domain/campaign/work';
import type { Kind, State, Version } from '@main/domain/campaign/work';
import { InputError } from '@main/domain/errors';
import { classIdFor, type SharedClass } from '../labels/classes';
import { addTrack } from '../labels/labels';
import type { Library } from '../library';
import { rowRestorer, type Row } from '../row-changes';
import { rowKeyOf, stateOfItem, type OwnItem } from './items';

/** What a merge does to one item. A negative `trackId` in it stands for a track that this library has yet to make. */
export interface Update {
  kind: Kind;
  /** Absent where the item is new here. */
  own?: OwnItem;
  versions: Version[];
  /** A colleague's versions, to be kept as a conflict. */
  rival?: Version[];
}

/**
 * Returns a function that stores an update. Call it inside `undoable`, with a `cropId` for a label whose box is new.
 * `classes` are those that the updates may bring along.
 */
export function itemWriter(
  library: Library,
  recordingId: number,
  classes: SharedClass[],
): (update: Update, cropId?: number) => void {
  const { db } = library;
  const restore = rowRestorer(db);
  const newTracks = new Map<number, number>();
  const editedSince = db.prepare('SELECT 1 FROM edits WHERE (recordingId, tableName, rowKey) = (?, ?, ?) AND id > ?');
  const moveConflicts = db.prepare(
    'UPDATE conflicts SET rowKey = ? WHERE (recordingId, tableName, rowKey) = (?, ?, ?)',
  );

  function withOwnTrack(version: Version): Version {
    const trackId = Number(version.state?.trackId);
    if (!(trackId < 0)) return version;
    if (!newTracks.has(trackId)) newTracks.set(trackId, addTrack(library, recordingId));
    return { ...version, state: { ...version.state, trackId: newTracks.get(trackId) } };
  }

  /** Gives the row's key, which is new where the database numbers it. */
  function writeRow(kind: Kind, rowKey: string, state: State | null, cropId?: number): string {
    const key: Row = JSON.parse(rowKey);
    const where = Object.keys(key).map((column) => `${column} = :${column}`);
    const old = db.prepare<Row, Row>(`SELECT * FROM ${kind} WHERE ${where.join(' AND ')}`).get(key);
    const isUnnumbered = typeof key.id === 'string';
    const row: Row = { ...old, ...key, recordingId, ...(cropId && { cropId }), ...(isUnnumbered && { id: null }) };
    for (const column of Object.keys(columnSchemasOf(kind)))
      row[column] = state?.[column] ?? (column === 'note' ? '' : null);
    if (state?.classId !== undefined) row.classId = classIdFor(library, String(state.classId), classes);
    restore({ table: kind, key, row: state ? row : undefined });
    if (!isUnnumbered) return rowKey;
    return rowKeyOf(kind, { id: db.prepare<[], number>('SELECT last_insert_rowid()').pluck().get() ?? 0 });
  }

  return ({ kind, own, rival, ...update }, cropId) => {
    const versions = update.versions.map(withOwnTrack);
    const { state } = headOf(versions);
    // One that arrives deleted has no row to be numbered by, and goes by its first version.
    const identity = KINDS_OF_WORK[kind].slot ? { ...lastStateOf(versions), recordingId } : { id: versions[0].id };
    const { rowKey: oldKey = rowKeyOf(kind, identity as Row), lastEditId = 0, rivals = [] } = own ?? {};
    if (own && editedSince.get(recordingId, kind, oldKey, lastEditId))
      throw new InputError('It was edited meanwhile. Try again.');

    const rowKey = isSameState(state, own ? stateOfItem(own) : null) ? oldKey : writeRow(kind, oldKey, state, cropId);
    const key = { recordingId, tableName: kind, rowKey };
    if (rowKey !== oldKey) {
      restore({ table: 'lineages', key: { ...key, rowKey: oldKey }, row: undefined });
      moveConflicts.run(rowKey, recordingId, kind, oldKey);
    }
    restore({ table: 'lineages', key, row: { ...key, versions: JSON.stringify(versions), lastEditId } });

    const known = new Set([...versions, ...(rival ?? [])].map(({ id }) => id));
    for (const { id, versions: theirs } of rivals)
      if (known.has(headOf(theirs).id)) restore({ table: 'conflicts', key: { id }, row: undefined });
    if (!rival) return;
    const rivalClass = headOf(rival).state?.classId;
    if (rivalClass !== undefined) classIdFor(library, String(rivalClass), classes);
    const row = { ...key, id: null, versions: JSON.stringify(rival.map(withOwnTrack)) };
    restore({ table: 'conflicts', key: { id: null }, row });
  };
}
