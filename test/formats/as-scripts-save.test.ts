import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { npyHeader } from '@main/formats/writing/npy';
import { cfgFor, CHIRP, echoesOf, expectTarget, inTurn, PLACES, TARGET, twoLanes } from './board-support';
import { findOne, folderWith, framesOf, npy, refusalOf } from './support';

const CFG = cfgFor(CHIRP, [1, 4], '% Platform:xWR18xx');
const FRAMES = echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3), [TARGET], { frames: 3 });
const CAPTURE = twoLanes(FRAMES);
const LENGTHS = { frame: 3, loop: 16, tx: 2, rx: 4, sample: 64 };

/** Each axis holds a run of names, the slowest first. */
function arrayOf(axes) {
  const runs = axes.split(', ').map((run) => run.split(' '));
  const places = runs
    .flat()
    .reduce((all, name) => all.flatMap((at) => range(LENGTHS[name]).map((index) => ({ ...at, [name]: index }))), [{}]);
  const values = places.flatMap(({ frame, loop, tx, rx, sample }) => [
    ...FRAMES[frame][2 * loop + tx][rx].subarray(2 * sample, 2 * sample + 2),
  ]);
  return npy(
    runs.map((run) => run.reduce((length, name) => length * LENGTHS[name], 1)),
    { values },
  );
}

async function expectCapture(files, request) {
  const finding = await findOne(folderWith(files), request);
  const capture = await findOne(folderWith({ 'a.bin': CAPTURE, 'a.cfg': CFG }));
  const [found, expected] = [await framesOf(finding), await framesOf(capture)].map((all) =>
    all.map(({ iq }) => iq).join(),
  );
  expect(found === expected).toBe(true);
  return finding;
}

test.each([
  'frame loop tx, rx, sample',
  'sample, frame loop tx, rx',
  'sample, frame loop, tx rx',
  'frame, loop tx rx sample',
  'tx rx, frame loop sample',
])('an array of %s is read by its .cfg', async (axes) => {
  await expectTarget(await expectCapture({ 'a.npy': arrayOf(axes), 'a.cfg': CFG }));
});

test("the card's words in NumPy files are a capture, also by the radar file that was found for them", async () => {
  const words = (shape, bytes) => Buffer.concat([npyHeader('<i2', shape), bytes]);
  const whole = { 'a.npy': words([CAPTURE.length / 2], CAPTURE) };
  const { radarFile } = await expectCapture({ ...whole, 'a.cfg': CFG });
  await expectCapture(whole, { radar: radarFile });
  const size = CAPTURE.length / 3;
  const each = range(3).map((frame) => [
    `${frame}.npy`,
    words([size / 2], CAPTURE.subarray(frame * size).subarray(0, size)),
  ]);
  await expectCapture({ ...Object.fromEntries(each), 'profile.cfg': CFG });
});

test('a row of real numbers is not taken for samples where the radar gave I and Q', async () => {
  const folder = folderWith({ 'a.npy': npy([CAPTURE.length / 2], { type: '<f4' }), 'a.cfg': CFG });
  expect((await refusalOf(findOne(folder))).message).toMatch(/do not fit/);
});

test("a configuration is found as text, beside another program's, and one folder up", async () => {
  await expectCapture({ 'a.bin': CAPTURE, 'config.txt': CFG, 'notes.txt': 'The profileCfg 0 was changed.' });
  await expectCapture({ 'a.bin': CAPTURE, 'profile.cfg': CFG, 'setup.cfg': '[flake8]' });
  const { warnings } = await expectCapture({ 'walk/a.bin': CAPTURE, 'profile.cfg': CFG });
  expect(warnings).toEqual([expect.stringContaining('one folder up')]);
});
