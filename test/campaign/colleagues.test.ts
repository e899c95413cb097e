import { summarise } from '@main/operations/campaign/batch/summary';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { labelsIn, passWork, team } from '../support/campaign';
import { contents, target } from '../support/importing';

const NOTHING = { added: 0, changed: 0, deleted: 0, verdicts: 0, other: 0, disagreements: [] };
const classesIn = async (person) => (await labelsIn(person)).map((label) => label.class);
const idAt = async ({ run }, rangeM) => (await run('label list')).labels.find((label) => label.rangeM === rangeM).id;
const save = async ({ run, folder }, name) =>
  (await run('library hand-over', { all: true, out: join(folder, name) })).path;

/** Each sends before the other's file has come. */
async function cross(one, other, name) {
  const [first, second] = [await save(one, name), await save(other, name)];
  return [await one.run('library merge', { from: second }), await other.run('library merge', { from: first })];
}

test('two objects that pass each other, each labelled by another person, stay two whole tracks', async () => {
  const [ours, theirs] = await team(2);
  await ours.importLabels(['0,pedestrian,8,-40,0,1', '1,pedestrian,8,0,0,1', '2,pedestrian,8,40,0,1']);
  await theirs.importLabels(['0,pedestrian,8.1,40,0,1', '1,pedestrian,8.1,0,0,1', '2,pedestrian,8.1,-40,0,1']);
  expect(await passWork(theirs, ours)).toMatchObject({ ...NOTHING, added: 3 });
  expect((await labelsIn(ours)).map(({ track }) => track)).toEqual([0, 1, 0, 1, 0, 1]);
  expect(await passWork(theirs, ours)).toMatchObject(NOTHING);
  await passWork(ours, theirs);
  expect(await labelsIn(theirs)).toEqual(await labelsIn(ours));
});

test('where both imported one table, corrections arrive, and a deletion waits as a conflict', async () => {
  const [ours, theirs] = await team(2);
  const table = ['0,car,4,0,1,', '1,car,7,0,1,', '2,car,10,0,1,'];
  await ours.importLabels(table);
  await ours.run('undo');
  for (const person of [ours, theirs]) await person.importLabels(table);
  await theirs.run('label edit', { label: 1, rangeM: 12 });
  await theirs.run('label relabel', { labels: [2], class: 'truck' });
  await theirs.run('label remove', { labels: [3] });
  expect(await passWork(theirs, ours)).toMatchObject({ added: 0, changed: 2, disagreements: [{ theirs: 'deleted' }] });
  await ours.run('conflict resolve', { all: true, take: 'theirs' });
  expect(await labelsIn(ours)).toMatchObject([{ rangeM: 12 }, { class: 'truck' }]);
  expect(await passWork(ours, theirs)).toMatchObject(NOTHING);
});

test('hand-overs that cross make no conflict of two drawings of one object, and a later move arrives', async () => {
  const [ours, theirs] = await team(2);
  await ours.importLabels(['0,car,5,0,1,1', '1,car,6,0,1,1']);
  await theirs.importLabels(['0,car,5.1,0,1,1', '1,car,6.1,0,1,1']);
  await cross(ours, theirs, 'first');
  await theirs.run('label edit', { label: 2, rangeM: 6.5 });
  expect(await cross(ours, theirs, 'second')).toMatchObject([{ ...NOTHING, changed: 1 }, NOTHING]);
  expect(await labelsIn(ours)).toMatchObject([{ rangeM: 5 }, { rangeM: 6.5 }]);
});

test('old hand-overs after newer ones, also by way of a third person, bring nothing back', async () => {
  const [labeller, reviewer, lead] = await team(3);
  await labeller.importLabels(['0,car,5,0,1,1', '1,car,6,0,1,1', '2,car,9,0,1,']);
  await labeller.run('comment add', { recording: 1, text: '=1+1 <b>"007"</b>' });
  const files = [await save(labeller, 'old')];
  await reviewer.run('library merge', { from: files[0] });
  await reviewer.run('label remove', { labels: [await idAt(reviewer, 9)] });
  files.push(await save(reviewer, 'old'));
  await reviewer.run('track relabel', { track: 1, class: 'truck' });
  await passWork(reviewer, lead);
  const whole = contents(lead.library);
  for (const from of files) expect(await lead.run('library merge', { from })).toMatchObject(NOTHING);
  expect(contents(lead.library)).toEqual(whole);
  expect(await classesIn(lead)).toEqual(['truck', 'truck']);
  expect((await lead.run('comment list', { recording: 1 })).comments).toMatchObject([
    { text: '=1+1 <b>"007"</b>', madeBy: 'Labeller' },
  ]);
});

test.for([
  ['split', '1', [0, 1, 1], ['car', 'truck', 'truck']],
  ['joined', '2', [0, 0, 0], ['car', 'car', 'car']],
])(
  'a track that one person %s and another made longer goes on in the right track',
  async ([, second, tracks, classes]) => {
    const [ours, theirs] = await team(2, { table: ['0,car,5,0,1,1', `1,car,6,0,1,${second}`] });
    if (second === '2') await theirs.run('track merge', { label: 1, other: 2 });
    else
      await theirs.run('track relabel', {
        ...(await theirs.run('track split', { track: 1, frame: 1 })),
        class: 'truck',
      });
    await ours.importLabels(['2,car,7,0,1,']);
    await ours.run('track merge', { label: 2, other: 3 });
    await cross(ours, theirs, 'first');
    for (const person of [ours, theirs]) {
      expect((await labelsIn(person)).map(({ track }) => track)).toEqual(tracks);
      expect(await classesIn(person)).toEqual(classes);
    }
    expect(await cross(ours, theirs, 'second')).toMatchObject([NOTHING, NOTHING]);
  },
);

test.for([
  ['mine', { rangeM: 5, class: 'truck' }],
  ['theirs', { rangeM: 5.1, class: 'car' }],
])('a label that I changed and they drew anew is there once when I take %s', async ([take, label]) => {
  const [ours, theirs] = await team(2, { table: ['0,car,5,0,1,'] });
  await ours.run('label relabel', { labels: [1], class: 'truck' });
  await theirs.run('label remove', { labels: [1] });
  await theirs.importLabels(['0,car,5.1,0,1,', '0,car,11,0,1,']);
  await passWork(theirs, ours);
  await ours.run('conflict resolve', { all: true, take });
  await passWork(ours, theirs);
  for (const person of [ours, theirs]) expect(await labelsIn(person)).toMatchObject([label, { rangeM: 11 }]);
});

test('a class that takes the old name of a renamed one stays apart from it, there and back', async () => {
  const [ours, theirs] = await team(2, { table: ['0,car,5,0,1,'] });
  await ours.run('class edit', { class: 'car', name: 'vehicle' });
  await ours.importLabels(['1,car,6,0,1,', '2,vehicle,7,0,1,']);
  expect((await passWork(ours, theirs)).warnings).toEqual([
    expect.stringContaining('"vehicle" is taken as your "car"'),
  ]);
  await theirs.run('label edit', { label: await idAt(theirs, 6), rangeM: 6.5 });
  await passWork(theirs, ours);
  expect(await classesIn(ours)).toEqual(['vehicle', 'car', 'vehicle']);
});

test('a class that was emptied and put to another use does not bring its deleted labels back', async () => {
  const [ours, theirs] = await team(2);
  await ours.run('label add', { recording: 1, frame: 0, class: 'motorcycle', ...target });
  await passWork(ours, theirs);
  await ours.run('label remove', { labels: [1] });
  await ours.run('class edit', { class: 'motorcycle', name: 'drone' });
  expect(await passWork(theirs, ours)).toMatchObject(NOTHING);
  expect(await passWork(ours, theirs)).toMatchObject({ deleted: 1 });
});

test('a tag outlasts two spellings, and a change of spelling', async () => {
  const [ours, theirs] = await team(2);
  const tagsOf = async ({ run }) => (await run('recording search')).recordings[0].tags;
  await ours.run('recording tag', { recording: 1, add: ['rain', 'night'] });
  await theirs.run('recording tag', { recording: 1, add: ['Rain'] });
  await cross(ours, theirs, 'first');
  await ours.run('recording tag', { recording: 1, remove: ['night'] });
  await ours.run('recording tag', { recording: 1, add: ['Night'] });
  await cross(ours, theirs, 'second');
  expect([await tagsOf(ours), await tagsOf(theirs)]).toEqual([
    ['Night', 'rain'],
    ['Night', 'Rain'],
  ]);
});

test('a recording whose files are away gets none of the work, and the preview says so', async () => {
  const [ours, theirs] = await team(2, { table: ['0,car,5,0,1,'] });
  await theirs.run('label remove', { labels: [1] });
  await theirs.importLabels(['0,truck,9,0,1,']);
  await theirs.run('frame complete', { recording: 1, frame: 0 });
  renameSync(ours.source, `${ours.source} away`);
  const [from, whole] = [await save(theirs, 'work'), contents(ours.library)];
  for (const dryRun of [true, false])
    expect(await ours.run('library merge', { from, dryRun })).toMatchObject({
      ...NOTHING,
      warnings: [expect.stringContaining('no longer there')],
    });
  expect(contents(ours.library)).toEqual(whole);
});

test("a batch's warning names its recordings, unless it holds for all", () => {
  const attempt = (name, ...warnings) => ({ recordings: [{ name }], outcome: { value: { warnings } } });
  expect(summarise([attempt('a', 'Slow.'), attempt('b', 'Slow.', 'No camera.')]).warnings).toEqual([
    'Slow.',
    '"b": No camera.',
  ]);
});
