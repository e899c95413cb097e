import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { CLI_BUNDLE, cliOn } from '../support/cli';
import { scratchFolder } from '../support/files';
import { strayFilesUnder } from '../support/killing';

test('commands that start together on a library that does not exist yet all succeed', async () => {
  const library = join(scratchFolder(onTestFinished), 'library');
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  await Promise.all(
    names.map((name) =>
      promisify(execFile)(process.execPath, [CLI_BUNDLE, 'class', 'add', name, '--library', library]),
    ),
  );
  const { classes } = cliOn(library).json('class', 'list');
  expect(
    classes
      .slice(4)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(names);
  expect(strayFilesUnder(library)).toEqual([]);
});
