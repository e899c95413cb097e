// `npm run tarball` builds, and packs the build for `npm install`. A "prepack" script would break installing from a git URL.
import { ensureBuild } from './setup/build.js';
import { runScript, runStep } from './setup/shell.js';

await runScript(() => {
  ensureBuild();
  process.stdout.write(runStep('npm', ['pack', ...process.argv.slice(2)]));
  return 0;
});
