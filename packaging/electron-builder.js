// electron-builder's configuration. Native binaries come from node_modules, so each platform is packaged on itself.
import { unbundledFiles } from './unbundled.js';

const unbundled = Object.entries(unbundledFiles(process.platform, process.arch)).map(([name, files]) => ({
  from: `node_modules/${name}`,
  to: `node_modules/${name}`,
  filter: ['package.json', 'LICENSE*', ...files],
}));

/** @param {string} name */
const commandLine = (name) => ({ from: `packaging/bin/${name}`, to: `bin/${name}` });

/** @type {import('electron-builder').Configuration} */
export default {
  appId: 'app.radardesk',
  artifactName: '${productName}-${version}-${os}-${arch}.${ext}',
  directories: { output: 'dist', buildResources: 'packaging' },
  files: ['out/{main,preload,renderer}/**', 'resources/**', 'LICENSE', ...unbundled],
  icon: 'resources/icon.png',
  // Job processes and native libraries read their files straight from disk.
  asar: false,
  npmRebuild: false,
  electronLanguages: ['en', 'en-US'],
  publish: null,
  linux: {
    target: 'tar.gz',
    executableName: 'radardesk',
    category: 'Science',
    extraResources: commandLine('radardesk'),
  },
  mac: {
    // Apple silicon starts no app that lacks a signature. This one is ad hoc, which the hardened runtime does not accept for libraries.
    identity: '-',
    hardenedRuntime: false,
    minimumSystemVersion: '14.0',
    target: 'dmg',
    category: 'public.app-category.developer-tools',
    extraResources: commandLine('radardesk'),
  },
  win: { target: 'nsis', extraResources: commandLine('radardesk.cmd') },
  nsis: { oneClick: false, allowToChangeInstallationDirectory: true },
};
