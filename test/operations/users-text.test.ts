import { operationNamed, operations } from '@main/operations';
import { fieldsOf } from '@main/operations/fields';
import { parse } from 'csv-parse/sync';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { framesOf, radar, target } from '../support/importing';
import { scratchLibrary } from '../support/library';
import { writeFrames } from '../support/recordings';

const NAMES = ['../../../out', '=1+1', '<script>"x"</script>', "a'); DROP TABLE labels; --", '..', 'CON'];

test('hostile names stay text in tables, reports and the paths of exports', async () => {
  const { run, folder } = scratchLibrary();
  const name = NAMES.join(' ');
  await run('import', { path: await writeFrames(folder, radar, framesOf(NAMES.length)), name });
  for (const [frame, className] of NAMES.entries()) {
    await run('class add', { name: className });
    await run('label add', { recording: 1, frame, class: className, ...target });
  }
  await run('dataset create', { name, from: [1] });
  await run('detect', { recordings: [1] });
  const before = readdirSync(folder);
  const place = (file) => join(folder, 'a', 'b', file);
  const formats = ['imagefolder', 'coco', 'yolo'];
  for (const format of formats) await run('export', { dataset: 1, format, out: place(format) });
  await run('label export', { recording: 1, out: place('labels.csv') });
  for (const format of ['csv', 'html']) await run('run export', { run: 1, format, out: place(`run.${format}`) });

  expect(readdirSync(folder).sort()).toEqual(['a', ...before].sort());
  expect(readdirSync(join(folder, 'a'))).toEqual(['b']);
  expect(readdirSync(place('')).sort()).toEqual([...formats, 'labels.csv', 'run.csv', 'run.html'].sort());
  expect(readdirSync(place('imagefolder/train'))).toHaveLength(4 + NAMES.length);
  const rows = parse(readFileSync(place('labels.csv')), { bom: true, columns: true });
  expect(rows.map((row) => row.class)).toEqual(NAMES.with(1, "'=1+1"));
  expect(readFileSync(place('run.html'), 'utf8')).toContain('&lt;script&gt;');
  for (const file of ['run.html', 'imagefolder/README.md'])
    expect(readFileSync(place(file), 'utf8')).not.toMatch(/(?<!\\)<script/);
});

test("every input that names files is marked, so that the window's gate checks it", () => {
  const unmarked = Object.keys(operations).flatMap((name) =>
    fieldsOf(operationNamed(name).input)
      .filter(
        ({ key, type, isPath }) =>
          type === 'text' && !isPath && /^(out|config|mesh|plan|backup)$|path|file|folder/i.test(key),
      )
      .map(({ key }) => `${name}: ${key}`),
  );
  // These name a folder of the Library's table, which is not on the disk.
  const ofTheLibrary = ['recording search', 'recording order', 'recording set', 'library hand-over', 'batch'];
  expect(unmarked).toEqual(ofTheLibrary.map((name) => `${name}: folder`));
});
