import fs from 'stubborn-fs';

/** On Windows a virus scanner or the indexer holds a new file for a moment, and a rename fails meanwhile. */
const PATIENCE_MS = process.platform === 'win32' ? 5000 : 0;

export function rename(from: string, to: string): void {
  fs.retry.renameSync({ timeout: PATIENCE_MS })(from, to);
}
