import { seededRandom } from '@main/signal/random';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchLibrary } from '../support/library';
import { detectionsIn, importScene, storeRun } from '../support/runs';

const KEYS = {
  score: (found) => -found.score,
  time: (found) => found.frame,
  range: (found) => found.rangeM,
  speed: (found) => Math.abs(found.velocityMps),
};

async function allPages(run, request) {
  const found = [];
  let after;
  do {
    const page = await run('run queue', { ...request, after });
    found.push(...page.detections);
    after = page.next;
  } while (after);
  return found;
}

test('pages and counts agree with filtering and sorting everything', async () => {
  const scratch = scratchLibrary();
  const { run, library } = scratch;
  const recording = await importScene(scratch, { frameCount: 50 });
  const random = seededRandom(1);
  // Coarse values make many ties, and this many rows span two blocks and use each order's own index.
  const peaks = Array.from({ length: 20_000 }, () => ({
    frame: random.integer(50),
    rangeM: 400 * random.integer(30),
    velocityMps: 200 * (random.integer(7) - 3),
    score: 2 + random.integer(5000) / 200,
  }));
  const id = storeRun(library, recording, 50, peaks);
  await run('stretch add', { recording, lastFrame: 3 });
  await run('verdict set', { detections: [5, 50, 500], verdict: 'unsure' });
  const stored = library.db.prepare('SELECT * FROM detections').all();

  const request = fc.record({
    order: fc.constantFrom(...Object.keys(KEYS)),
    reverse: fc.boolean(),
    statuses: fc.subarray(['unreviewed', 'false-alarm', 'unsure'], { minLength: 1 }),
    pfa: fc.integer({ min: 400, max: 5000 }).map((step) => 10 ** (-step / 200)),
    rangeM: fc.constantFrom(undefined, [0, 11_000], [800, 1200]),
    speedMps: fc.constantFrom(undefined, [100, 700]),
  });
  await fc.assert(
    fc.asyncProperty(request, async (asked) => {
      const within = (value, span) => !span || (value >= span[0] && value <= span[1]);
      const passing = stored.filter(({ score }) => score >= -Math.log10(asked.pfa));
      const key = KEYS[asked.order];
      const expected = passing
        .filter((row) => asked.statuses.includes(row.status) && within(row.rangeM, asked.rangeM))
        .filter((row) => within(Math.abs(row.velocityMps), asked.speedMps))
        .sort(
          (a, b) => (key(a) - key(b) || (a.id - b.id) * (asked.order === 'score' ? -1 : 1)) * (asked.reverse ? -1 : 1),
        );
      const found = await allPages(run, { ...asked, run: id, limit: 3000 });
      expect(found.map((row) => row.id)).toEqual(expected.map((row) => row.id));

      const { counts } = (await run('run list', { pfa: asked.pfa })).runs[0];
      for (const status of asked.statuses)
        expect(counts[status]).toBe(passing.filter((row) => row.status === status).length);
    }),
    { numRuns: 25 },
  );
});

test('disagreement looks at the same place in another run, and similarity at place and strength', async () => {
  const scratch = scratchLibrary();
  const { run, library } = scratch;
  const recording = await importScene(scratch, { frameCount: 3 });
  const own = storeRun(library, recording, 3, [
    { rangeM: 1000, score: 30 },
    { rangeM: 5000, score: 6 },
    { rangeM: 9000, score: 5 },
    { rangeM: 5100, score: 9, frame: 2 },
  ]);
  const against = storeRun(library, recording, 2, [
    { rangeM: 1020, score: 29 },
    { rangeM: 5020, score: 3 },
  ]);
  const ranges = async (request) =>
    (await allPages(run, { run: own, limit: 1, ...request })).map(({ rangeM }) => rangeM);
  // The other run never looked at frame 2, so it cannot disagree there.
  expect(await ranges({ against, order: 'disagreement' })).toEqual([9000, 5000, 1000]);
  expect(await ranges({ against, disputed: true })).toEqual([5000, 9000]);
  const like = (await detectionsIn(run, own))[3].id;
  expect(await ranges({ like, order: 'similarity' })).toEqual([5100, 5000, 9000, 1000]);
  await expect(ranges({ order: 'disagreement' })).rejects.toThrow('--against');
});

test('comparisons reach every detection of a long run, however weak', async () => {
  const scratch = scratchLibrary();
  const { run, library } = scratch;
  const recording = await importScene(scratch, { frameCount: 300 });
  const random = seededRandom(3);
  const peaks = Array.from({ length: 6000 }, (_, index) => ({
    frame: Math.floor(index / 20),
    rangeM: 600 * (index % 20) + random.uniform(0, 200),
    velocityMps: random.uniform(-749, 749),
    snrDb: random.uniform(10, 25),
    score: random.uniform(4, 20),
  }));
  const own = storeRun(library, recording, 300, peaks);
  const rivals = peaks.map((peak, index) => ({ ...peak, score: index % 100 ? random.uniform(4, 20) : 2 }));
  const against = storeRun(library, recording, 300, rivals);
  const idsBy = (key) =>
    peaks
      .map((peak, index) => [key(peak, index), index + 1])
      .sort(([a], [b]) => a - b)
      .map(([, id]) => id);
  async function twoPages(request) {
    const first = await run('run queue', { run: own, limit: 40, ...request });
    const second = await run('run queue', { run: own, limit: 40, ...request, after: first.next });
    return [...first.detections, ...second.detections].map(({ id }) => id);
  }

  const disagreeing = idsBy((peak, index) => rivals[index].score - peak.score);
  expect(await twoPages({ against, order: 'disagreement' })).toEqual(disagreeing.slice(0, 80));
  expect(await twoPages({ against, order: 'disagreement', reverse: true })).toEqual(
    disagreeing.toReversed().slice(0, 80),
  );
  expect(await twoPages({ against, disputed: true })).toEqual(
    idsBy(({ score }) => -score).filter((id) => id % 100 === 1),
  );

  // The weakest, and the fastest, whose neighbours lie across the Doppler limit.
  const cell = 299_792_458 / 2e6;
  for (const like of [idsBy(({ score }) => score)[0], idsBy(({ velocityMps }) => velocityMps)[0]]) {
    const example = peaks[like - 1];
    const alike = idsBy(({ rangeM, velocityMps, snrDb }) => {
      const bins = Math.abs(velocityMps - example.velocityMps) / cell;
      return Math.hypot((rangeM - example.rangeM) / cell, Math.min(bins, 10 - bins), (snrDb - example.snrDb) / 3);
    });
    expect(await twoPages({ like, order: 'similarity' })).toEqual(alike.slice(0, 80));
    expect(await twoPages({ like, order: 'similarity', reverse: true })).toEqual(alike.toReversed().slice(0, 80));
  }
});
