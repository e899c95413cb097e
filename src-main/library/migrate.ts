import { FileError } from '@main/domain/errors';
import type { Database } from 'better-sqlite3';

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
  if (version > 0) db.prepare('VACUUM INTO ?').run(`${db.name}.version-${version}.${Date.now()}.backup`);
  db.transaction(() => {
    // Another process may have got here first.
    for (const script of migrations.slice(versionOf(db, migrations))) db.exec(script);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}
