import { InputError } from '@main/domain/errors';
import type { Library } from './library';

/** How a user names a thing: by its id, or by its name. */
export type Reference = number | string;

/** The id that `reference` means in a table with `id` and `name` columns, such as 'recordings'. */
export function findId({ db }: Library, table: string, reference: Reference): number {
  const idsWhere = (column: string): number[] =>
    db.prepare<[Reference], number>(`SELECT id FROM ${table} WHERE ${column} = ?`).pluck().all(reference);
  // SQLite would also take a name such as "0002" or "2.0" for the id 2.
  const byId = /^[1-9]\d*$/.test(String(reference)) ? idsWhere('id') : [];
  const ids = byId.length > 0 ? byId : idsWhere('name');
  if (ids.length === 1) return ids[0];
  if (ids.length === 0) throw new InputError(`None of this library's ${table} has the id or name "${reference}".`);
  throw new InputError(`Several ${table} are named "${reference}". Give one of their ids: ${ids.join(', ')}.`);
}
