import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

/** The executable of a Linux package, to test in place of the checkout's build. */
export const packagedApp = process.env.RADARDESK_PACKAGE;
const APP_ROOT = packagedApp ? join(packagedApp, '..', 'resources', 'app') : join(import.meta.dirname, '..', '..');
export const CLI_BUNDLE = join(APP_ROOT, 'out', 'main', 'cli.js');

/** The built command line on one library. `json` expects success; `raw` gives status, stdout and stderr. */
export function cliOn(library) {
  const raw = (...args) =>
    spawnSync(
      packagedApp ?? process.env.RADARDESK_ELECTRON ?? process.execPath,
      [CLI_BUNDLE, ...args.map(String), '--library', library],
      {
        encoding: 'utf8',
        env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
        maxBuffer: Infinity,
      },
    );
  const json = (...args) => {
    const { status, stdout, stderr } = raw(...args, '--json');
    if (status !== 0) throw new Error(`radardesk ${args.join(' ')} exited with ${status}:\n${stderr}`);
    return JSON.parse(stdout);
  };
  return { raw, json };
}
