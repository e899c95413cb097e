// Random edits on real libraries. Each object has a place of its own, by which the tests know it in any of them.
import { undoable } from '@main/library/history';
import { addTrack, changeLabels, labelWriter, listLabels, removeLabels } from '@main/library/labels/labels';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { labelsIn, passWork, team } from '../support/campaign';
import { contents } from '../support/importing';

const numRuns = Number(process.env.RADARDESK_MERGE_RUNS ?? 5);
const BOX = { azimuthDeg: 0, velocityMps: 1, rangeExtentM: 1, azimuthExtentDeg: 9, velocityExtentMps: 1 };
const placeOf = (object) => ({ frame: object % 3, rangeM: 3 + 2 * object });
const objectOf = ({ rangeM }) => Math.round((rangeM - 3) / 2);

const edit = (...actions) => fc.record({ action: fc.constantFrom(...actions), object: fc.nat(4), value: fc.nat(2) });

function make({ library }, { action, object, value }) {
  const labels = listLabels(library, {});
  const label = labels.find((one) => objectOf(one) === object);
  const write = labelWriter(library);
  const cropId = () => library.db.prepare("INSERT INTO crops VALUES (NULL, '[]', x'')").run().lastInsertRowid;
  const trackFor = ({ frame }) =>
    labels
      .map(({ trackId }) => trackId)
      .filter((id) => id && !labels.some((one) => one.trackId === id && one.frame === frame))[value] ??
    addTrack(library, 1);
  const fresh = { ...BOX, ...placeOf(object), recordingId: 1, classId: value, origin: 'person', isConfirmed: true };
  const actions = {
    add: () => label ?? write({ ...fresh, cropId: cropId() }),
    relabel: () => label && changeLabels(library, [label.id], { classId: value }),
    move: () => label && write({ ...label, azimuthDeg: value }),
    mark: () => label && changeLabels(library, [label.id], { isParked: value > 0 }),
    remove: () => label && removeLabels(library, [label.id]),
    track: () => label && changeLabels(library, [label.id], { trackId: trackFor(label) }),
  };
  undoable(library, { title: action }, actions[action]);
}

function clear({ library }) {
  for (const table of ['historySteps', 'labels', 'lineages', 'edits', 'conflicts', 'tracks', 'crops'])
    library.db.exec(`DELETE FROM ${table}`);
}

/** What three-way merging means, for one label, written without versions. */
function expected(base, mine, theirs, side) {
  const chosen = side === 'mine' ? mine : theirs;
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  if (same(mine, theirs) || same(base, theirs)) return { label: mine };
  if (same(base, mine)) return { label: theirs };
  if (!mine || !theirs) return { label: chosen, clashes: true };
  const keys = Object.keys(base);
  const clashing = keys.filter((key) => new Set([base[key], mine[key], theirs[key]]).size === 3);
  const valueOf = (key) => (clashing.includes(key) ? chosen : mine[key] === base[key] ? theirs : mine)[key];
  return { label: Object.fromEntries(keys.map((key) => [key, valueOf(key)])), clashes: clashing.length > 0 };
}

test('from a common base, every change of either side is kept, and only a true clash is a conflict', async () => {
  const [ours, theirs] = await team(2);
  const edits = fc.array(edit('relabel', 'move', 'mark', 'remove'), { minLength: 4, maxLength: 12 });
  const byObject = async (person) => new Map((await labelsIn(person)).map((label) => [objectOf(label), label]));
  const property = fc.asyncProperty(edits, edits, fc.constantFrom('mine', 'theirs'), async (own, others, take) => {
    [ours, theirs].forEach(clear);
    for (let object = 0; object < 5; object++) make(ours, { action: 'add', object, value: 0 });
    await passWork(ours, theirs);
    const base = await byObject(ours);
    for (const one of own) make(ours, one);
    for (const one of others) make(theirs, one);
    const [mine, their] = [await byObject(ours), await byObject(theirs)];
    const wanted = [...base].map(([object, label]) => expected(label, mine.get(object), their.get(object), take));

    const { disagreements } = await passWork(theirs, ours);
    expect(disagreements).toHaveLength(wanted.filter(({ clashes }) => clashes).length);
    await ours.run('conflict resolve', { all: true, take });
    expect(await byObject(ours)).toEqual(
      new Map(wanted.flatMap(({ label }) => (label ? [[objectOf(label), label]] : []))),
    );
    expect((await passWork(ours, theirs)).disagreements).toEqual([]);
    expect(await labelsIn(theirs)).toEqual(await labelsIn(ours));
  });
  await fc.assert(property, { numRuns });
}, 600_000);

test('among three, in any order: a merge is one step, twice is once, and all end up alike', async () => {
  const people = await team(3);
  const who = fc.nat(2);
  const move = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({ who, edit: edit('add', 'add', 'relabel', 'move', 'mark', 'remove', 'track', 'track') }),
    },
    {
      weight: 2,
      arbitrary: fc.record({
        who,
        from: fc.integer({ min: 1, max: 2 }),
        take: fc.constantFrom('mine', 'theirs', undefined),
      }),
    },
    fc.record({ who, isUndo: fc.constant(true) }),
  );
  const seen = async (person) => [await person.run('label list'), await person.run('conflict list')];

  async function checkedMerge(from, to, take) {
    const [before, steps] = [await seen(to), contents(to.library)];
    await passWork(from, to);
    const [after, whole] = [await labelsIn(to), contents(to.library)];
    await passWork(from, to);
    expect(contents(to.library)).toEqual(whole);
    if (JSON.stringify(whole) !== JSON.stringify(steps)) {
      await to.run('undo');
      expect(await seen(to)).toEqual(before);
      await (take ? to.run('redo') : passWork(from, to));
      expect(await labelsIn(to)).toEqual(after);
    }
    if (take) await to.run('conflict resolve', { all: true, take });
    const labels = listLabels(to.library, {});
    const seats = labels.flatMap(({ trackId, frame }) => (trackId ? `${trackId} ${frame}` : []));
    expect(new Set(seats).size).toBe(seats.length);
    expect((await to.run('recording search')).recordings).toMatchObject([
      { labelCount: labels.length, labelledFrames: new Set(labels.map(({ frame }) => frame)).size },
    ]);
  }

  const property = fc.asyncProperty(fc.array(move, { minLength: 15, maxLength: 40 }), async (moves) => {
    people.forEach(clear);
    for (const { who: index, edit: made, from, take } of moves) {
      const person = people[index];
      if (made) make(person, made);
      else if (from) await checkedMerge(people[(index + from) % 3], person, take);
      else if ((await person.run('history')).undo) await person.run('undo');
    }
    const [lead, ...others] = people;
    for (const person of people) await person.run('conflict resolve', { all: true, take: 'mine' });
    for (const other of others) await checkedMerge(other, lead, 'theirs');
    for (const other of others) {
      expect((await passWork(lead, other)).disagreements).toEqual([]);
      expect(await labelsIn(other)).toEqual(await labelsIn(lead));
    }
  });
  await fc.assert(property, { numRuns });
}, 600_000);
