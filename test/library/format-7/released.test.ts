import { closeLibrary, openLibrary } from '@main/library/library';
import { sum } from 'd3-array';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { scratchFolder } from '../../support/files';
import { runOn } from '../../support/library';
import { files, unpackReleased } from './unpack';

const folder = unpackReleased(scratchFolder(afterAll));
const library = openLibrary(join(folder, 'library'));
afterAll(() => closeLibrary(library));
const run = runOn(library);
const answers = JSON.parse(readFileSync(join(folder, 'answers.json'), 'utf8'));

it.each(answers)('answers $operation $input as the release did', async ({ operation, input, answer }) => {
  expect(JSON.parse(JSON.stringify(await run(operation, input)))).toMatchObject(answer);
});

it('keeps every stored file and its RD-Transformers', async () => {
  for (const name of Object.keys(files).filter((name) => /^library\/arrays\/./.test(name)))
    expect(readFileSync(join(folder, name)).equals(files[name]), name).toBe(true);
  const { models } = await run('transformer list');
  expect(models.filter(({ name }) => name.startsWith('fitted'))).toHaveLength(2);
});

it('redoes and undoes its history', async () => {
  const labels = async () => (await run('label list')).labels;
  const before = await labels();
  await run('redo');
  expect((await labels()).filter((label) => label.class === 'Radfahrer:in')).toMatchObject([{ frame: 3, rangeM: 12 }]);
  await run('undo');
  expect(await labels()).toEqual(before);
  await run('undo');
  expect((await run('verdict list', { recording: 'street' })).verdicts).toEqual([]);
});

it('carries on with its models, datasets and recordings', async () => {
  expect((await run('gan generate', { model: 'tiny', perClass: 4, keepCopies: true })).generated).toBeGreaterThan(0);
  expect((await run('export', { dataset: 'small', out: join(folder, 'small.npz') })).real).toBeGreaterThan(0);

  const { targets } = await run('run statistics', { run: 1 });
  expect(targets).toBeGreaterThan(20);
  const again = await run('detect', { recordings: ['pulsed'], model: 'fitted' });
  // The release finds 24 of the 31 known targets with this briefly trained model.
  expect((await run('run statistics', { run: again.run })).pd).toBeGreaterThanOrEqual(24 / 31);
  // A version from a review is remade from that review, and its own record stays.
  const version = (await run('transformer list')).models.find(({ details }) => details.improvement);
  const remade = await run('detect', { recordings: ['pulsed'], model: version.model });
  expect(remade.runs[0]).toMatchObject({ model: version.model, chain: { adaptation: 'off' } });
  expect(remade.detections).not.toEqual([]);
  const kept = (await run('transformer list')).models.find(({ model }) => model === version.model);
  expect(kept).toMatchObject({ ...version, details: { ...version.details, remade: { isReviewed: true } } });
  expect((await run('detect', { recordings: ['street'], lastFrame: 0 })).detections).not.toEqual([]);
  await run('library check');
});

it('exports its datasets whole, with held-out crops that are tied to training ones beside those', async () => {
  const { counts, unlabelled } = await run('dataset show', { dataset: 'small' });
  const out = join(folder, 'pictures');
  const { real, warnings } = await run('export', { dataset: 'small', format: 'imagefolder', unlabelled: true, out });
  expect(real).toBe(sum(Object.values(counts).flatMap(Object.values)) + unlabelled);
  // The validation take shows the same still clutter as two training ones.
  expect(warnings).toEqual([expect.stringContaining('2 held-out crops joined')]);
  expect(readFileSync(join(out, 'README.md'), 'utf8')).toContain(warnings[0]);

  // As that version split a recording: in time, through its tracks.
  library.db.exec(`UPDATE datasetCrops SET split = 'test' WHERE labelId IS NOT NULL AND frame > 3;
    UPDATE datasetFrames SET split = 'test' WHERE frame > 3;
    UPDATE datasets SET details = json_set(details, '$.mayLeak', json('true'))`);
  const cut = await run('export', { dataset: 'labelled', format: 'imagefolder', out: join(folder, 'cut') });
  const { crops } = JSON.parse(readFileSync(join(cut.path, 'manifest.json'), 'utf8'));
  expect(crops.map(({ split }) => split)).toEqual(Array(12).fill('train'));
  expect(cut.warnings).toEqual([expect.stringContaining('Nothing is left to test on')]);

  const yolo = await run('export', { dataset: 'labelled', format: 'yolo', out: join(folder, 'yolo') });
  expect(readdirSync(join(yolo.path, 'images'))).toEqual(['train']);
});
