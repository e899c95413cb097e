import { tidyFolder, WORK_STATUSES } from '@main/domain/campaign/catalogue';
import type { CatalogueFilter, CatalogueOrder, WorkStatus } from '@main/domain/campaign/catalogue';
import type { Library } from '../library';
import type { RecordingSummary } from './recordings';

/** A recording as the Library workspace lists it. */
export interface CatalogueEntry extends RecordingSummary {
  folder: string | null;
  status: WorkStatus;
  assignee: string | null;
  /** Confirmed ones, or crops with a class. */
  labelCount: number;
  labelledFrames: number;
  unconfirmedCount: number;
  completeFrames: number;
  comments: number;
  conflicts: number;
  tags: string[];
  isOutdated: boolean;
}

const LISTED = 'recordings JOIN assignments ON recordingId = id WHERE draftOwnerId IS NULL';
const SEARCHED_TEXT = `concat_ws(' ', name, kind, folder, assignee, sourceFolders, iif(isSimulated, 'simulated', NULL),
  (SELECT group_concat(tag, ' ') FROM tags WHERE tags.recordingId = id))`;

const ORDERS: Record<CatalogueOrder, string[]> = {
  added: [],
  name: ['name COLLATE NOCASE'],
  folder: ['folder COLLATE NOCASE', 'name COLLATE NOCASE'],
  status: [`instr('${WORK_STATUSES}', coalesce(status, 'new'))`],
  assignee: ['assignee COLLATE NOCASE'],
  frames: ['frameCount'],
  progress: ['1.0 * max(completeFrames, labelledFrames) / frameCount'],
};

/** A GLOB pattern for the text in any letter case. SQLite's LIKE knows the cases of ASCII alone. */
function inAnyCase(text: string): string {
  return text.normalize().replace(/[\p{L}*?[]/gu, (letter) => {
    const cases = [letter, letter.toLowerCase(), letter.toUpperCase()].filter((one) => [...one].length === 1);
    return `[${[...new Set(cases)].join('')}]`;
  });
}

function conditionsOf({ words = [], tags = [], folder, status, assignee, kinds }: CatalogueFilter): string[][] {
  const parts = words.flatMap((word) => word.split(/\s+/)).filter(Boolean);
  const conditions = [
    ...parts.map((word) => [`${SEARCHED_TEXT} GLOB ?`, `*${inAnyCase(word)}*`]),
    ...tags.map((tag) => ['id IN (SELECT recordingId FROM tags WHERE tag GLOB ?)', inAnyCase(tag)]),
  ];
  if (folder) conditions.push(["folder || '/' GLOB ?", `${inAnyCase(tidyFolder(folder))}/*`]);
  if (status) conditions.push(["coalesce(status, 'new') = ?", status]);
  if (assignee !== undefined) conditions.push(["coalesce(assignee, '') GLOB ?", inAnyCase(assignee)]);
  if (kinds) conditions.push(['kind IN (SELECT value FROM json_each(?))', JSON.stringify(kinds)]);
  return conditions;
}

/** The ids alone: a reader holds them all, and fetches the few entries that it shows. Empty cells come last. */
export function catalogueIds(
  { db }: Library,
  filter: CatalogueFilter,
  order: CatalogueOrder = 'added',
  isDescending = order === 'added',
): number[] {
  const conditions = conditionsOf(filter);
  const terms = [...ORDERS[order], 'id'].map((term) => `${term} ${isDescending ? 'DESC' : 'ASC'} NULLS LAST`);
  const where = [LISTED, ...conditions.map(([condition]) => condition)].join(' AND ');
  return db
    .prepare<string[], number>(`SELECT id FROM ${where} ORDER BY ${terms}`)
    .pluck()
    .all(...conditions.map(([, value]) => value));
}

/** In the order of the ids. Those that are gone are left out. */
export function catalogueEntries(library: Library, ids: number[]): CatalogueEntry[] {
  const countOf = (table: string): string =>
    `(SELECT count(*) FROM ${table} WHERE ${table}.recordingId = recordings.id)`;
  const select = library.db.prepare<[number], CatalogueEntry>(
    `SELECT id, name, kind, folder, coalesce(status, 'new') AS status, assignee, frameCount, labelCount, labelledFrames,
       unconfirmedCount, completeFrames, ${countOf('comments')} AS comments, ${countOf('conflicts')} AS conflicts,
       isSimulated, ${countOf('outdatedReadings')} AS isOutdated, revision, createdAt
     FROM ${LISTED} AND id = ?`,
  );
  return ids
    .flatMap((id) => select.all(id))
    .map((row) => ({
      ...row,
      isSimulated: Boolean(row.isSimulated),
      isOutdated: Boolean(row.isOutdated),
      tags: listTags(library, row.id),
    }));
}

/** What there is to filter by. Folders include those that hold only other folders. */
export function catalogueChoices({ db }: Library): Record<'folders' | 'assignees' | 'tags', string[]> {
  const valuesOf = (table: string, column: string): string[] =>
    db
      .prepare<[], string>(`SELECT DISTINCT ${column} FROM ${table} WHERE ${column} NOT NULL ORDER BY 1 COLLATE NOCASE`)
      .pluck()
      .all();
  const folders = valuesOf('assignments', 'folder').flatMap((path) =>
    path.split('/').map((_, depth, names) => names.slice(0, depth + 1).join('/')),
  );
  return {
    folders: [...new Set(folders)],
    assignees: valuesOf('assignments', 'assignee'),
    tags: valuesOf('tags', 'tag'),
  };
}

/** Changes whenever the list of recordings would, and costs far less. Revisions only grow, and no id is used twice. */
export function catalogueStamp({ db }: Library): string {
  const totals = db.prepare<[], number[]>(
    'SELECT count(*), total(id), total(revision), total(frameCount) FROM recordings WHERE draftOwnerId IS NULL',
  );
  return String(totals.raw().get());
}

export function listTags({ db }: Library, id: number): string[] {
  return db.prepare<[number], string>('SELECT tag FROM tags WHERE recordingId = ? ORDER BY tag').pluck().all(id);
}
