import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { cliOn } from '../support/cli';
import { scratchFolder } from '../support/files';

const folder = scratchFolder(afterAll);
const cli = cliOn(join(folder, 'library'));
const truthOf = ({ path }) => JSON.parse(readFileSync(join(path, 'truth.json'), 'utf8'));
const detectionsOf = ({ recording }) =>
  cli.json('detect', recording, '--detector', 'ca-cfar', '--pfa', 1e-7).detections;

test('placed point targets are imported, and detected where their truth says', () => {
  const target = JSON.stringify({ rangeM: 6000, velocityMps: -200, azimuthDeg: 25 });
  const made = cli.json(
    'simulate',
    'points',
    '--frames',
    2,
    '--target',
    target,
    '--rcs',
    10,
    '--channels',
    4,
    '--name',
    'Inbound',
  );
  expect(made).toMatchObject({ kind: 'pulsed', frames: 2, name: 'Inbound', warnings: [] });
  const truth = truthOf(made);
  expect(truth.map(({ rangeM }) => rangeM)).toEqual([6000, 5990]);
  expect(detectionsOf(made)).toMatchObject(
    truth.map(({ frame, rangeM, snrDb }) => ({
      frame,
      rangeM: expect.closeTo(rangeM, -1),
      azimuthDeg: expect.closeTo(25, 0),
      snrDb: expect.closeTo(snrDb, -0.5),
    })),
  );
});

test('the same settings give the same recording, and another seed another', () => {
  const simulate = (...more) =>
    cli.json(
      'simulate',
      'points',
      '--frames',
      2,
      '--clutter',
      '--interference',
      '--swerling',
      1,
      '--echo',
      'sinc',
      ...more,
    );
  const first = simulate();
  expect(truthOf(first)).toHaveLength(6);
  expect(simulate().recording).toBe(first.recording);
  expect(simulate('--seed', 2).recording).not.toBe(first.recording);
});

test('a plate from an OBJ file has the echo of the built-in one', () => {
  writeFileSync(join(folder, 'plate.obj'), 'v 0 0 0\nv 100 0 0\nv 100 100 0\nv 0 100 0\nf 1 2 3 4\n');
  const flight = ['--frames', 1, '--heading', 0, '--turn', 0, '--size', 2];
  const fromFile = cli.json(
    'simulate',
    'mesh',
    '--mesh',
    join(folder, 'plate.obj'),
    '--out',
    join(folder, 'out'),
    ...flight,
  );
  const [{ snrDb, rangeM }] = truthOf(cli.json('simulate', 'mesh', '--shape', 'plate', ...flight));
  expect(truthOf(fromFile)[0].snrDb).toBeCloseTo(snrDb, 2);
  expect(detectionsOf(fromFile)).toMatchObject([{ rangeM: expect.closeTo(rangeM, -1) }]);
});

test('a street comes with its camera', () => {
  const { recording } = cli.json('simulate', 'street', '--frames', 2);
  expect(cli.json('recording', 'show', recording)).toMatchObject({
    kind: 'fmcw',
    hasCamera: true,
    hasTruth: true,
    isSimulated: true,
  });
});

test.each([
  [['points', '--bandwidth-mhz', 20], /wider than the sample rate/],
  [['points', '--pulses', 1024, '--frames', 100_000], /20 GB/],
  [['points', '--out', folder], /not empty/],
  [['mesh', '--distance', 20_000], /sees up to 13490 m/],
])('%j is refused with its cause', (args, cause) => {
  expect(cli.raw('simulate', ...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
});
