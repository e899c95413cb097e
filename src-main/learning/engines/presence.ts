// What can be told of a machine from a few files, without loading any driver.
import { GPU_ENGINES, type GpuEngine, type GpuPart } from '@main/domain/engines';
import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { release } from 'node:os';
import { version } from '../../../package.json';
import { defaultThreads } from '../threads';
import { isInstalled, PARTS, suitsMachine } from './parts';

const NVIDIA_DEVICES = ['/dev/nvidiactl', '/dev/dxg'];
const VULKAN_VARIABLES = ['VK_DRIVER_FILES', 'VK_ICD_FILENAMES'];
const DRIVER_VARIABLES = [...VULKAN_VARIABLES, 'LD_LIBRARY_PATH', 'LD_PRELOAD'];

const renderNodes = (): string[] =>
  existsSync('/dev/dri') ? readdirSync('/dev/dri').filter((name) => name.startsWith('renderD')) : [];

export const hasNvidiaDriver = (): boolean =>
  process.platform === 'win32'
    ? existsSync(`${process.env.SystemRoot}\\System32\\nvcuda.dll`)
    : NVIDIA_DEVICES.some((path) => existsSync(path));

function whyNoPart(part: GpuPart): string | undefined {
  if (!suitsMachine(part)) return 'Its makers offer no build for this system.';
  if (!hasNvidiaDriver()) return 'There is no NVIDIA driver.';
  return 'It is not installed. "radardesk engines install" installs it.';
}

const WHY_ABSENT: Record<GpuEngine, () => string | undefined> = {
  cuda: () => (isInstalled('cuda') && hasNvidiaDriver() ? undefined : whyNoPart('cuda')),
  dml: () => (process.platform === 'win32' ? undefined : 'It runs only on Windows.'),
  coreml: () => (process.platform === 'darwin' ? undefined : 'It runs only on macOS.'),
  webgpu() {
    const hasDevice =
      hasNvidiaDriver() || renderNodes().length > 0 || VULKAN_VARIABLES.some((name) => process.env[name]);
    return process.platform !== 'linux' || hasDevice ? undefined : 'There is no GPU device.';
  },
  tensorflow: () => (isInstalled('tensorflow') ? undefined : whyNoPart('tensorflow')),
};

/** Undefined where the engine is worth testing. */
export const whyAbsent = (engine: GpuEngine): string | undefined => WHY_ABSENT[engine]();

export const presentEngines = (): GpuEngine[] => GPU_ENGINES.filter((engine) => !whyAbsent(engine));

/** Changes when an earlier test may no longer hold. */
export function machineFingerprint(): string {
  const cards = renderNodes().map((name) => `/sys/class/drm/${name}/device/uevent`);
  const drivers = ['/proc/driver/nvidia/version', ...cards].map(
    (path) => existsSync(path) && readFileSync(path, 'utf8'),
  );
  const variables = DRIVER_VARIABLES.map((name) => process.env[name]);
  return hash(
    'sha1',
    JSON.stringify([version, PARTS, release(), defaultThreads(), presentEngines(), drivers, variables]),
  );
}
