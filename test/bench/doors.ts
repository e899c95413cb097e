import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { cliOn } from '../support/cli';
import { launchApp } from '../support/desktop';
import { settle } from '../support/screens';
import { call, watched } from './stalls';
import { elapsedMs, printTable, rounded } from './timing';

export const SCALES = [1, 10];

/** By task, then by door and scale. */
const figures = {};
export const note = (task, door, scale, measured) => ((figures[task] ??= {})[door + scale] = measured);

export function printTimes() {
  const rows = Object.entries(figures);
  const seconds = (row, door) => SCALES.map((scale) => rounded(row[door + scale]?.ms / 1000, 2));
  printTable([
    ['Seconds', 'Command line', 'At ten times', 'Window', 'At ten times'],
    ...rows.map(([task, row]) => [task, ...seconds(row, 'cli'), ...seconds(row, 'window')]),
  ]);
  const stalls = (row, key) => SCALES.map((scale) => rounded(row[`window${scale}`]?.[key], 2)).join(', ');
  printTable([
    ['Longest wait (ms)', 'Main process', 'Page', 'A query'],
    ...rows
      .filter(([, row]) => Object.values(row).some(({ pageMs }) => pageMs))
      .map(([task, row]) => [task, ...['mainMs', 'pageMs', 'queryMs'].map((key) => stalls(row, key))]),
  ]);
}

/** Times whole commands, and the same operations in a window. `library` is in `folder`. */
export function doorsOf(folder, scale) {
  const cli = cliOn(join(folder, 'library'));
  return {
    cli,
    command: async (task, ...args) => note(task, 'cli', scale, { ms: await elapsedMs(() => cli.json(...args)) }),
    async open() {
      const desk = await launchApp(folder, (error) => expect.fail(String(error)));
      onTestFinished(desk.quit);
      const watch = async (task, work) => note(task, 'window', scale, await watched(desk, work));
      return {
        ...desk,
        watch,
        job: (task, ...request) => watch(task, () => call(desk.page, ...request)),
        visit: (workspace) => desk.goTo(workspace).then(() => settle(desk.page)),
        async choose(path, kind) {
          await desk.answerDialogs(path);
          return desk.page.evaluate((asked) => window.radardesk.request('choosePath', asked), { kind, title: '' });
        },
      };
    },
  };
}
