// An installed package may be read-only, so it is set up in a copy of its own.
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unbundledFiles } from '../../packaging/unbundled.js';
import { packageRoot, projectRoot } from './folders.js';
import { BUILT_LOCK, holdsItsBuild } from './sources.js';
import { whenChanged } from './stamp.js';

/**
 * Copies the package, once for each installation, and calls `setUp` there. A tarball holds its build, and its copy asks
 * only for what that needs to run. One from a git URL has to be built.
 * @param {(isBuilt: boolean) => void} setUp
 */
export function copyInstalledPackage(setUp) {
  const installation = `${packageRoot} ${statSync(join(packageRoot, 'package.json')).ctimeMs}`;
  whenChanged(join(projectRoot, 'copied-from'), installation, () => {
    rmSync(projectRoot, { recursive: true, force: true });
    mkdirSync(projectRoot, { recursive: true });
    const isBuilt = holdsItsBuild(packageRoot);
    const names = isBuilt ? ['out', 'resources'] : readdirSync(packageRoot).filter((name) => name !== 'node_modules');
    for (const name of names) cpSync(join(packageRoot, name), join(projectRoot, name), { recursive: true });
    if (isBuilt) {
      const manifest = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
      writeFileSync(join(projectRoot, 'package.json'), JSON.stringify(runtimeManifest(manifest), undefined, 2));
      // npm keeps the locked versions and checksums of what is asked for, and drops the rest.
      cpSync(join(packageRoot, BUILT_LOCK), join(projectRoot, 'package-lock.json'));
    }
    setUp(isBuilt);
  });
}

/** @param {{ devDependencies: Record<string, string> }} manifest */
export function runtimeManifest({ devDependencies, ...manifest }) {
  const needed = ['electron', ...Object.keys(unbundledFiles(process.platform, process.arch))];
  const dependencies = Object.entries(devDependencies).filter(([name]) => needed.includes(name));
  return { ...manifest, dependencies: Object.fromEntries(dependencies) };
}
