import { defineConfig } from '@playwright/test';

export default defineConfig({
  projects: ['desktop', 'manual'].map((name) => ({ name, testDir: `test/${name}` })),
  testMatch: '*.spec.ts',
  tsconfig: 'test/tsconfig.json',
  workers: 1,
  reporter: 'list',
  timeout: 300_000,
  expect: { timeout: 30_000 },
});
