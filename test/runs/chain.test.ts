import { Cancelled } from '@main/domain/errors';
import { reportNothing } from '@main/domain/progress';
import { findRun } from '@main/library/runs/runs';
import { detectionTask } from '@main/runs/detection-task';
import { expect, test } from 'vitest';
import { radarOf, ground, rain, sceneOf } from '../detect/pulsed-scenes';
import { scratchLibrary } from '../support/library';
import { importFrames } from '../support/recordings';

const radar = radarOf({ pulses: 16 });
const withoutIds = ({ detections }) => detections.map(({ frame, rangeM, score }) => [frame, rangeM, score]);

async function importing(options, change = (frame) => frame) {
  const scratch = scratchLibrary();
  const { frames } = sceneOf(radar, [[0.8, 0.3, 22]], options);
  return { ...scratch, recordings: [await importFrames(scratch.run, scratch.folder, radar, frames.map(change))] };
}

test('a recipe is kept by name, single settings go over it, and a run records its own', async () => {
  const { run, recordings } = await importing({ frameCount: 4 });
  await run('recipe save', { name: 'Coast', dopplerWindow: 'hann', slowestMps: 50 });
  const found = await run('detect', { recordings, detector: 'ca-cfar', recipe: 'coast', slowestMps: 100 });
  await run('recipe remove', { recipe: 'Coast' });
  expect(found.chain).toEqual(
    expect.arrayContaining([
      { step: 'Doppler window', value: 'hann', by: 'you' },
      { step: 'Least speed', value: '100 m/s', by: 'you' },
      { step: 'Range window', value: 'none', by: 'data' },
    ]),
  );
  expect(found.pfaBasis).toMatch(/calculated/);
  await run('recipe save', { name: 'Again', run: found.run });
  expect(withoutIds(await run('detect', { recordings, detector: 'ca-cfar', recipe: 'Again' }))).toEqual(
    withoutIds(found),
  );
});

test('first marks come before the network has adapted, and leave no trace, even across a stop', async () => {
  const { run, recordings } = await importing({ adds: [rain()], frameCount: 40 });
  const whole = await run('detect', { recordings });
  expect(whole.pfaBasis).toMatch(/extrapolated: on this recording's background/);
  expect((await run('transformer list')).models).toHaveLength(1);

  const stop = async ({ stage }) => stage === 'Learning the background' && Promise.reject(new Cancelled());
  await expect(run('detect', { recordings }, stop)).rejects.toThrow(Cancelled);
  const [stopped] = (await run('run list')).runs;
  expect(stopped).toMatchObject({ state: 'stopped', isPreview: true });
  expect(stopped.counts.unreviewed).toBeGreaterThan(30);
  const resumed = await run('run resume', { runs: [stopped.id] }, reportNothing);
  expect([withoutIds(resumed), resumed.cellsTested]).toEqual([withoutIds(whole), whole.cellsTested]);
  expect((await run('run list')).runs[0].counts.unreviewed).toBe(whole.detections.length);
});

test('a step that cannot be taken says so', async () => {
  const { run, recordings } = await importing({ frameCount: 3 });
  const asked = { clutterMap: 'on', mti: 'at-rest', spurRemoval: 'on', adaptation: 'on', rangeWindow: 'hann' };
  const { runs } = await run('detect', { recordings, detector: 'amf,ca-cfar,rd-transformer', ...asked });
  expect(runs.map(({ chain }) => chain.cautions.map((caution) => caution.split('"')[1]))).toEqual([
    ['MTI at-rest', 'Clutter map on', 'Spur removal on', 'Adaptation on'],
    ['Clutter map on', 'Spur removal on', 'Adaptation on'],
    ['MTI at-rest', 'Clutter map on', 'Spur removal on', 'Adaptation on'],
  ]);
});

test("a run's own chain leads to the same notch and detections again, as a saved recipe needs", async () => {
  const { run, recordings } = await importing({ adds: [ground()], frameCount: 8 });
  const first = await run('detect', { recordings, detector: 'mti' });
  await run('recipe save', { name: 'Again', run: first.run });
  const again = await run('detect', { recordings, detector: 'mti', recipe: 'Again' });
  const tapered = await run('detect', { recordings, detector: 'mti', rangeWindow: 'blackman' });
  expect(withoutIds(again)).toEqual(withoutIds(first));
  for (const { runs } of [again, tapered]) expect(runs[0].chain.notch).toEqual(first.runs[0].chain.notch);
});

test('a run that has begun goes on with the chain that it recorded, and not with a new survey', async () => {
  const { run, library, recordings } = await importing({ frameCount: 3 });
  const begun = findRun(library, (await run('detect', { recordings, detector: 'ca-cfar' })).run);
  const chain = { ...begun.chain, notch: { centre: 0.1, width: 0.01, depthDb: 30 } };
  expect((await detectionTask(library, { ...begun, chain }, reportNothing)).chain).toEqual(chain);
});

test.each([
  [0, 'all zero'],
  [7, 'all the same'],
])('samples that are all %i are refused', async (value, cause) => {
  const { run, recordings } = await importing({ frameCount: 3 }, (frame) => ({ ...frame, iq: frame.iq.fill(value) }));
  await expect(run('detect', { recordings })).rejects.toThrow(cause);
  expect((await run('run list')).runs).toEqual([]);
});

test('clipped samples are named, and others are not', async () => {
  const cautionsAt = async (limit) => {
    const clip = (frame) => ({ ...frame, iq: frame.iq.map((part) => Math.max(-limit, Math.min(limit, part))) });
    const { run, recordings } = await importing({ frameCount: 2 }, clip);
    return (await run('detect', { recordings, detector: 'ca-cfar' })).runs[0].chain.cautions;
  };
  // Noise of unit power passes 1.5 in 3.4 % of its parts.
  expect([await cautionsAt(1.5), await cautionsAt(100)]).toEqual([[expect.stringMatching(/^3\.\d.*clipped/)], []]);
});
