import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

const at = (path: string): string => resolve(import.meta.dirname, path);

export default defineConfig({
  resolve: { alias: { '@main': at('src-main'), '@renderer': at('src-renderer') } },
  test: {
    maxWorkers: '100%',
    testTimeout: 180_000,
    hookTimeout: 180_000,
    setupFiles: ['test/support/seed-properties.ts'],
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/cli/**'] } },
      { extends: true, test: { name: 'cli', include: ['test/cli/**/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'bench',
          include: ['test/bench/*.bench.ts'],
          fileParallelism: false,
          testTimeout: 0,
          hookTimeout: 0,
        },
      },
    ],
  },
});
