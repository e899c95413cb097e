// `npm run pictures` takes the manual's screenshots.
import { ensureDependencies } from './setup/dependencies.js';
import { projectRoot } from './setup/folders.js';
import { runInForeground } from './setup/foreground.js';
import { playwright } from './setup/runtimes.js';
import { runScript } from './setup/shell.js';

await runScript(() => {
  ensureDependencies();
  return runInForeground(playwright('manual', []), projectRoot);
});
