// `npm run bench` runs every benchmark in test/bench; `npm run bench -- import` runs those whose name matches.
import { ensureBuild } from './setup/build.js';
import { ensureDependencies } from './setup/dependencies.js';
import { runInForeground } from './setup/foreground.js';
import { modernNode, readyElectron, withDisplay } from './setup/runtimes.js';
import { installed, projectRoot } from './setup/folders.js';
import { runScript } from './setup/shell.js';

await runScript(() => {
  ensureDependencies();
  ensureBuild();
  const vitest = modernNode([installed('vitest/vitest.mjs'), 'run', '--project', 'bench', ...process.argv.slice(2)]);
  const env = { ...vitest.env, RADARDESK_ELECTRON: readyElectron() };
  return runInForeground(withDisplay({ ...vitest, env }), projectRoot);
});
