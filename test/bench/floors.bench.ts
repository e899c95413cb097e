// Each file in floors/ exports rows of { work, floor, ours, theirs }. `ours` and `theirs` give milliseconds, and `floor`
// is the least that theirs over ours may be.
import { afterAll, test } from 'vitest';
import { THREADS } from './peers';

const rows = Object.values(import.meta.glob('./floors/*.ts', { eager: true, import: 'default' })).flat();
const rounded = (value) => (value ? Number(value.toPrecision(3)) : '-');
const lines = [];

for (const { work, floor, ours, theirs } of rows) {
  test(work, async () => {
    const [theirsMs, oursMs] = [await theirs(), await ours()];
    const ratio = theirsMs / oursMs;
    const verdict = ratio < floor ? ', missed' : '';
    lines.push([work, rounded(oursMs), rounded(theirsMs), rounded(ratio), `${floor}${verdict}`]);
  });
}

afterAll(() => {
  const table = [[`Work, on ${THREADS} threads`, 'Ours (ms)', 'Theirs (ms)', 'Times as fast', 'Floor'], ...lines];
  const widths = table[0].map((_, column) => Math.max(...table.map((line) => String(line[column]).length)));
  const rule = widths.map((width) => '-'.repeat(width));
  for (const line of table.toSpliced(1, 0, rule))
    process.stdout.write(`| ${line.map((cell, column) => String(cell).padEnd(widths[column])).join(' | ')} |\n`);
  if (!process.env.RADARDESK_REFERENCE)
    process.stdout.write('Set RADARDESK_REFERENCE to the folder of the baseline scripts to compare (docs/speed.md).\n');
});
