import { InputError } from '@main/domain/errors';
import { extname } from 'node:path';
import type { Library } from './library';
import { findId, type Reference } from './references';
import { removeStoredFile, storeFile } from './stored-files';

/** `Details` belongs to the kind: its settings, seed, the dataset or radar it was made for, and its quality. */
export interface Model<Details> {
  id: number;
  kind: string;
  name: string;
  details: Details;
  /** From a role, such as 'generator.onnx', to the name of a stored file. */
  files: Record<string, string>;
  createdAt: string;
}

type ModelRow = Omit<Model<string>, 'files'> & { files: string };
type FileContents = Record<string, Uint8Array>;

function fromRow<Details>(row: ModelRow): Model<Details> {
  return { ...row, details: JSON.parse(row.details), files: JSON.parse(row.files) };
}

function storeFiles(library: Library, contents: FileContents): Record<string, string> {
  return Object.fromEntries(
    Object.entries(contents).map(([role, bytes]) => [role, storeFile(library, bytes, extname(role).slice(1))]),
  );
}

export function addModel(
  library: Library,
  kind: string,
  name: string,
  details: object,
  contents: FileContents,
): number {
  const files = storeFiles(library, contents);
  const insert = library.db.prepare('INSERT INTO models (kind, name, details, files) VALUES (?, ?, ?, ?)');
  return Number(insert.run(kind, name, JSON.stringify(details), JSON.stringify(files)).lastInsertRowid);
}

/** Replaces the details, and the files whose roles are in `contents`. */
export function updateModel(library: Library, id: number, details: object, contents: FileContents = {}): void {
  const { files } = readModel(library, id);
  const update = library.db.prepare('UPDATE models SET details = ?, files = ? WHERE id = ?');
  update.run(JSON.stringify(details), JSON.stringify({ ...files, ...storeFiles(library, contents) }), id);
  for (const role of Object.keys(contents)) if (role in files) removeStoredFile(library, files[role]);
}

export function removeModel(library: Library, id: number): void {
  const { files } = readModel(library, id);
  library.db.prepare('DELETE FROM models WHERE id = ?').run(id);
  for (const name of Object.values(files)) removeStoredFile(library, name);
}

export function readModel<Details>(library: Library, reference: Reference): Model<Details> {
  const id = findId(library, 'models', reference);
  return fromRow(library.db.prepare('SELECT * FROM models WHERE id = ?').get(id) as ModelRow);
}

export function findModel<Details>(library: Library, kind: string, reference: Reference): Model<Details> {
  const model = readModel<Details>(library, reference);
  if (model.kind !== kind) throw new InputError(`Model ${model.id} is of the kind "${model.kind}", not "${kind}".`);
  return model;
}

/** Newest first. */
export function listModels<Details>({ db }: Library, kind: string): Model<Details>[] {
  const rows = db.prepare<[string], ModelRow>('SELECT * FROM models WHERE kind = ? ORDER BY id DESC').all(kind);
  return rows.map((row) => fromRow<Details>(row));
}
