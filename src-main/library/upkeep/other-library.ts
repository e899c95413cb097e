import { FileError } from '@main/domain/errors';
import { explainLibraryError } from '@main/domain/system-errors';
import { openStaging } from '@main/formats/writing/staging';
import Database from 'better-sqlite3';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { databasePath, holdsLibrary } from '../layout';
import { closeLibrary, type Library } from '../library';
import { MIGRATIONS, upgrade, versionOf } from '../migrate';

/** A backup or a colleague's library as it is at this moment. It is only read; close it with `closeLibrary`. */
export function openOtherLibrary(folder: string): Library {
  if (!holdsLibrary(folder))
    throw new FileError(folder, 'there is no library or backup here. Choose the folder that holds library.sqlite.');
  let db: Database.Database | undefined;
  try {
    db = new Database(databasePath(folder), { fileMustExist: true });
    db.pragma('query_only = ON');
    db.pragma('trusted_schema = OFF');
    db.exec('BEGIN');
    if (versionOf(db) === 0) throw new FileError(folder, 'its library.sqlite is empty, or is not from RadarDesk.');
    return { folder, db, ownerId: 0, signOut: () => undefined };
  } catch (error) {
    db?.close();
    throw explainLibraryError(error, folder);
  }
}

/** Reads another library. One of an older format stays as it is: a copy of it is migrated, inside `scratchFolder`. */
export async function withCurrentFormat<Result>(
  folder: string,
  scratchFolder: string,
  read: (other: Library) => Promise<Result>,
): Promise<Result> {
  const other = openOtherLibrary(folder);
  try {
    if (versionOf(other.db) === MIGRATIONS.length) return await read(other);
    const staging = openStaging(join(scratchFolder, 'migrated'));
    let db: Database.Database | undefined;
    try {
      mkdirSync(staging.path, { recursive: true });
      await other.db.backup(databasePath(staging.path));
      db = new Database(databasePath(staging.path));
      db.pragma('trusted_schema = OFF');
      upgrade(db);
      return await read({ ...other, db });
    } finally {
      db?.close();
      staging.close();
    }
  } finally {
    closeLibrary(other);
  }
}
