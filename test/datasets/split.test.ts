import { splitCrops } from '@main/datasets/split';
import { seededRandom } from '@main/signal/random';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

let made = 0;
const crop = (fields) => ({ classId: 0, recording: 'a', trackId: null, fingerprint: `#${made++}`, ...fields });
const frames = (first, count, fields) =>
  Array.from({ length: count }, (_, index) => crop({ frame: first + index, ...fields }));
const split = (items, seed = 1) => splitCrops(items, seededRandom(seed));

function expectOnOneSide(placed, keyOf) {
  for (const [key, members] of Map.groupBy(placed, keyOf))
    if (key !== null) expect(new Set(members.map((member) => member.split)).size).toBe(1);
}

test('no group, track or repeated crop straddles splits, and every class can be trained on', async () => {
  const anyCrop = fc.record({
    classId: fc.nat(2),
    recording: fc.constantFrom('a', 'b', 'c', 'd'),
    frame: fc.nat(200),
    trackId: fc.option(fc.nat(5), { freq: 2 }),
    fingerprint: fc.nat(400).map(String),
  });
  await fc.assert(
    fc.property(fc.array(anyCrop, { minLength: 1, maxLength: 120, size: 'max' }), fc.nat(), (items, seed) => {
      const { placed } = split(items, seed);
      expectOnOneSide(placed, ({ groupName }) => groupName);
      expectOnOneSide(placed, ({ fingerprint }) => fingerprint);
      expectOnOneSide(placed, ({ recording, trackId }) => (trackId === null ? null : `${recording}${trackId}`));
      const classesOf = (crops) => new Set(crops.map(({ classId }) => classId));
      expect(classesOf(placed.filter((item) => item.split === 'train'))).toEqual(classesOf(items));
    }),
  );
});

test('one crop, or one track, goes to training', () => {
  for (const items of [frames(0, 1), frames(0, 100, { trackId: 1 })]) {
    const { placed, splitBy } = split(items);
    expect(placed.map((item) => item.split)).toEqual(items.map(() => 'train'));
    expect(splitBy).toEqual({});
  }
});

test('recordings stay whole where there are enough of them', () => {
  const { placed, splitBy } = split([...'abcde'].flatMap((recording) => frames(0, 50, { recording })));
  expect(splitBy).toEqual({ val: 'recording', test: 'recording' });
  expect(placed).toHaveLength(250);
  expectOnOneSide(placed, ({ recording }) => recording);
});

test('one untracked recording is split by time, with a gap at each border', () => {
  const { placed, splitBy } = split(frames(0, 400));
  expect(splitBy).toEqual({ val: 'time block', test: 'time block' });
  const gaps = placed
    .slice(1)
    .flatMap((item, index) => (item.split === placed[index].split ? [] : item.frame - placed[index].frame));
  expect(Math.min(...gaps)).toBeGreaterThan(5);
  expect(placed.length).toBeGreaterThan(360);
});

test('tracks that all overlap in time are split by track', () => {
  const items = [0, 1, 2, 3, 4, 5].flatMap((trackId) => frames(0, 40, { trackId, classId: trackId % 2 }));
  const { placed, splitBy } = split(items);
  expect(splitBy).toEqual({ val: 'track', test: 'track' });
  expect(new Set(placed.map((item) => `${item.split}${item.classId}`)).size).toBe(6);
});

test('a repeat of a chosen test crop is left out of training', () => {
  const items = [
    crop({ fingerprint: 'same' }),
    crop({}),
    crop({ recording: 'b', fingerprint: 'same', isForTest: true }),
  ];
  expect(split(items).placed.map((item) => [item.recording, item.split])).toEqual([
    ['a', 'train'],
    ['b', 'test'],
  ]);
});
