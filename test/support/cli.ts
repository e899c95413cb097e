import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const CLI_BUNDLE = join(import.meta.dirname, '..', '..', 'out', 'main', 'cli.js');

/** The built command line on one library. `json` expects success; `raw` gives status, stdout and stderr. */
export function cliOn(library) {
  const raw = (...args) =>
    spawnSync(
      process.env.RADARDESK_ELECTRON ?? process.execPath,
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
