import { release } from 'node:os';
import { SetupError } from './shell.js';

/** @typedef {{ platform: string, arch: string, kernel: string, glibc?: string }} System */

const LEAST_GLIBC = '2.34';
/** Of macOS 14. */
const LEAST_DARWIN = '23';

/** @param {string} version @param {string} least */
const isOlder = (version, least) => version.localeCompare(least, 'en', { numeric: true }) < 0;

/** Why the native libraries would not load, which they themselves report obscurely. @param {System} system */
export function whyUnsupported({ platform, arch, kernel, glibc }) {
  if (platform === 'linux' && (!glibc || isOlder(glibc, LEAST_GLIBC)))
    return `RadarDesk needs glibc ${LEAST_GLIBC} or newer, as in Debian 12, Ubuntu 22.04 and RHEL 9. This system has ${glibc ?? 'another C library'}.`;
  if (platform === 'darwin' && (arch !== 'arm64' || isOlder(kernel, LEAST_DARWIN)))
    return 'On a Mac, RadarDesk needs Apple silicon, macOS 14 or newer, and a Node that is built for arm64.';
  return undefined;
}

export function checkSystem() {
  const { header } = /** @type {{ header: { glibcVersionRuntime?: string } }} */ (process.report.getReport());
  const { platform, arch } = process;
  const cause = whyUnsupported({ platform, arch, kernel: release(), glibc: header.glibcVersionRuntime });
  if (cause) throw new SetupError(cause);
}
