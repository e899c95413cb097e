#!/usr/bin/env node
// The launcher. It has no dependencies, so that it can install and build whatever is missing.
import { join } from 'node:path';
import { ensureBuild } from './setup/build.js';
import { runInForeground } from './setup/foreground.js';
import { desktopApp, hasDisplay, modernNode } from './setup/runtimes.js';
import { projectRoot } from './setup/folders.js';
import { runScript, say } from './setup/shell.js';

const cli = join(projectRoot, 'out', 'main', 'cli.js');

await runScript(() => {
  const args = process.argv.slice(2);
  // `npm run` moves to the checkout; relative paths are meant from where the user stands.
  if (process.env.npm_package_name === 'radardesk' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

  ensureBuild();
  process.env.NODE_COMPILE_CACHE ??= join(projectRoot, 'node_modules', '.cache', 'radardesk-compiled');
  const namesNoCommand = /^(--library[=\0][^\0]+)?$/.test(args.join('\0'));
  if (!namesNoCommand) return runInForeground(modernNode([cli, ...args]));
  if (hasDisplay) return runInForeground(desktopApp(args));
  say('There is no display (DISPLAY is not set), so the window cannot open. These commands need none:');
  return runInForeground(modernNode([cli, '--help']));
});
