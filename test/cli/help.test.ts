import { EXAMPLES } from '@main/cli/examples';
import { forPeople } from '@main/cli/output';
import { createProgram } from '@main/cli/program';
import { createProgressBar } from '@main/cli/progress-bar';
import { GROUP_SUMMARIES, TOPICS } from '@main/cli/topics';
import { operations } from '@main/operations';
import { fieldsOf } from '@main/operations/fields';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi, expect, test } from 'vitest';

const commands = Object.keys(operations).filter((name) => !operations[name].isView);

test('every command stands under a heading, and every group says what it is for', () => {
  const words = (names) => [...new Set(names.map((name) => name.split(' ')[0]))].sort();
  expect(Object.values(TOPICS).flat().sort()).toEqual(words(commands));
  expect(Object.keys(GROUP_SUMMARIES).sort()).toEqual(words(commands.filter((name) => name.includes(' '))));
});

test.each(Object.entries(EXAMPLES).flatMap(([name, examples]) => examples.map((example) => [name, example])))(
  'the example "%s %s" is valid',
  async (name, example) => {
    const args = `${name} ${example}`.split(' ');
    let invocation;
    await createProgram(args, (given) => void (invocation = given)).parseAsync(args, { from: 'user' });
    expect(invocation.operation).toBe(name);
    expect(operations[name].input.safeParse(invocation.input).error).toBeUndefined();
  },
);

test('the manual lists every command as it is; -u rewrites the list', async () => {
  const line = (name) => {
    const fields = fieldsOf(operations[name].input);
    const places = fields
      .filter(({ isPositional }) => isPositional)
      .map(({ flag, isList, isRequired }) =>
        `${flag.toUpperCase()}${isList ? '...' : ''}`.replace(/.+/, isRequired ? ' $&' : ' [$&]'),
      );
    const flags = fields
      .filter(({ isPositional }) => !isPositional)
      .map((field) =>
        `\`--${field.default === true ? 'no-' : ''}${field.flag}\``.replace(/.+/, field.isRequired ? '**$&**' : '$&'),
      );
    return `| \`${name}${places.join('')}\` | ${operations[name].summary} | ${flags.join(' ')} |\n`;
  };
  const sections = Object.entries(TOPICS).map(([topic, words]) => {
    const names = words.flatMap((word) => commands.filter((name) => name.split(' ')[0] === word));
    return `\n### ${topic}\n\n| Command | What it does | Flags |\n| --- | --- | --- |\n${names.map(line).join('')}`;
  });
  const page = join(import.meta.dirname, '..', '..', 'docs', 'reference', 'cli.md');
  const [opening] = readFileSync(page, 'utf8').split('\n### ');
  await expect(opening + sections.join('')).toMatchFileSnapshot(page);
});

test('the end of a page is printed whole, as --after takes it', () => {
  expect(forPeople({ next: [4.123456789, 17] })).toBe('next: 4.123456789,17');
});

test('results read as lines and tables, and a name cannot command the terminal', () => {
  const result = { name: '\u001b[2Jdrive', warnings: [], rangeM: 1234.56789, rows: [{ id: 7, note: 'a' }, { id: 12 }] };
  expect(forPeople(result).split('\n')).toEqual([
    'name:  [2Jdrive',
    'warnings: none',
    'rangeM: 1234.6',
    'rows:',
    '┌────┬──────┐',
    '│ id │ note │',
    '├────┼──────┤',
    '│  7 │ a    │',
    '│ 12 │      │',
    '└────┴──────┘',
  ]);
});

test('a table that is wider than the terminal goes on below, and loses no column', () => {
  const rows = [{ id: 7, name: 'drive', frames: 120, kind: 'fmcw' }];
  const lines = forPeople({ rows }, 23).split('\n');
  expect(lines.filter((line) => line.includes('7'))).toEqual(['│  7 │ drive │    120 │', '│  7 │ fmcw │']);
});

test('a log gets each warning at once, and progress only every few seconds', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const log = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const bar = createProgressBar(false);
  for (let second = 0; second < 12; second++, vi.advanceTimersByTime(1000))
    bar.show({ stage: 'Reading', fraction: second / 20, warning: second === 1 ? 'Careful.' : undefined });
  bar.stop();
  expect(log.mock.calls.flat()).toEqual(['Careful.', '25% Reading', '50% Reading']);
  vi.useRealTimers();
  log.mockRestore();
});
