import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';
import { resolve } from 'node:path';
import { normalizePath } from 'vite';
import { unbundledFiles } from './packaging/unbundled.js';

const at = (path: string): string => resolve(import.meta.dirname, path);
const alias = { '@main': at('src-main'), '@renderer': at('src-renderer') };
// The licences of the bundled packages, the font among them, must go with every copy.
const license = { fileName: 'LICENSES.md' };

type Graph = { getModuleInfo(id: string): { importedIds: string[] } | null };
let alwaysLoaded: Set<string> | undefined;

/** Whether the operations import it statically. They themselves stay apart, since a pool's threads need none of their schemas. */
function isAlwaysLoaded(id: string, graph: Graph): boolean {
  if (!alwaysLoaded) {
    alwaysLoaded = new Set([normalizePath(at('src-main/worker/run-operation.ts'))]);
    for (const known of alwaysLoaded)
      for (const imported of graph.getModuleInfo(known)?.importedIds ?? []) alwaysLoaded.add(imported);
  }
  return alwaysLoaded.has(id) && !/src-main.(operations|worker)./.test(id);
}

export default defineConfig({
  main: {
    // fflate's Node build declares its own `require`, which clashes with electron-vite's when it has a chunk to itself.
    resolve: { alias: { ...alias, fflate: at('node_modules/fflate/esm/browser.js') } },
    build: {
      license,
      externalizeDeps: { include: Object.keys(unbundledFiles(process.platform, process.arch)) },
      rolldownOptions: {
        input: {
          desktop: at('src-main/desktop/main.ts'),
          cli: at('src-main/cli/main.ts'),
          'pool-thread': at('src-main/worker/pool-thread.ts'),
          'job-process': at('src-main/worker/job-process.ts'),
          'engine-probe': at('src-main/worker/engine-probe.ts'),
          'query-thread': at('src-main/worker/query-thread.ts'),
        },
        output: {
          // V8 builds a `const` into the code that it optimises, and must read a `var` every time.
          topLevelVar: false,
          // One flat folder, so that any chunk finds the worker entries beside itself.
          chunkFileNames: '[name]-[hash].js',
          // Node takes as long to find a file as to run it, so what every command loads is one file and not 150.
          codeSplitting: { groups: [{ name: (id, graph) => (isAlwaysLoaded(id, graph) ? 'core' : null) }] },
        },
      },
    },
  },
  preload: {
    resolve: { alias },
    // A sandboxed preload script cannot be an ES module.
    build: { rolldownOptions: { input: at('src-preload/bridge.ts'), output: { format: 'cjs' } } },
  },
  renderer: {
    root: at('src-renderer'),
    resolve: { alias },
    plugins: [vue()],
    build: {
      outDir: at('out/renderer'),
      minify: true,
      license,
      rolldownOptions: {
        input: at('src-renderer/index.html'),
        // V8 then compiles ECharts in the background as it loads, and not on the page's thread during the first chart.
        output: {
          postBanner: ({ moduleIds }) =>
            moduleIds.some((id) => id.includes('/node_modules/echarts/')) ? '//# allFunctionsCalledOnLoad' : '',
        },
      },
    },
  },
});
