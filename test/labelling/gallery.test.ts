import { foldsOf } from '@main/labelling/gallery/folds';
import { range } from 'd3-array';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { addCropSet, toyCrops } from '../support/crops';
import { contents, framesOf, radar, target } from '../support/importing';
import { scratchLibrary } from '../support/library';
import { importFrames } from '../support/recordings';

const keysOf = ({ crops }) => crops.map(({ crop }) => crop);

async function mixedLibrary() {
  const { library, run, folder } = scratchLibrary();
  const crops = toyCrops(30, 1).map((crop, index) => (index < 27 ? crop : { ...crop, classId: null }));
  const set = addCropSet(library, 'toys', crops);
  const recording = await importFrames(run, folder, radar, framesOf(2));
  for (const frame of [0, 1]) await run('label add', { recording, frame, class: 'truck', ...target });
  return { library, run, set, recording };
}

test('labels and imported crops are one list, filtered and paged by key', async () => {
  const { run, set, recording } = await mixedLibrary();
  const all = await run('crop list');
  expect(all.counts).toEqual([
    { class: 'car', count: 9 },
    { class: 'pedestrian', count: 9 },
    { class: 'truck', count: 11 },
    { count: 3 },
  ]);
  const totals = [{ recording }, { recording: set, class: 'truck' }, { isUnlabelled: true }, { origin: 'person' }];
  expect(await Promise.all(totals.map(async (filter) => (await run('crop list', filter)).total))).toEqual([2, 9, 3, 2]);

  const pages = [await run('crop list', { limit: 8 })];
  while (pages.at(-1).next) pages.push(await run('crop list', { limit: 8, after: pages.at(-1).next }));
  expect(pages.map(({ crops }) => crops.length)).toEqual([8, 8, 8, 8]);
  expect(pages.flatMap(keysOf)).toEqual(keysOf(all));
});

test('a bulk change of both kinds is one step, and a bad key changes nothing', async () => {
  const { library, run, set, recording } = await mixedLibrary();
  // The log of edits records an undo too.
  const rows = () => contents(library).filter(([table]) => !/^(history|edits)/.test(table));
  const [before, crops] = [rows(), keysOf(await run('crop list')).slice(25)];
  await expect(run('crop remove', { crops: [...crops, 999] })).rejects.toThrow(/no crop 999/);
  expect(rows()).toEqual(before);

  await run('crop relabel', { crops, class: 'motorcycle' });
  expect(keysOf(await run('crop list', { class: 'motorcycle', state: 'confirmed' }))).toEqual(crops);
  await run('crop remove', { crops });
  expect((await run('label list', { recording })).labels).toEqual([]);
  expect((await run('recording list')).recordings.find(({ id }) => id === set).frameCount).toBe(25);
  await run('undo');
  expect((await run('undo')).title).toBe('relabel 7 crops');
  expect(rows()).toEqual(before);
});

test('a change too large for one transaction is still one step', async () => {
  const { library, run } = scratchLibrary();
  addCropSet(library, 'many', toyCrops(2400, 1));
  await run('crop remove', { crops: [...(await run('crop keys')).keys] });
  await run('undo');
  expect((await run('crop list')).total).toBe(2400);
});

test('folds keep a track or a take whole, and lose no crop', async () => {
  const crop = fc.record({ classId: fc.nat(3), family: fc.nat(8), isImported: fc.boolean(), frame: fc.nat(200) });
  await fc.assert(
    fc.property(fc.array(crop), (drawn) => {
      const crops = drawn.map(({ family, isImported, ...rest }) => ({
        ...rest,
        recordingId: 1,
        trackId: isImported ? null : family,
        take: isImported ? `take ${family}` : null,
      }));
      const folds = foldsOf(crops);
      expect(new Set(folds.flat())).toEqual(new Set(crops));
      const families = folds.flatMap((fold) => [...new Set(fold.map(({ trackId, take }) => trackId ?? take))]);
      expect(new Set(families).size).toBe(families.length);
    }),
  );
});

test('wrong labels come first after a check, and leave the top once corrected', async () => {
  const { library, run } = scratchLibrary();
  const wrong = range(6, 150, 15);
  const crops = toyCrops(150, 2).map((crop, index) => (wrong.includes(index) ? { ...crop, classId: 3 } : crop));
  addCropSet(library, 'toys', crops);
  const top = () => run('crop list', { order: 'likely-mislabelled', limit: wrong.length });
  await expect(top()).rejects.toThrow('not been checked');
  expect(await run('crop check', { steps: 80 })).toMatchObject({ checked: 150, unchecked: 0 });
  const suspects = await top();
  expect(new Set(suspects.crops.map(({ frame }) => frame))).toEqual(new Set(wrong));
  await run('crop relabel', { crops: keysOf(suspects), class: 'car' });
  expect((await top()).crops[0].doubt).toBeLessThan(0.5);
});

test('synthetic crops vouch for nothing', async () => {
  const { library, run } = scratchLibrary();
  addCropSet(library, 'toys', toyCrops(30, 1));
  library.db.exec('UPDATE importedCrops SET isSynthetic = 1 WHERE position > 0');
  await expect(run('crop check')).rejects.toThrow(/too few confirmed labels/);
});

test('a check with too few labels says so', async () => {
  const { run, recording } = await mixedLibrary();
  await expect(run('crop check', { recording })).rejects.toThrow(/too few confirmed labels/);
});
