// Each way of installing, from outside the checkout and with caches of its own. Linux only; it needs the npm registry.
import { execFileSync } from 'node:child_process';
import { existsSync, globSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cacheFolder } from '../../scripts/setup/folders.js';
import { scratchFolder } from '../support/files';

const CHECKOUT = join(import.meta.dirname, '..', '..');

function newUser() {
  const home = scratchFolder(onTestFinished);
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|config_local)|INIT_CWD|ELECTRON_RUN|DISPLAY)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    XDG_CACHE_HOME: join(home, 'cache'),
    XDG_DATA_HOME: join(home, 'data'),
  };
  // Where Electron's own download is out of reach, the checkout's runtime saves fetching it again.
  mkdirSync(join(home, 'cache/radardesk'), { recursive: true });
  if (existsSync(join(cacheFolder, 'electron-41')))
    symlinkSync(join(cacheFolder, 'electron-41'), join(home, 'cache/radardesk/electron-41'));
  const run = (file, args, cwd = home) =>
    execFileSync(file, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
  function install(source) {
    run('npm', ['install', '--global', '--prefix', join(home, 'npm'), source]);
    return join(home, 'npm/bin/radardesk');
  }
  return { home, run, install };
}

function expectMainJobs({ home, run }, radardesk) {
  expect(run(radardesk, [])).toContain('Usage: radardesk');
  expect(existsSync(join(home, 'data'))).toBe(false);
  const { files } = JSON.parse(run(radardesk, ['demo', '--out', 'results', '--json']));
  expect(readdirSync(join(home, 'results')).length).toBeGreaterThanOrEqual(files.length);
  for (const ending of ['.npz', '.csv', '.html']) expect(files.join(' ')).toContain(ending);
}

test('the tarball runs the main jobs with no build and no development tools', () => {
  const user = newUser();
  user.run('npm', ['run', '-s', 'tarball', '--', '--pack-destination', user.home], CHECKOUT);
  expectMainJobs(user, user.install(globSync(join(user.home, '*.tgz'))[0]));
  const [app] = globSync(join(user.home, 'cache/radardesk/app-*'));
  const [locked, got] = [CHECKOUT, app].map(
    (root) => JSON.parse(readFileSync(join(root, 'package-lock.json'))).packages,
  );
  const paths = Object.keys(got).filter(Boolean);
  expect(paths.join()).not.toMatch(/vite|typescript|eslint|playwright/);
  expect(Object.values(locked).map(({ integrity }) => integrity)).toEqual(
    expect.arrayContaining(paths.map((path) => got[path].integrity)),
  );
  console.log(user.run('du', ['-sh', app, ...globSync(join(user.home, '*.tgz'))]));
});

test('a git URL runs the main jobs', () => {
  const user = newUser();
  const commit = user.run('git', ['rev-parse', 'HEAD'], CHECKOUT).trim();
  expectMainJobs(user, user.install(`git+file://${CHECKOUT}#${commit}`));
});

test('the Linux package runs the main jobs', () => {
  const user = newUser();
  user.run('npm', ['run', '-s', 'package', '--', '--dir', `-c.directories.output=${user.home}`], CHECKOUT);
  expectMainJobs(user, globSync(join(user.home, 'linux*unpacked/resources/bin/radardesk'))[0]);
});
