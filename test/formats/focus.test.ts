import { cross, range } from 'd3-array';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { recognise } from '@main/formats';
import { seededRandom } from '@main/signal/random';
import { hasRealData, realData } from '../support/files';
import { cfgFor, CHIRP, CHIRP_60, echoesOf, expectTarget, inTurn, PLACES, TARGET, twoLanes } from './board-support';
import { findOne, FMCW, folderWith, framesOf, npy, refusalOf } from './support';
import { captureOf, cfgOf, holdsExactly } from './ti-support';

const numRuns = Number(process.env.RADARDESK_CAPTURE_RUNS ?? 15);
const NAMED = '% Platform:xWR18xx';
const CFG = cfgFor(CHIRP, [1, 4], NAMED);
const CHIRP_BYTES = 1024;
const read = (capture, cfg = CFG, request) =>
  findOne(folderWith({ 'adc_data.bin': capture, 'profile.cfg': cfg }), request);

function sceneOf(seed, count, isStill = false) {
  const random = seededRandom(seed);
  const between = (low, high) => low + (high - low) * random.uniform();
  return range(count).map(() => ({
    rangeM: between(0.8, 6),
    velocityMps: isStill ? 0 : between(-4, 4),
    azimuthDeg: between(-55, 55),
    elevationDeg: between(-10, 10),
    amplitude: between(10, 60),
  }));
}

describe('a capture', () => {
  const capture = twoLanes(echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3), [TARGET], { frames: 3 }));

  test('of two receivers that is configured with four is read with two', async () => {
    const two = echoesOf(CHIRP, { ...PLACES.BOOST, rx: PLACES.BOOST.rx.slice(0, 2) }, inTurn(1, 3));
    const finding = await read(twoLanes(two));
    expect(finding.warnings).toEqual([expect.stringMatching(/2 receivers in place of 2 and 4/)]);
    expect(finding.description.frameCount).toBe(2);
    await expectTarget(finding);
  });

  test('whose third transmitter the configuration lacks gets it, in its place', async () => {
    const target = { ...TARGET, azimuthDeg: -37 };
    await expectTarget(
      await read(twoLanes(echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3, 2), [target])), cfgFor(CHIRP, [1], NAMED)),
      target,
    );
  });

  test.each([0.25, 1, 12, 17])('that starts %d chirps late is read from its first whole frame', async (late) => {
    const finding = await read(capture.subarray(late * CHIRP_BYTES));
    expect(finding.warnings).toEqual([expect.stringMatching(/starts in mid-frame/)]);
    expect(await framesOf(finding)).toEqual(await framesOf(await read(capture), [1, 2]));
  });

  test('that starts late and ends early is asked about, and the answer is obeyed', async () => {
    const target = { ...TARGET, azimuthDeg: -26 };
    const whole = twoLanes(echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3), [target], { frames: 3 }));
    const cut = whole.subarray(CHIRP_BYTES, -31 * CHIRP_BYTES);
    const { message, question } = await refusalOf(read(cut));
    expect(message).toMatch(/starts at byte 1024/);
    await expectTarget(
      await read(cut, CFG, { radar: { ...question.radarFile, headerBytes: 31 * CHIRP_BYTES } }),
      target,
    );
    expect((await read(cut, CFG, { radar: { ...question.radarFile, headerBytes: 0 } })).warnings).toEqual([]);
  });

  test('whose lone echo leans to fewer transmitters is asked about, and can be read as it is', async () => {
    const target = { ...TARGET, velocityMps: 0, azimuthDeg: 32.3, elevationDeg: -7.5, amplitude: 40 };
    const two = twoLanes(echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3), [target], { frames: 3 }));
    const cfg = cfgFor(CHIRP, [1, 4, 2], NAMED);
    const { message, question } = await refusalOf(read(two, cfg));
    expect(message).toMatch(/2 transmitters \(1, 3\)/);
    const pinned = await read(two, cfg, { radar: { ...question.radarFile, headerBytes: 0 } });
    expect(pinned.description.radar.txCount).toBe(3);
  });

  test.each([
    ['stands still, and would else move at the limit', [1, 3], [1], { azimuthDeg: 48.6, velocityMps: 0 }],
    ['breaks off within a frame', [1], [1, 4], { azimuthDeg: -30, velocityMps: -0.7 }],
  ])('whose lone echo fits either count of transmitters is asked about if it %s', async (_, sent, masks, target) => {
    const frames = echoesOf(CHIRP, PLACES.BOOST, inTurn(...sent), [{ ...TARGET, ...target }], { frames: 4 });
    const { message } = await refusalOf(read(twoLanes(frames), cfgFor(CHIRP, masks, NAMED)));
    expect(message).toContain(`${sent.length} transmitter`);
  });

  test('of a room with I and Q the other way round is turned back', async () => {
    const room = range(8).map((index) => ({
      ...TARGET,
      rangeM: 0.7 * (index + 1) + 0.001 * index ** 2,
      velocityMps: 0,
      amplitude: 80 / (index + 1),
    }));
    const finding = await read(
      twoLanes(echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3), room)),
      `${CFG}\nadcbufCfg -1 0 1 1 1`,
    );
    await expectTarget(finding, room[0]);
  });

  test('from a named board without its calibration keeps that board', async () => {
    const gainOf = (tx, rx) => [1, 1.1 * tx + 0.1 * Math.sin(rx)];
    for (const seed of range(12)) {
      const frames = echoesOf(CHIRP, PLACES.xWR1642BOOST, inTurn(1, 2), sceneOf(seed, 4 + seed, true), { gainOf });
      expect((await read(twoLanes(frames), cfgFor(CHIRP, [1, 2], '% Platform:xWR16xx'))).warnings).toEqual([]);
    }
  });

  test.each([0.3, 0.6, 1.5])(
    'of walkers straight ahead, spread over %d m/s, keeps its transmitters',
    async (spread) => {
      const limbs = sceneOf(1, 16).map(({ rangeM, velocityMps }, index) => ({
        rangeM: 1 + (index >> 2) + rangeM / 50,
        velocityMps: 1 + (spread * velocityMps) / 8,
        azimuthDeg: 0,
        amplitude: 40,
      }));
      const frames = echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3, 2), limbs);
      expect((await read(twoLanes(frames), cfgFor(CHIRP, [1, 4, 2], NAMED))).warnings).toEqual([]);
    },
  );

  test('of a lone echo that runs on from one receiver into the next keeps its chirp length', async () => {
    // Half a cycle is left over at the end of a row, which the next receiver's opposite sign makes up.
    const target = { ...TARGET, rangeM: 20.5 * 0.19518 };
    const frames = echoesOf(CHIRP_60, PLACES.xWR6843ODS, inTurn(1, 2, 3), [target]);
    await expectTarget(await read(twoLanes(frames), cfgFor(CHIRP_60, [1, 2, 4])), target);
  });

  test(
    'that is rightly configured is left alone, on a board with errors of its own',
    { timeout: 2000 * numRuns },
    async () => {
      const orders = fc.constantFrom([1], [1, 3], [1, 2], [1, 2, 3], [1, 3, 2]);
      const property = fc.asyncProperty(
        orders,
        fc.nat(),
        fc.integer({ min: 1, max: 8 }),
        fc.boolean(),
        async (order, seed, count, isStill) => {
          const gainOf = (tx, rx) => [
            1 + 0.1 * Math.sin(seed + rx),
            0.25 * Math.sin(seed * (tx + 1)) + 0.15 * Math.cos(seed * (rx + 1)),
          ];
          const frames = echoesOf(CHIRP, PLACES.BOOST, inTurn(...order), sceneOf(seed, count, isStill), {
            gainOf,
            seed,
          });
          const finding = await read(
            twoLanes(frames),
            cfgFor(
              CHIRP,
              order.map((number) => 1 << (number - 1)),
              NAMED,
            ),
          );
          expect(finding.warnings).toEqual([]);
        },
      );
      await fc.assert(property, { numRuns });
    },
  );
});

describe('an array', () => {
  const SWEEP = { ...FMCW, startHz: 77.12e9, slopeHzPerS: 24e12, sampleRateHz: 2e6, loopPeriodS: 134e-6 };
  const scene = [{ ...TARGET, velocityMps: 0 }, ...sceneOf(3, 4, true)];
  const folderOf = (frames, shape, axes, more) =>
    folderWith({
      'a.npy': npy(shape, { values: frames.flat(2).flatMap((row) => [...row]) }),
      'radar.json': { ...SWEEP, axes, ...more },
    });

  test('whose axes are named in reverse is turned round, unless its samples are stated', async () => {
    const frames = echoesOf(CHIRP, { tx: [[0, 0]], rx: [[0, 0]] }, inTurn(1), scene, { frames: 30 });
    const finding = await findOne(folderOf(frames, [30, 16, 64], ['sample', 'loop', 'frame']));
    expect(finding).toMatchObject({
      description: { frameCount: 30 },
      warnings: [expect.stringMatching(/axes frame, loop, sample/)],
    });
    const stated = await findOne(folderOf(frames, [30, 16, 64], ['sample', 'loop', 'frame'], { samples: 30 }));
    expect(stated.description.frameCount).toBe(64);
    expect((await findOne(folderOf(frames, [30, 16, 64], FMCW.axes))).warnings).toEqual([]);
  });

  test.each([
    [[1, 3], ['frame', 'loop', 'rx', 'tx', 'sample'], /tx and rx exchanged/],
    [[3, 1], ['frame', 'loop', 'tx', 'rx', 'sample'], /transmitters 3, 1/],
    [[1, 2, 3], ['frame', 'loop', 'tx', 'rx', 'sample'], /transmitters 1, 2, 3/],
  ])('of transmitters %j, named %j, gets the order that focuses', async (order, axes, said) => {
    const moving = [TARGET, ...sceneOf(5, 4).map((target) => ({ ...target, rangeM: target.rangeM / 1.5 }))];
    const frames = echoesOf(CHIRP, PLACES.BOOST, inTurn(...order), moving);
    const finding = await findOne(
      folderOf(frames, [2, 16, order.length, 4, 64], axes, { loopPeriodS: order.length * 67e-6 }),
    );
    expect(finding.warnings).toEqual([expect.stringMatching(said)]);
    await expectTarget(finding);
  });
});

describe('files beside each other', () => {
  const frame = npy([4, 8]);
  const radar = { ...FMCW, axes: ['loop', 'sample'] };

  test('two takes are two recordings, and times of day are one', async () => {
    const countsOf = async (names) => {
      const path = folderWith({
        ...Object.fromEntries(names.map((name) => [`${name}.npy`, frame])),
        'radar.json': radar,
      });
      return (await recognise({ path })).map(({ description }) => description.frameCount);
    };
    expect(await countsOf(cross([1, 2], range(3), (run, index) => `run${run}_${index}`))).toEqual([3, 3]);
    expect(await countsOf(['a1_0', 'a1_1', 'a2_0'])).toEqual([2, 1]);
    expect(await countsOf(['10-58', '10-59', '11-00', '11-01'])).toEqual([4]);
  });

  test("another take's configuration is not used, and a stranger's is named", async () => {
    expect((await refusalOf(findOne(folderWith({ 'run1.npy': frame, 'run2.json': radar })))).question.needs).toBe(
      'radar',
    );
    expect((await findOne(folderWith({ 'run1.npy': frame, 'garage.json': radar }))).warnings.join()).toMatch(
      /those of garage.json/,
    );
    const capture = twoLanes(echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3)));
    expect((await refusalOf(findOne(folderWith({ 'run1.bin': capture, 'run2.cfg': CFG })))).question.needs).toBe(
      'radar',
    );
  });

  test("another recording's broken metadata is passed over", async () => {
    const files = {
      'a.bin': Buffer.alloc(128, 1),
      'old.sigmf-meta': '{',
      'radar.json': { ...radar, dataType: 'ci16_le', loops: 4, samples: 8 },
    };
    expect((await findOne(folderWith(files))).description.frameCount).toBe(1);
  });
});

describe.runIf(hasRealData())('real road frames, written as a capture', () => {
  test(
    'are read rightly under a wrong count of transmitters or receivers, and from a late start',
    { timeout: 30_000 },
    async () => {
      const source = await findOne(realData('raddet-adc'));
      expect(source.warnings).toEqual([]);
      const { radar } = source.description;
      const frames = (await framesOf(source, [0, 1, 2])).map(({ iq }) => iq);
      const capture = captureOf(radar, frames);
      for (const wrong of [{ txCount: 1 }, { txCount: 3 }, { rxCount: 2 }])
        expect(
          await holdsExactly(await read(capture, cfgOf({ ...radar, ...wrong })), frames),
          JSON.stringify(wrong),
        ).toBe(true);
      expect(await holdsExactly(await read(capture.subarray(16 * radar.samples), cfgOf(radar)), frames.slice(1))).toBe(
        true,
      );
    },
  );
});
