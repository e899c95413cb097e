import { noiseFloorOf } from '@main/domain/plane';
import * as fc from 'fast-check';
import { test } from 'vitest';

test('the noise floor of a few cells is their median, whatever their signs and sizes', async () => {
  await fc.assert(
    fc.property(fc.float32Array({ minLength: 1, maxLength: 1024, noNaN: true, size: 'max' }), (cells) => {
      return noiseFloorOf(cells) === cells.toSorted()[cells.length >> 1];
    }),
    { numRuns: 40 },
  );
});
