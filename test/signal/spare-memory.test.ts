import { smallDoubles, smallFloats } from '@main/signal/small-arrays';
import { borrowFloats, handBack, usingOnce } from '@main/signal/spare-memory';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

test('lends a buffer again only once it is handed back, and only once', () => {
  const first = borrowFloats(1001);
  expect(borrowFloats(1001).buffer).not.toBe(first.buffer);
  handBack(first);
  handBack(first);
  expect(borrowFloats(1001).buffer).toBe(first.buffer);
  expect(borrowFloats(1001).buffer).not.toBe(first.buffer);
});

test('takes back all that was made from a frame, and nothing else', async () => {
  const own = new Float32Array(1002);
  const [made, madeOfMade, unrelated] = await usingOnce(own, async () => {
    const made = borrowFloats(1002, own);
    return [made, borrowFloats(1002, made), borrowFloats(1002, new Float32Array(1))];
  });
  const lentAgain = new Set([0, 1, 2, 3].map(() => borrowFloats(1002).buffer));
  expect([own, made, madeOfMade, unrelated].map(({ buffer }) => lentAgain.has(buffer))).toEqual([
    false,
    true,
    true,
    false,
  ]);
});

test('small arrays start empty and never overlap', async () => {
  await fc.assert(
    fc.property(fc.array(fc.tuple(fc.boolean(), fc.nat(1500)), { minLength: 20 }), (sizes) => {
      const arrays = sizes.map(([isDouble, length]) => (isDouble ? smallDoubles : smallFloats)(length));
      arrays.forEach((array, index) => array.forEach((value, at) => (array[at] = value + index)));
      return arrays.every((array, index) => array.every((value) => value === index));
    }),
    { numRuns: 20 },
  );
});
