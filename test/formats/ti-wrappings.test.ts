import { join } from 'node:path';
import { maxIndex } from 'd3-array';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readBytes } from '@main/formats/bytes';
import { withoutPacketHeaders } from '@main/formats/ti/packets';
import { readConfig } from '@main/formats/ti/parameters';
import { pcapPackets } from '@main/formats/ti/pcap';
import { rangeProfile } from '@main/signal/range-profile';
import { hasRealData, realData } from '../support/files';
import {
  cfgFor,
  CHIRP,
  echoesOf,
  inTurn,
  LOW_POWER_CFG,
  profileLine,
  LUA,
  pcapOf,
  PLACES,
  twoLanes,
  withChirpHeaders,
  XML,
} from './board-support';
import { findOne, folderWith, framesOf, npy, refusalOf } from './support';
import { packetsOf, STUDIO_JSON, STUDIO_LOG } from './ti-support';

const CFG = cfgFor(CHIRP, [1, 4], '% Platform:xWR18xx');
const CAPTURE = twoLanes(echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3), undefined, { frames: 3 }));
const read = (capture, name = 'a.bin', cfg = CFG) => findOne(folderWith({ [name]: capture, 'a.cfg': cfg }));
const configOf = (name, content) => readConfig(join(folderWith({ [name]: content }), name));

describe('what is wrapped round the samples', () => {
  test('LVDS headers are taken out, in either order of their words, inside packets and after a late start', async () => {
    const plain = await framesOf(await read(CAPTURE));
    const wrapped = withChirpHeaders(CAPTURE, 1024);
    for (const capture of [wrapped, withChirpHeaders(CAPTURE, 1024, 'dc0ada0cdc0ada0c'), packetsOf(wrapped)])
      expect(await framesOf(await read(capture))).toEqual(plain);
    expect(await framesOf(await read(wrapped.subarray(3 * 1456)))).toEqual(plain.slice(1));
    expect((await refusalOf(read(withChirpHeaders(CAPTURE, 2048)))).message).toMatch(/2112 bytes apart/);
    const mixed = Buffer.concat([wrapped, Buffer.alloc(200, 3), wrapped]);
    expect((await refusalOf(read(mixed))).message).toMatch(/not evenly spaced/);
  });

  test('a pcap gives the same stream through other traffic, disorder and loss', async () => {
    const noise = fc.uint8Array({ minLength: 20, maxLength: 9000, size: 'max' });
    const property = fc.property(
      fc.integer({ min: 1, max: 60 }),
      fc.array(fc.tuple(fc.nat(66), noise), { maxLength: 8 }),
      (lost, others) => {
        const stored = pcapOf(CAPTURE, (frames) => {
          const kept = frames.toSpliced(lost, 1);
          kept.splice(30, 4, ...kept.slice(30, 34).reverse());
          for (const [at, other] of others) kept.splice(at, 0, Buffer.from(other));
          return kept;
        });
        const file = { path: 'a.pcap', size: stored.length, readInto: (target, at) => stored.copy(target, 0, at) };
        const bytes = withoutPacketHeaders(file, pcapPackets(file));
        expect(bytes.lostCount).toBe(1);
        const expected = Buffer.from(CAPTURE).fill(0, lost * 1456, (lost + 1) * 1456);
        for (const at of [0, 50_001])
          expect(readBytes(bytes, at, bytes.size - at).equals(expected.subarray(at))).toBe(true);
      },
    );
    await fc.assert(property, { numRuns: 20 });
  });

  test('a pcap is imported like a capture, and one of two captures or of none is refused', async () => {
    expect(await framesOf(await read(pcapOf(CAPTURE), 'a.pcap'))).toEqual(await framesOf(await read(CAPTURE)));
    const twice = pcapOf(Buffer.concat([CAPTURE, CAPTURE]), (frames) => [...frames, ...frames]);
    expect((await refusalOf(read(twice, 'a.pcap'))).message).toMatch(/begin anew/);
    expect(
      (
        await refusalOf(
          read(
            pcapOf(CAPTURE, () => []),
            'a.pcap',
          ),
        )
      ).message,
    ).toMatch(/no samples from a DCA1000/);
  });
});

describe("mmWave Studio's other files", () => {
  test.each([
    ['a.lua', LUA],
    ['a.xml', XML],
  ])('%s says what the .cfg does, and is found beside the capture', async (name, text) => {
    expect(configOf(name, text).radarFile).toEqual(configOf('a.cfg', CFG).radarFile);
    expect((await findOne(folderWith({ 'adc_data.bin': CAPTURE, [name]: text }))).description.frameCount).toBe(3);
  });

  test.each([
    ['SLOPE, 0', 'efuse, 0', /line 9: ProfileConfig takes a value that the script does not hold/],
    ['else ar1.LPModConfig(0, 0)', 'else SLOPE = 30', /takes a value/],
    ['0, 0, 1)\n', '0, 0, 1)\nif efuse then ar1.FrameConfig(0, 0, 0, 8, 50, 0, 0, 1) end', /depends on the chip/],
    ['index = 0, 1 do', 'index = 0, 1, 0 do', /runs too long/],
    [
      'ar1.FrameConfig(',
      'ar1.SetPerChirpPhaseShifterConfig(1, 1, 16, 0, 0) ar1.ChirpConfig(0, 1, 0, 0, 0, 0, 0, 1, 0, 1) ar1.FrameConfig(',
      /DDM/,
    ],
    [
      '0, 0, 1)\n',
      '0, 0, 1) ar1.StartFrame() ar1.FrameConfig(0, 1, 0, 8, 50, 0, 0, 1) ar1.StartFrame()',
      /several captures/,
    ],
    [
      '0, 0, 1)\n',
      '0, 0, 1) n = 8 while efuse do n = n * 2 ar1.FrameConfig(0, 1, 0, n, 50, 0, 0, 1) end',
      /takes a value/,
    ],
    ['local SLOPE', 'local 1SLOPE', /not a valid Lua/],
  ])('a script with %j changed to %j is refused', (from, to, cause) => {
    expect(() => configOf('a.lua', LUA.replace(from, to))).toThrow(cause);
  });

  test.each([
    ['for index = 0, 1 do', 'for _, index in ipairs({ 0, 1 }) do'],
    ['0, 0, 1)\n', '0, 0, 1) while true do ar1.StartFrame() end ar1.FrameConfig(0, 0, 0, 8, 50, 0, 0, 1)'],
  ])('a script with %j changed to %j says the same', (from, to) => {
    expect(configOf('a.lua', LUA.replace(from, to)).radarFile).toEqual(configOf('a.lua', LUA).radarFile);
  });

  test("the AWR2944's script has a fourth transmitter in every call", () => {
    const script = `ar1.ChanNAdcConfig(1, 1, 1, 1, 1, 1, 1, 1, 2, 0, 0)
      ar1.ProfileConfig(0, 77, 25, 5, 42, 0, 0, 0, 0, 0, 0, 0, 0, 24, 0, 64, 2000, 0, 0, 30, 0, 0, 0)
      ar1.ChirpConfig(0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0) ar1.ChirpConfig(1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1)
      ar1.FrameConfig(0, 1, 8, 16, 50, 0, 1)`;
    expect(configOf('a.lua', script).radarFile).toMatchObject({
      ...{ board: 'AWR2944EVM', transmitters: [1, 4], rxCount: 4, isRealSampled: true, adcBits: 16 },
      ...{ slopeHzPerS: 24e12, samples: 64, sampleRateHz: 2e6 },
    });
  });

  test('a log that calls an xWR6843 an AR1642 is still at 60 GHz', () => {
    const log = STUDIO_LOG.replace('XWR1843', 'AR1642').replace('1435384036', '1509949440').replace(',435,', ',1657,');
    const { startHz, slopeHzPerS } = configOf('a_LogFile.txt', log).radarFile;
    expect([startHz / 1e9, slopeHzPerS / 1e12]).toEqual([expect.closeTo(60.87), expect.closeTo(60)]);
  });

  test('an advanced frame reads alike from a log, a script and a JSON', () => {
    const subframes = [
      [0, 0, 2, 4, 4e6, 0, 1, 1, 4e6],
      [0, 1, 1, 8, 2e6, 0, 1, 1, 2e6],
    ];
    const numbers = [2, 1536, ...subframes.flat(), ...new Array(18).fill(0), 5].join();
    const keys =
      'forceProfileIdx chirpStartIdx numOfChirps numLoops burstPeriodicity_msec chirpStartIdxOffset numOfBurst numOfBurstLoops subFramePeriodicity_msec'.split(
        ' ',
      );
    const json = structuredClone(STUDIO_JSON);
    const subFrameCfg = subframes.map((own) => ({
      rlSubFrameCfg_t: Object.fromEntries(
        keys.map((key, at) => [key, key.endsWith('msec') ? own[at] * 5e-6 : own[at]]),
      ),
    }));
    Object.assign(json.mmWaveDevices[0].rfConfig, {
      waveformType: 'advancedFrameChirp',
      rlAdvFrameCfg_t: { frameSeq: { numOfSubFrames: 2, numFrames: 5, subFrameCfg } },
    });
    for (const parameters of [
      configOf('a_LogFile.txt', `${STUDIO_LOG}API:SensorStart,0,\nAPI:AdvancedFrameConfig,${numbers},0,`),
      configOf('a.lua', `${LUA.replace('2 ^ 6', '32')}ar1.AdvanceFrameConfig(${numbers})`),
      configOf('a.mmwave.json', json),
    ]) {
      expect(parameters).toMatchObject({
        plannedFrames: 5,
        radarFile: { loops: 4, transmitters: [1, 3], framePeriodS: 0.03, frameBytes: 8192 },
        laterSubframes: [{ loops: 8, transmitters: [3], headerBytes: 4096 }],
      });
    }
  });

  test.each([
    [`${CFG}\nddmPhaseShiftAntOrder 0 2 3 1`, /DDM/],
    [`${CFG}\nantGeometry0 0 -1 -2`, /3 antenna places/],
    [
      `${CFG}\n${profileLine(CHIRP, 1).replace(' 0 0 24', ' 0 8388608 24')}\nchirpCfg 0 0 0 0 0 0 0 5\nchirpCfg 1 1 1 0 0 0 0 5`,
      /phase changes/,
    ],
  ])('what would be read wrongly is refused: %#', (text, cause) => {
    expect(() => configOf('a.cfg', text)).toThrow(cause);
  });

  test.each([
    [`${LOW_POWER_CFG} 1`, /adcLogging/, [2, 16, 2, 3, 64]],
    [`${CFG}\nlvdsStreamCfg -1 1 4 0`, /mixes other data/, [2, 16, 2, 4, 64]],
  ])('a stream that is not read keeps out a capture, but not an array: %#', async (text, cause, shape) => {
    await expect(findOne(folderWith({ 'a.bin': CAPTURE, 'a.cfg': text }))).rejects.toThrow(cause);
    const array = npy(shape, { values: new Float32Array(2 * shape.reduce((a, b) => a * b)) });
    expect((await findOne(folderWith({ 'a.npy': array, 'a.cfg': text }))).description.frameCount).toBe(2);
  });
});

describe.runIf(hasRealData())('real recordings', () => {
  test('a pcap of one frame', async () => {
    const radar = {
      kind: 'fmcw',
      axes: ['loop', 'sample'],
      samples: 256,
      loops: 4,
      rxCount: 4,
      captureLayout: 'two-lane',
      swapIq: true,
    };
    const [{ iq }] = await framesOf(await findOne(realData('dca1000-pcap'), { radar }));
    expect([...iq.subarray(2 * 4065, 2 * 4066)]).toEqual([223, 120]);
    expect(maxIndex(rangeProfile(iq, 256))).toBe(59);
  });

  test('three reflectors before a BGT60TR13C', async () => {
    const finding = await findOne(realData('bgt60'));
    expect(finding).toMatchObject({
      warnings: [],
      description: { frameCount: 128, radar: { slopeHzPerS: 5.5e9 / 32e-6 } },
    });
    const profile = rangeProfile((await framesOf(finding, [5]))[0].iq, 64);
    for (const bin of [11, 17, 26]) expect(profile[bin]).toBeGreaterThan(Math.max(profile[bin - 1], profile[bin + 1]));
  });
});
