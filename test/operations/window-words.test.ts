import { operations } from '@main/operations';
import { inWindowWords } from '@main/protocol/window-words';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

/** Their messages answer what only the command line can ask, or are written into exports. */
const NEVER_IN_THE_WINDOW = [
  'cli/',
  'shards/',
  'protocol/window-words.ts',
  'worker/run-operation.ts',
  'datasets/export/cruw.ts',
  'datasets/synthetic.ts',
  'importing/radar-file.ts',
  'learning/engines/parts.ts',
  'library/recordings/removal.ts',
  'review/comparisons.ts',
  'operations/campaign/',
  'operations/consent.ts',
  'operations/datasets.ts',
  'operations/labelling/calibration.ts',
  'operations/labelling/checking.ts',
  'operations/labelling/gallery.ts',
  'operations/labelling/inputs.ts',
  'operations/runs/detect.ts',
  'operations/runs/exports.ts',
  'operations/shards.ts',
];

function sentencesIn(node) {
  if (ts.isStringLiteralLike(node)) return [node.text];
  if (ts.isTemplateExpression(node))
    return [node.head.text + node.templateSpans.map(({ literal }) => `…${literal.text}`).join('')];
  return node.getChildren().flatMap(sentencesIn);
}

test('no message names a flag or a command in the window', () => {
  const commands = Object.keys(operations).filter((name) => name.includes(' '));
  const commandLine = new RegExp(`(^|[ (])--[a-z]|"radardesk |"(${commands.join('|')})[" ]`);
  const named = readdirSync('src-main', { recursive: true })
    .filter((path) => path.endsWith('.ts') && !NEVER_IN_THE_WINDOW.some((start) => path.startsWith(start)))
    .map((path) => [path, readFileSync(join('src-main', path), 'utf8')])
    .filter(([, source]) => commandLine.test(source))
    .flatMap(([path, source]) => sentencesIn(ts.createSourceFile(path, source, ts.ScriptTarget.Latest, true)))
    .filter((sentence) => sentence.includes(' ') && commandLine.test(sentence));
  expect(named.length).toBeGreaterThan(20);
  expect(named.map(inWindowWords).filter((sentence) => commandLine.test(sentence))).toEqual([]);
});

test('a remedy stays a sentence', () => {
  expect(inWindowWords('out: it already exists. Choose another path, or pass --overwrite.')).toBe(
    'out: it already exists. Choose another path.',
  );
  expect(inWindowWords('This library has no label 7. "label list" shows those that it has.')).toBe(
    'This library has no label 7.',
  );
});
