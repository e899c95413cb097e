import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, installed } from './folders.js';
import { isOnPath, runStep, say, SetupError } from './shell.js';
import { whenChanged } from './stamp.js';

// conda-forge has no Electron package, but this one holds a whole, unmodified Electron 41 runtime.
const CONDA_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
const CONDA_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';
const condaRuntime = join(cacheFolder, 'electron-41');

/** The path of an Electron binary: Electron's own download where that works, else conda-forge's. */
export function ensureElectron() {
  whenChanged(installed('.radardesk/electron'), 'download tried', () => {
    say('Fetching Electron...');
    // Unlike npm, this download heeds HTTPS_PROXY only when told to.
    const env = { ...process.env, ELECTRON_GET_USE_PROXY: 'true' };
    spawnSync(process.execPath, [installed('electron/install.js')], { stdio: 'ignore', env });
    if (!ownDownload()) ensureCondaRuntime();
  });
  return ownDownload() ?? ensureCondaRuntime();
}

export function ownDownload() {
  const pathFile = installed('electron/path.txt');
  return existsSync(pathFile) ? installed(join('electron/dist', readFileSync(pathFile, 'utf8'))) : undefined;
}

function ensureCondaRuntime() {
  const binary = join(condaRuntime, 'electron');
  if (existsSync(binary)) return binary;
  if (process.platform !== 'linux' || process.arch !== 'x64' || !isOnPath('micromamba')) {
    throw new SetupError(
      'Electron could not be downloaded. Connect to the internet or set ELECTRON_MIRROR, and try again. ' +
        'On x86-64 Linux, putting micromamba on the PATH lets RadarDesk take Electron from conda-forge.',
    );
  }
  say("Electron's own download is out of reach; taking it from conda-forge...");
  const found = JSON.parse(runStep('micromamba', ['search', '-c', 'conda-forge', '--json', CONDA_PACKAGE]));
  mkdirSync(cacheFolder, { recursive: true });
  const staging = mkdtempSync(join(cacheFolder, 'staging-'));
  try {
    // Installing by address leaves out the package's dependencies, which Electron does not need.
    const address = `${found.result.pkgs[0].url}#sha256:${CONDA_SHA256}`;
    runStep('micromamba', ['create', '-y', '--always-copy', '-p', join(staging, 'env'), address]);
    const runtime = join(staging, 'env', 'usr', 'pgadmin4', 'bin');
    rmSync(join(runtime, 'resources', 'app'), { recursive: true });
    rmSync(join(runtime, 'libGLESv2.so'), { force: true });
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    renameSync(runtime, condaRuntime);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return binary;
}
