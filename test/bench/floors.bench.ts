// Each file in floors/ exports rows of { work, floor, ours, theirs }. `ours` and `theirs` give milliseconds, and `floor`
// is the least that theirs over ours may be. A row that misses it fails; one without its peer is only timed.
import { afterAll, expect, test } from 'vitest';
import { THREADS } from './peers';
import { printTable, rounded } from './timing';

const rows = Object.values(import.meta.glob('./floors/*.ts', { eager: true, import: 'default' })).flat();
const lines = [];

for (const { work, floor, ours, theirs } of rows) {
  test(work, async () => {
    const [theirsMs, oursMs] = [await theirs(), await ours()];
    const ratio = theirsMs / oursMs;
    const verdict = ratio < floor ? ', missed' : '';
    lines.push([work, rounded(oursMs), rounded(theirsMs), rounded(ratio), `${floor}${verdict}`]);
    if (theirsMs !== undefined) expect(ratio).toBeGreaterThanOrEqual(floor);
  });
}

afterAll(() => {
  printTable([[`Work, on ${THREADS} threads`, 'Ours (ms)', 'Theirs (ms)', 'Times as fast', 'Floor'], ...lines]);
  if (!process.env.RADARDESK_REFERENCE)
    process.stdout.write(
      'Set RADARDESK_REFERENCE to the folder of the baseline scripts to compare (docs/developing/development.md).\n',
    );
});
