import { userInfo } from 'node:os';
import type { Library } from '../library';

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    return 'unknown'; // A container may run under an id that has no account.
  }
}

const ACCOUNT = accountName();

/** The name that this user's work goes under. */
export function userName({ db }: Library): string {
  return db.prepare<[string], string>('SELECT name FROM people WHERE account = ?').pluck().get(ACCOUNT) ?? ACCOUNT;
}

export function setUserName({ db }: Library, name: string): void {
  db.prepare('INSERT OR REPLACE INTO people VALUES (?, ?)').run(ACCOUNT, name.normalize());
}
