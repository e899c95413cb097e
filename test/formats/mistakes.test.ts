import { join } from 'node:path';
import { range } from 'd3-array';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tdmRadar } from '@main/simulate/street/point-targets';
import { bytesOf, findOne, FMCW, folderWith, framesOf, npy, PULSED, refusalOf } from './support';
import { captureOf, cfgOf, countedFrames } from './ti-support';

const RADAR = tdmRadar({ loops: 16 });
const CFG = cfgOf(RADAR);
const find = (files, name = '') => findOne(join(folderWith(files), name));
const messageFor = async (files, name) => (await refusalOf(find(files, name))).message;

describe('what is no recording is named for what it is', () => {
  it.each([
    [{ 'a.cfg': CFG }, 'a.cfg', /a\.cfg: this is a radar's configuration/],
    [{ 'a.json': FMCW }, 'a.json', /a\.json: this is a radar's configuration/],
    [{ 'one/a.cfg': CFG, 'two/a_Raw_LogFile.csv': 'Start,\nLVDS lane mode : 2,a,b' }, '', /a\.cfg: .* configuration/],
    [{ 'set.tar.bz2': 'BZh91AY&SY' }, '', /set\.tar\.bz2: .* Unpack it/],
    [{ 'set.zip': 'PK\x03\x04' }, 'set.zip', /set\.zip: .* Unpack it/],
    [{ 'a.cfg': CFG, 'a.bin': '1,2,3\n'.repeat(20_000) }, '', /a\.bin: this is plain text/],
    [{ 'a.cfg': CFG, 'a.bin': npy([128, 128]) }, '', /a\.bin: this is a \.npy file/],
    [{ 'a.cfg': CFG, 'a.bin': Buffer.alloc(2 ** 17, '89504e47', 'hex') }, '', /a\.bin: this is a picture/],
  ])('%#: $2', async (files, name, cause) => expect(await messageFor(files, name)).toMatch(cause));

  it('says when a frame is all zeros', async () => {
    const { warnings } = await find({ 'a.npy': npy([4, 8], { values: Array(64).fill(0) }), 'a.json': FMCW });
    expect(warnings).toEqual([expect.stringContaining('nothing but zeros')]);
  });
});

describe("a capture's configuration", () => {
  const target = { rangeM: 6.1, velocityMps: 2.2, azimuthDeg: 20, amplitude: 30 };

  it.each([2, 4, 8])('is refused where its chirps are 1/%i of the true ones', async (parts) => {
    const radar = tdmRadar({ loops: 16, samples: 256 });
    const capture = captureOf(radar, countedFrames(radar, [target, { ...target, rangeM: 3.3 }]));
    const files = { 'a.bin': capture, 'a.cfg': cfgOf({ ...radar, samples: 256 / parts }) };
    expect(await messageFor(files)).toContain('its chirps are 256 samples long');
  });

  it('is believed where an echo runs on from one row into the next by chance', async () => {
    const binM = 0.223042;
    const scenes = fc.record({
      layout: fc.constantFrom('two-lane', 'four-lane'),
      txCount: fc.integer({ min: 1, max: 3 }),
      rxCount: fc.constantFrom(1, 2, 4),
      isReal: fc.boolean(),
      offset: fc.constantFrom(0, 100),
      bin: fc.integer({ min: 10, max: 60 }),
      velocityMps: fc.constantFrom(0, 0.1, 2.2, -5),
      azimuthDeg: fc.constantFrom(0, 1, 30),
      amplitude: fc.constantFrom(1, 3, 30),
    });
    const property = fc.asyncProperty(scenes, async ({ layout, txCount, rxCount, isReal, offset, bin, ...echo }) => {
      const radar = tdmRadar({ loops: 16, txCount, rxCount });
      // This part of a cycle makes up for the phase from one receiver to the next.
      const rangeM = (bin + Math.sin((echo.azimuthDeg * Math.PI) / 180) / 2) * binM;
      const frames = countedFrames(radar, [{ ...echo, rangeM }], { offset });
      const stated = { samples: 128, loops: 16, txCount, rxCount, captureLayout: layout, isRealSampled: isReal };
      const finding = await find({
        'a.bin': captureOf(radar, frames, { layout, isReal }),
        'a.json': { ...FMCW, ...stated },
      });
      expect(finding.description).toMatchObject({ frameCount: 2, radar: { samples: 128 } });
    });
    await fc.assert(property, { numRuns: Number(process.env.RADARDESK_CAPTURE_RUNS ?? 25) });
  });

  it("may be copied from the demo's console", async () => {
    const capture = captureOf(RADAR, countedFrames(RADAR, [target]));
    const { description } = await find({ 'a.bin': capture, 'a.cfg': CFG.replace(/^/gm, 'mmwDemo:/>') });
    expect(description.radar).toMatchObject({ samples: 128, loops: 16, txCount: 2 });
  });
});

describe('a radar file', () => {
  const withRadar = (shape, radarFile) => ({ 'a.npy': npy(shape), 'a.json': { swapIq: false, ...radarFile } });

  it.each([
    [FMCW, { startHz: 77 }],
    [FMCW, { slopeHzPerS: 21 }],
    [FMCW, { loopPeriodS: 120 }],
    [PULSED, { carrierHz: 9.4 }],
    [PULSED, { priS: [100, 120] }],
  ])('is refused with a value in another unit: $1', async (radarFile, slip) => {
    expect(await messageFor(withRadar([2, 4, 8], { ...radarFile, ...slip }))).toContain(`${Object.keys(slip)[0]} is`);
  });

  it('may name axes that a squeezed array has lost, and says how it is read where there is a choice', async () => {
    const radarFile = { kind: 'fmcw', axes: ['sample', 'loop', 'rx', 'tx'] };
    const { description, warnings } = await find(withRadar([8, 6, 4], radarFile));
    expect(description.radar).toMatchObject({ samples: 8, loops: 6, rxCount: 4, txCount: 1 });
    expect(warnings).toEqual([expect.stringContaining('sample 8, loop 6, rx 4, without tx')]);
    expect((await find(withRadar([8, 6], radarFile))).warnings).toEqual([]);
    const array = { ...PULSED, axes: ['frame', 'pulse', 'channel', 'sample'], elementSpacingM: 0.15 };
    expect((await find(withRadar([2, 6, 8], array))).warnings).toEqual([expect.stringContaining('pulse 2, channel 6')]);
  });

  it("leaves SigMF's channels interleaved, and says where it contradicts the metadata", async () => {
    const finding = await find({
      'a.sigmf-data': bytesOf(Float32Array.from(range(32), (index) => -(index >> 1) - 1)),
      'a.sigmf-meta': { global: { 'core:datatype': 'cf32_le', 'core:num_channels': 2, 'core:sample_rate': 2e6 } },
      'radar.json': { ...PULSED, axes: ['pulse', 'channel', 'sample'], pulses: 2, samples: 4, elementSpacingM: 0.15 },
    });
    const [{ iq }] = await framesOf(finding);
    expect([iq[0], iq[2], iq[4], iq[6]]).toEqual([-1, -3, -5, -7]);
    expect(finding.warnings).toEqual([expect.stringMatching(/sampleRateHz .* 2000000/)]);
  });
});
