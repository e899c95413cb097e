// A row's versions are worked out from the lineage that the last merge left, its edits since, and the row itself.
import {
  authorshipOf,
  columnSchemasOf,
  headOf,
  isSameState,
  KINDS,
  KINDS_OF_WORK,
  type Authorship,
  type Item,
  type Kind,
  type Stamp,
  type State,
  type Version,
} from '@main/domain/campaign/work';
import { ATTRIBUTE_FIELDS } from '@main/domain/labels/attributes';
import { group, sort } from 'd3-array';
import { hash } from 'node:crypto';
import { sharedClasses } from '../labels/classes';
import type { Library } from '../library';
import type { Row } from '../row-changes';

export interface OwnItem extends Item {
  rowKey: string;
  /** The newest edit that `versions` take in. */
  lastEditId: number;
  /** Colleagues' versions that conflict with these. */
  rivals: { id: number; versions: Version[] }[];
}

type Change = Stamp & Pick<Version, 'state'> & { isEdit: boolean };
type Edit = { id: number; rowKey: string; priorRow: string | null; author: string | null; madeAt: string | null };
type Lineage = { rowKey: string; versions: string; lastEditId: number };
type Past = { rowKey: string; merged: Version[]; changes: Change[]; lastEditId: number };

const ID_CHARACTERS = 16;

/** Each library numbers its tracks in its own way, so they are no part of an id. */
export function versionId(state: State | null, ...context: unknown[]): string {
  const columns = state && sort(Object.entries(state), ([column]) => column);
  const content = columns?.filter(([column, value]) => column !== 'trackId' && value !== undefined);
  return hash('sha1', JSON.stringify([content, context]), 'base64url').slice(0, ID_CHARACTERS);
}

export function rowKeyOf(kind: Kind, row: Row): string {
  const { slot } = KINDS_OF_WORK[kind];
  const columns = slot ? ['recordingId', ...slot] : ['id'];
  return JSON.stringify(Object.fromEntries(columns.map((column) => [column, row[column]])));
}

function stateReader(library: Library, kind: Kind): (row: Row | undefined) => State | null {
  const keys = new Map(sharedClasses(library).map(({ id, key }) => [id, key]));
  const columns = Object.keys(columnSchemasOf(kind));
  const isUnset = (column: string, value: unknown): boolean =>
    (value ?? '') === '' || (value === 0 && ATTRIBUTE_FIELDS.some((field) => field === column));
  return (row) => {
    if (!row) return null;
    const state: State = {};
    for (const column of columns) if (!isUnset(column, row[column])) state[column] = row[column] ?? undefined;
    if (state.classId !== undefined) state.classId = row.classKey ?? keys.get(Number(state.classId)) ?? 'unknown';
    return state;
  };
}

/** Of every row that is or was there, or only of those with the given ids. */
function pastsOf(library: Library, recordingId: number, kind: Kind, ids?: number[]): Past[] {
  const [rowIds, rowKeys] = [ids, ids?.map((id) => rowKeyOf(kind, { id }))].map((list) => JSON.stringify(list));
  const select = <Found>(table: string, condition: string): Found[] =>
    library.db
      .prepare<object, Found>(`SELECT * FROM ${table} WHERE ${condition}`)
      .all({ recordingId, kind, rowIds, rowKeys });
  const ofKind = `recordingId = :recordingId AND tableName = :kind${ids ? ' AND rowKey IN (SELECT value FROM json_each(:rowKeys))' : ''}`;
  const present = select<Row>(
    kind,
    ids ? 'id IN (SELECT value FROM json_each(:rowIds))' : 'recordingId = :recordingId',
  );
  const rows = new Map(present.map((row) => [rowKeyOf(kind, row), row]));
  const edits = group(select<Edit>('edits', `${ofKind} ORDER BY rowKey, id`), ({ rowKey }) => rowKey);
  const lineages = new Map(select<Lineage>('lineages', ofKind).map((lineage) => [lineage.rowKey, lineage]));
  const stateOf = stateReader(library, kind);
  // What came with a recording was made by whoever imported that.
  const imported = library.db
    .prepare<[number], Stamp>(
      'SELECT importedBy AS "by", createdAt AS at FROM recordings WHERE id = ? AND "by" NOT NULL',
    )
    .get(recordingId);

  return [...new Set([...rows.keys(), ...edits.keys(), ...lineages.keys()])].map((rowKey) => {
    const lineage = lineages.get(rowKey);
    const merged: Version[] = lineage ? JSON.parse(lineage.versions) : [];
    const since = edits.get(rowKey)?.filter(({ id }) => id > (lineage?.lastEditId ?? 0)) ?? [];
    const states = [
      ...since.map(({ priorRow }) => stateOf(priorRow && JSON.parse(priorRow))),
      stateOf(rows.get(rowKey)),
    ];
    const changes = states.flatMap((state, index): Change[] => {
      const [previous, edit] = index > 0 ? [states[index - 1], since[index - 1]] : [merged.at(-1)?.state ?? null];
      if (isSameState(state, previous)) return [];
      if (edit?.madeAt) return [{ state, by: edit.author ?? undefined, at: edit.madeAt, isEdit: true }];
      return [{ state, ...(!edit && !lineage && imported), isEdit: false }];
    });
    return { rowKey, merged, changes, lastEditId: since.at(-1)?.id ?? lineage?.lastEditId ?? 0 };
  });
}

/**
 * What was imported, or made before edits were recorded, has an id from its content alone. Two libraries that imported
 * the same labels, and two copies of an older library, thus find that they have a past in common.
 */
function versionsOf({ merged, changes }: Past, taken: Set<string>): Version[] {
  const versions = [...merged];
  for (const { isEdit, ...change } of changes) {
    const parents = versions.slice(-1).map(({ id }) => id);
    const context = isEdit || merged.length > 0 || !change.state ? [parents, change.by, change.at] : [];
    let id = versionId(change.state, ...context);
    for (let copy = 2; taken.has(id); copy++) id = versionId(change.state, ...context, copy);
    taken.add(id);
    versions.push({ id, parents, ...change });
  }
  return versions;
}

/** Also those that were deleted. */
export function listItems(library: Library, recordingId: number, kinds = KINDS): OwnItem[] {
  const conflicts = library.db.prepare<[number, Kind], { id: number; rowKey: string; versions: string }>(
    'SELECT id, rowKey, versions FROM conflicts WHERE recordingId = ? AND tableName = ? ORDER BY id',
  );
  // One transaction, so that rows and edits are of the same moment.
  const read = library.db.transaction((kind: Kind): OwnItem[] => {
    const pasts = pastsOf(library, recordingId, kind).filter(
      ({ merged, changes }) => merged.length + changes.length > 0,
    );
    const taken = new Set(pasts.flatMap(({ merged }) => merged.map(({ id }) => id)));
    const rivals = group(conflicts.all(recordingId, kind), ({ rowKey }) => rowKey);
    // By age, so that identical twins keep their ids when one of them is deleted.
    return sort(
      pasts,
      ({ rowKey }) => rowKey.length,
      ({ rowKey }) => rowKey,
    ).map((past) => ({
      kind,
      rowKey: past.rowKey,
      lastEditId: past.lastEditId,
      versions: versionsOf(past, taken),
      rivals: rivals.get(past.rowKey)?.map(({ id, versions }) => ({ id, versions: JSON.parse(versions) })) ?? [],
    }));
  });
  return kinds.flatMap((kind) => read(kind));
}

export const stateOfItem = ({ versions }: Item): State | null => headOf(versions).state;

/** The rows, each with who made it and when. */
export function withAuthors<Thing extends { id: number }>(
  library: Library,
  recordingId: number,
  kind: 'labels' | 'verdicts' | 'comments',
  things: Thing[],
): (Thing & Authorship)[] {
  const ids = things.map(({ id }) => id);
  const pasts = new Map(pastsOf(library, recordingId, kind, ids).map((past) => [past.rowKey, past]));
  return things.map((thing) => {
    const { merged = [], changes = [] } = pasts.get(rowKeyOf(kind, { id: thing.id })) ?? {};
    return { ...thing, ...authorshipOf([...merged, ...changes]) };
  });
}
