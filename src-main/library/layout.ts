import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const DATABASE_FILE = 'library.sqlite';
export const STORED_FOLDER = 'arrays';
/** Recordings that RadarDesk made itself, and keeps in the library. */
export const RECORDING_FOLDERS = ['samples', 'simulations'];
/** Keeps a backup from being opened, and so changed. */
export const BACKUP_MARKER = 'BACKUP.txt';

export function databasePath(folder: string): string {
  return join(folder, DATABASE_FILE);
}

export function holdsLibrary(folder: string): boolean {
  return existsSync(databasePath(folder));
}

export function isBackup(folder: string): boolean {
  return existsSync(join(folder, BACKUP_MARKER));
}
