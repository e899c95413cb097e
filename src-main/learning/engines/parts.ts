// The optional GPU parts are large and come from several hosts, so they live in a folder of the user's, apart from the app.
import type { GpuPart } from '@main/domain/engines';
import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { rename } from '@main/system/rename';
import envPaths from 'env-paths';
import { spawn } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { devDependencies, peerDependencies } from '../../../package.json';

const TENSORFLOW = '@tensorflow/tfjs-node-gpu';
const REPORT_INTERVAL_MS = 500;

interface Part {
  name: string;
  version: string;
  platforms: string[];
  /** What its install script fetches. A package without this file is of no use. */
  binary: string;
}

export const PARTS: Record<GpuPart, Part> = {
  // ONNX Runtime looks for its CUDA provider beside its own library, so the part is a second copy of the package.
  cuda: {
    name: 'onnxruntime-node',
    version: devDependencies['onnxruntime-node'],
    platforms: ['linux'],
    binary: 'bin/napi-v6/linux/x64/libonnxruntime_providers_cuda.so',
  },
  tensorflow: {
    name: TENSORFLOW,
    version: peerDependencies[TENSORFLOW],
    platforms: ['linux', 'win32'],
    binary: 'lib/napi-v8/tfjs_binding.node',
  },
};

export function enginesFolder(): string {
  return process.env.RADARDESK_ENGINES_FOLDER || join(envPaths('RadarDesk', { suffix: '' }).data, 'engines');
}

const folderOf = (part: GpuPart): string => join(enginesFolder(), `${part}-${PARTS[part].version}`);
const packageOf = (part: GpuPart, folder = folderOf(part)): string => join(folder, 'node_modules', PARTS[part].name);
const binaryOf = (part: GpuPart, folder?: string): string => join(packageOf(part, folder), PARTS[part].binary);

export const suitsMachine = (part: GpuPart): boolean =>
  process.arch === 'x64' && PARTS[part].platforms.includes(process.platform);

export const isInstalled = (part: GpuPart): boolean => existsSync(binaryOf(part));

export function loadPart<Module>(part: GpuPart): Module {
  return createRequire(import.meta.url)(packageOf(part));
}

/** npm's own lines about its log files and its arguments say nothing of the cause. */
function causeIn(output: string): string {
  const lines = output.split('\n').map((line) => line.replace(/^npm (error|ERR!)/, '').trim());
  return (
    lines.find((line) => /Error:|ENOTFOUND|ECONN|ETIMEDOUT|E40\d/.test(line)) ??
    lines.find(Boolean) ??
    'no reason given'
  );
}

async function runNpm(folder: string, tick: () => Promise<void>): Promise<void> {
  // The packages' install scripts fetch their native libraries, whatever the user's npm settings say.
  const npm = spawn('npm', ['install', '--ignore-scripts=false', '--global=false', '--no-audit', '--loglevel=error'], {
    cwd: folder,
    env: { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'cuda12', npm_config_local_prefix: undefined },
    shell: process.platform === 'win32',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let output = '';
  npm.stderr.on('data', (text) => (output += text));
  npm.on('error', () => (output = 'npm is not on the PATH. Install Node.js'));
  const closed = new Promise((resolve) => npm.on('close', () => resolve(true)));
  try {
    while (!(await Promise.race([closed, sleep(REPORT_INTERVAL_MS)]))) await tick();
  } finally {
    npm.kill();
  }
  if (npm.exitCode !== 0) throw new InputError(causeIn(output));
}

/** The part appears whole or not at all. */
export async function installPart(part: GpuPart, report: Report): Promise<void> {
  const { name, version } = PARTS[part];
  const staging = `${folderOf(part)}.partial`;
  rmSync(staging, { recursive: true, force: true });
  mkdirSync(staging, { recursive: true });
  try {
    // From npm 12, a script that `allowScripts` does not list is skipped without an error.
    const manifest = { private: true, dependencies: { [name]: version }, allowScripts: { [name]: true } };
    writeFileSync(join(staging, 'package.json'), JSON.stringify(manifest));
    await runNpm(staging, () => report({ stage: `Installing ${name} ${version}`, fraction: 0 }));
    if (!existsSync(binaryOf(part, staging))) throw new InputError(`npm did not let ${name} fetch its native library`);
    // TensorFlow's script files its DLL under the host's Node-API version, and Windows looks for it beside the binding.
    if (part === 'tensorflow' && process.platform === 'win32')
      copyFileSync(
        join(packageOf(part, staging), 'deps/lib/tensorflow.dll'),
        join(dirname(binaryOf(part, staging)), 'tensorflow.dll'),
      );
    rmSync(folderOf(part), { recursive: true, force: true });
    rename(staging, folderOf(part));
  } finally {
    rmSync(staging, { recursive: true, force: true, maxRetries: 3 });
  }
}
