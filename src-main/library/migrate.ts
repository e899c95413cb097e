import { FileError } from '@main/domain/errors';
import { openStaging } from '@main/formats/writing/staging';
import type { Database } from 'better-sqlite3';
import { linkSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { copyFile, filesUnder, sealBackup } from './upkeep/copies';
import { databasePath, RECORDING_FOLDERS, STORED_FOLDER } from './layout';

const scriptsByPath = import.meta.glob<string>('./migrations/*.sql', { eager: true, query: '?raw', import: 'default' });

/** A library's format version is the number of these that it has been through. */
export const MIGRATIONS = Object.keys(scriptsByPath)
  .sort()
  .map((path) => scriptsByPath[path]);

export function versionOf(db: Database, migrations = MIGRATIONS): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  if (version > migrations.length) {
    throw new FileError(db.name, 'this library was written by a newer RadarDesk. Update RadarDesk to open it.');
  }
  return version;
}

export function migrate(db: Database, migrations = MIGRATIONS): void {
  const version = versionOf(db, migrations);
  if (version === migrations.length) return;
  if (version > 0) backUpVersion(db, version);
  upgrade(db, migrations);
}

/** With no backup, for a copy. */
export function upgrade(db: Database, migrations = MIGRATIONS): void {
  db.transaction(() => {
    // Another process may have got here first.
    for (const script of migrations.slice(versionOf(db, migrations))) db.exec(script);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

/** Into `backups/version-N`, in place of what an interrupted migration left there. */
function backUpVersion(db: Database, version: number): void {
  const folder = dirname(db.name);
  const staging = openStaging(join(folder, 'backups', `version-${version}`));
  try {
    mkdirSync(staging.path, { recursive: true });
    db.prepare('VACUUM INTO ?').run(databasePath(staging.path));
    for (const file of filesUnder(folder, [STORED_FOLDER, ...RECORDING_FOLDERS]))
      share(join(folder, file), join(staging.path, file));
    sealBackup(staging.path);
    // Another process may have backed it up and migrated it meanwhile, and this copy be of the new version.
    db.transaction(() => db.pragma('user_version', { simple: true }) === version && staging.publish()).immediate();
  } finally {
    staging.close();
  }
}

/** These files never change, so a second name for one is as good as a copy, on a disk that has hard links. */
function share(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    linkSync(from, to);
  } catch {
    copyFile(from, to);
  }
}
