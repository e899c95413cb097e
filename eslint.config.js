import js from '@eslint/js';
import vue from 'eslint-plugin-vue';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// Imports run down this list, never up.
const LAYERS = [
  'desktop',
  'cli',
  'worker',
  'operations',
  'campaign',
  'shards',
  'runs',
  'review',
  'importing',
  'labelling',
  'gan',
  'classify',
  'datasets',
  'library',
  'formats',
  'tracking',
  'detect',
  'simulate',
  'jobs',
  'learning',
  'system',
  'signal',
  'plot',
  'protocol',
  'domain',
];
const PURE_LAYERS = ['tracking', 'detect', 'simulate', 'signal', 'plot', 'protocol', 'domain'];

const ONE_RUNTIME = {
  regex: '^onnxruntime-node$',
  allowTypeImports: true,
  message: 'Take `ort` from learning/runtime.ts, which turns its telemetry off first.',
};

const restrictImports = (files, patterns) => ({
  files,
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns: [...patterns, ONE_RUNTIME] }] },
});

const layerRules = LAYERS.map((layer, depth) =>
  restrictImports(
    [`src-main/${layer}/**`],
    [
      {
        regex: `^(@main/|(\\.\\./)+)(${[...LAYERS.slice(0, depth), 'src-preload', 'src-renderer'].join('|')})/|^@renderer/`,
        message: `Imports run down the layers; this one is above ${layer}.`,
      },
      ...(layer === 'desktop' ? [] : [{ regex: '^electron$', message: 'Only desktop/ imports electron.' }]),
      ...(PURE_LAYERS.includes(layer)
        ? [
            {
              regex: '^(node:)?fs|^better-sqlite3$|^@main/jobs/',
              message: `${layer}/ is pure: no files, database or threads.`,
            },
          ]
        : []),
    ],
  ),
);

const windowRules = restrictImports(
  ['src-renderer/**', 'src-preload/**'],
  [
    {
      regex: '^@main/(?!domain/|protocol/|plot/|operations)|src-main/|^node:',
      message: 'The window sees only domain, protocol, plot and operations.',
    },
    { regex: '^@main/operations', allowTypeImports: true, message: 'The window sees operations as types only.' },
  ],
);

export default defineConfig(
  globalIgnores(['out', 'dist', 'test-results', 'radardesk-demo']),
  js.configs.recommended,
  ts.configs.strict,
  vue.configs['flat/essential'],
  { languageOptions: { globals: globals.node } },
  {
    files: ['src-renderer/**', 'test/desktop/**'],
    languageOptions: { globals: globals.browser, parserOptions: { parser: ts.parser } },
    rules: { 'vue/no-v-html': 'error' },
  },
  {
    files: ['src-*/**/*.{ts,vue}'],
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['test/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message: 'fc.assert returns a promise: await it, or the test passes whatever happens.',
        },
      ],
    },
  },
  layerRules,
  windowRules,
);
