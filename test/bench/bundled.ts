import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';

const at = (...parts) => join(import.meta.dirname, '..', '..', ...parts);

/** A module of src-main, bundled as the product is. The test runner reaches every import through a getter, which slows hot loops. */
export async function bundled(module) {
  const outDir = at('node_modules', '.cache', 'radardesk-bench', module);
  await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: { '@main': at('src-main') } },
    build: {
      ssr: at('src-main', `${module}.ts`),
      outDir,
      rolldownOptions: { output: { entryFileNames: 'index.mjs', topLevelVar: false } },
    },
  });
  return import(pathToFileURL(join(outDir, 'index.mjs')).href);
}
