import { FileError } from '@main/domain/errors';
import Database from 'better-sqlite3';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { migrate, versionOf } from './migrate';

/** A folder with one SQLite file and stored arrays. Several processes may hold it open at once. */
export interface Library {
  folder: string;
  db: Database.Database;
}

const LONGEST_WAIT_FOR_WRITER_MS = 30_000;

export function openLibrary(folder: string): Library {
  mkdirSync(folder, { recursive: true });
  const path = join(folder, 'library.sqlite');
  try {
    const db = new Database(path, { timeout: LONGEST_WAIT_FOR_WRITER_MS });
    versionOf(db); // A newer library is refused before anything touches it.
    db.pragma('page_size = 16384'); // Crops are stored twice as fast as with the usual 4096.
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = FULL');
    db.pragma('foreign_keys = ON');
    migrate(db);
    return { folder, db };
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    throw new FileError(path, `the library cannot be opened (${error.message}). Choose another library folder.`);
  }
}

/** One all-or-nothing write. It takes the write lock at once, so keep it short. */
export function transact<Result>({ db }: Library, write: () => Result): Result {
  return db.transaction(write).immediate();
}

/** Changes whenever another connection commits. */
export function outsideEditCount({ db }: Library): number {
  return db.pragma('data_version', { simple: true }) as number;
}
