import { app } from 'electron';
import { appendFileSync, mkdirSync, openSync, renameSync, statSync } from 'node:fs';
import { release } from 'node:os';
import { dirname, join } from 'node:path';

const LARGEST_AT_START_BYTES = 2 ** 20;
const LONGEST_ENTRY = 4000;
const STANDARD_ERROR = 2;
let descriptor = STANDARD_ERROR;

export function logPath(): string {
  return join(app.getPath('logs'), 'radardesk.log');
}

/** Where the log cannot be opened, its entries go to standard error. */
export function startLog(): void {
  try {
    const path = logPath();
    mkdirSync(dirname(path), { recursive: true });
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LARGEST_AT_START_BYTES)
      renameSync(path, `${path}.old`);
    descriptor = openSync(path, 'a');
  } catch (error) {
    log(String(error));
  }
  const system = `${process.platform} ${release()} ${process.arch}`;
  log(`RadarDesk ${app.getVersion()} started, on Electron ${process.versions.electron} and ${system}`);
  process.on('uncaughtExceptionMonitor', (error) => log(`Fault in the main process: ${error.stack}`));
}

export function log(entry: string): void {
  try {
    appendFileSync(
      descriptor,
      `${new Date().toISOString()} ${entry.slice(0, LONGEST_ENTRY).replaceAll('\n', '\n    ')}\n`,
    );
  } catch {
    // A full disk must not turn the report of one failure into a second.
  }
}

/** For job processes, whose native libraries print why they crash. */
export function logDescriptor(): number {
  return descriptor;
}
