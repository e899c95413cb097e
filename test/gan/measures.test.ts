import { augmenter, CLASSICAL } from '@main/datasets/classical';
import { combinedScore } from '@main/domain/augmentation/gan';
import { copyFinder } from '@main/gan/copies';
import { coverageOf, kidOf, squaredDistance } from '@main/gan/likeness';
import { signatureOf, signatureSearch } from '@main/gan/signatures';
import { diagnose, isWorthKeeping } from '@main/gan/monitor';
import { estimateOf, verdictOf } from '@main/gan/verdict';
import { seededRandom } from '@main/signal/random';
import { mean, sort } from 'd3-array';
import { expect, test } from 'vitest';
import { toyCrops } from '../support/crops';

function cloud(seed, { count = 1000, size = 4, offset = 0, spread = 1 } = {}) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => random.fillNormal(new Float32Array(size), spread).map((x) => x + offset));
}

test('KID of two normal distributions is as their moments say', () => {
  // With the kernel (xy + 1)^3, the squared MMD is 3 (difference of means)^2 + 3 (of 2nd moments)^2 + (of 3rd)^2.
  const real = cloud(1, { size: 1, count: 4000 });
  expect(kidOf(real, cloud(2, { size: 1, count: 10, spread: 0, offset: 1 })) / (3 + 0 + 1)).toBeCloseTo(1, 0.7);
  expect(Math.abs(kidOf(cloud(1), cloud(2)))).toBeLessThan(0.01);
});

test('coverage is 1 - 2^-5 for one distribution, and falls when samples huddle', () => {
  expect(Math.abs(coverageOf(cloud(1), cloud(2)) - (1 - 2 ** -5))).toBeLessThan(0.02);
  expect(coverageOf(cloud(1), cloud(2, { spread: 0.1 }))).toBeLessThan(0.1);
});

test.each([
  [0.3259, 0.5312, 0.6518],
  [0.4904, 0.5636, 0.8728],
  [0.1963, 0.85, 0.3],
])("the combined score of %f and %f is the paper's %f", (generator, discriminator, printed) => {
  expect(combinedScore({ generator, discriminator })).toBeCloseTo(printed, 3);
});

test('shifted, mirrored and scaled training crops are copies, and new crops are not', () => {
  const shape = { planes: 1, rows: 11, columns: 61 };
  const labelled = toyCrops(300, 1, shape);
  const copies = copyFinder({ shape, training: labelled, heldOut: toyCrops(30, 2, shape) });
  const [disguise, random] = [augmenter(shape, { ...CLASSICAL, noisyShare: 0 }), seededRandom(1)];
  const shareOf = (crops) => crops.filter((crop) => copies.isCopy(crop)).length / crops.length;
  expect(shareOf(labelled.map(({ valuesDb }) => ({ valuesDb: disguise(valuesDb, random) })))).toBeGreaterThan(0.95);
  expect(shareOf(toyCrops(300, 3, shape))).toBe(0);
});

test('the search for signatures finds what comparing with all of them does', () => {
  const signatures = toyCrops(400, 1).map(({ valuesDb }) => signatureOf(valuesDb));
  const search = signatureSearch(signatures, 12);
  for (const { valuesDb } of toyCrops(30, 2)) {
    const signature = signatureOf(valuesDb);
    const meanDb = mean(valuesDb);
    expect(signature).toEqual(
      valuesDb
        .toSorted()
        .slice(-16)
        .map((level) => level - meanDb),
    );
    const byDistance = sort(signatures.keys(), (index) => squaredDistance(signature, signatures[index]));
    expect(search(signature)).toEqual(byDistance.slice(0, 12));
  }
});

test("intervals are Student's, and a gain within them is called no gain", () => {
  expect(estimateOf([1, 2, 3, 4, 5]).high).toBeCloseTo(3 + 2.7764 * Math.sqrt(0.5), 3);
  const withBoth = (both) =>
    verdictOf(
      Object.entries({ real: [0.8, 0.81, 0.79], gan: [0.7, 0.72, 0.7], classical: [0.9, 0.85, 0.8], both }).map(
        ([name, accuracies]) => ({ name, accuracies }),
      ),
    );
  expect(withBoth([0.92, 0.871, 0.82]).helps).toBe(true);
  expect(withBoth([0.95, 0.84, 0.81])).toMatchObject({
    helps: false,
    verdict: [/not shown/, /does harm/, /no clear difference/].map((words) => expect.stringMatching(words)),
  });
});

test('collapse is explained', () => {
  const after = (...coverages) =>
    diagnose({
      settings: { preset: 'gan' },
      history: [],
      keptStep: 0,
      checks: coverages.map((coverage, step) => ({ step, coverage })),
    }).join();
  expect(after(0.9, 0.8)).toBe('');
  expect(after(0.9, 0.1)).toContain('collapsed late');
  expect(after(0.1)).toContain('cover only 10 %');
});

test('a later generator is kept unless it is clearly worse than the best before it', () => {
  const earlier = [{ coverage: 0.8 }, { coverage: 0.77 }];
  expect([0.9, 0.78, 0.74].map((coverage) => isWorthKeeping({ coverage }, earlier))).toEqual([true, true, false]);
});
