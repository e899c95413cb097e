import { join } from 'node:path';
import { range } from 'd3-array';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CAPTURE_LAYOUTS } from '@main/domain/radar-file';
import { recognise } from '@main/formats';
import { radarOf } from '@main/formats/arrays/radar';
import { withoutPacketHeaders } from '@main/formats/ti/packets';
import { readConfig } from '@main/formats/ti/parameters';
import { azimuthRow } from '@main/signal/fmcw-axes';
import { tdmRadar } from '@main/simulate/street/point-targets';
import { bytesOf, findOne, folderWith, framesOf, refusalOf } from './support';
import {
  captureOf,
  cfgOf,
  countedFrames,
  holdsExactly,
  packetsOf,
  peaksOf,
  STUDIO_JSON,
  STUDIO_LOG,
} from './ti-support';

const numRuns = Number(process.env.RADARDESK_CAPTURE_RUNS ?? 25);
const RADAR = tdmRadar({ loops: 16 });
const TARGET = { rangeM: 6.1, velocityMps: 2.2, azimuthDeg: 20, amplitude: 30 };
const FRAMES = countedFrames(RADAR, [TARGET], { frameCount: 3 });
const CAPTURE = captureOf(RADAR, FRAMES);
const CFG = cfgOf(RADAR);

const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
const radars = fc
  .record({
    samples: fc.constantFrom(64, 128, 200),
    txCount: fc.integer({ min: 1, max: 3 }),
    rxCount: fc.constantFrom(1, 2, 4),
  })
  .map((counts) => tdmRadar({ ...counts, loops: 16 }));
const packings = fc.record({
  layout: fc.constantFrom(...CAPTURE_LAYOUTS),
  isReal: fc.boolean(),
  bits: fc.constantFrom(12, 14, 16),
  isOffsetBinary: fc.boolean(),
  isQFirst: fc.boolean(),
});
const withCapture = (capture, cfg = CFG) => folderWith({ 'adc_data.bin': capture, 'profile.cfg': cfg });
const refusal = async (folder, request) => (await refusalOf(recognise({ path: folder, ...request }))).message;

describe('DCA1000 captures', { timeout: 60_000 + 2000 * numRuns }, () => {
  test('a target is found again in every layout, and again from the radar file alone', async () => {
    const places = fc.record({ rangeM: between(3, 12), velocityMps: between(-6, 6), azimuthDeg: between(-50, 50) });
    const property = fc.asyncProperty(radars, packings, places, fc.nat(), async (counts, packing, place, seed) => {
      // The board's third transmitter sends second, and its raised one last.
      const radar = {
        ...counts,
        elementPositions: [0, 4, 2].slice(0, counts.txCount).flatMap((tx) => range(tx, tx + counts.rxCount)),
      };
      const frames = countedFrames(radar, [{ ...place, amplitude: 30 }], { seed });
      const folder = withCapture(captureOf(radar, frames, packing), cfgOf(radar, packing));
      // No configuration tells of reordering, and a few short chirps may leave it in doubt.
      const finding = await findOne(folder).catch(({ message, question }) => {
        expect([packing.layout, radar.samples, message]).toEqual([
          expect.stringMatching(/reordered/),
          64,
          expect.stringMatching(/look more like/),
        ]);
        return findOne(folder, { radar: { ...question.radarFile, captureLayout: packing.layout } });
      });
      const stored = frames.map((iq) => iq.map((value, index) => (packing.isReal && index % 2 ? 0 : value)));
      expect(await holdsExactly(finding, stored)).toBe(true);
      const [peak] = await peaksOf(finding, 1);
      expect(Math.abs(peak.rangeM - place.rangeM)).toBeLessThan(0.1);
      expect(Math.abs(peak.velocityMps - place.velocityMps)).toBeLessThan(0.2);
      if (radar.rxCount === 4) expect(Math.abs(peak.azimuthDeg - place.azimuthDeg)).toBeLessThan(1.5);
      expect((await findOne(folder, { radar: finding.radarFile })).source).toEqual(finding.source);
    });
    await fc.assert(property, { numRuns });
  });

  test('a correct capture is never corrected: noise, a far target, a weak or a crowded scene', async () => {
    const targets = fc.record({
      rangeM: between(0.5, 28),
      velocityMps: fc.oneof(fc.constant(0), between(-6, 6)),
      azimuthDeg: fc.oneof(fc.constant(0), between(-60, 60)),
      amplitude: fc.constantFrom(0.05, 0.3, 1, 3, 15),
    });
    const scenes = fc.oneof(fc.array(targets, { maxLength: 1 }), fc.array(targets, { maxLength: 12, size: 'max' }));
    const layouts = fc.constantFrom('two-lane', 'four-lane');
    const property = fc.asyncProperty(
      radars,
      layouts,
      scenes,
      fc.nat(40),
      fc.nat(),
      async (radar, layout, scene, offset, seed) => {
        const frames = countedFrames(radar, scene, { seed, offset, frameCount: 3 });
        const capture = captureOf(radar, frames, { layout });
        const cut = capture.subarray(0, capture.length - 1 - (seed % 3000));
        const finding = await findOne(withCapture(cut, cfgOf(radar, { layout })));
        expect(await holdsExactly(finding, frames.slice(0, 2))).toBe(true);
        expect(finding.warnings.filter((warning) => !/partial|far half/.test(warning))).toEqual([]);
      },
    );
    await fc.assert(property, { numRuns });
  });

  test.each(CAPTURE_LAYOUTS)('%s is told from its samples, from any start', async (layout) => {
    const capture = captureOf(RADAR, FRAMES, { layout });
    for (const [content, frames] of [
      [capture, FRAMES],
      [Buffer.concat([Buffer.alloc(100, 7), capture]), FRAMES],
      [capture.subarray(5 * 1456), FRAMES.slice(1)],
      [Buffer.concat([capture.subarray(-1456), capture.subarray(0, -1456)]), FRAMES.slice(0, 2)],
    ]) {
      const finding = await findOne(withCapture(content));
      expect(await holdsExactly(finding, frames)).toBe(true);
      expect(/mid-chirp/.test(finding.warnings.join())).toBe(content !== capture);
      expect(/implies the two-lane/.test(finding.warnings.join())).toBe(layout !== 'two-lane');
    }
  });

  test('what the data cannot settle is asked, and the answer is obeyed', async () => {
    const folder = withCapture(CAPTURE.subarray(4096 - 200, -1000));
    const { message, question } = await refusalOf(recognise({ path: folder }));
    expect(message).toMatch(/at byte 200, or a multiple of 512/);
    const answered = await findOne(folder, { radar: { ...question.radarFile, headerBytes: 65_536 - 4096 + 200 } });
    expect(await holdsExactly(answered, [FRAMES[1]])).toBe(true);

    const noise = folderWith({ 'a.bin': captureOf(RADAR, countedFrames(RADAR, [])) });
    const radar = { kind: 'fmcw', axes: ['loop', 'sample'], samples: 128, loops: 16, txCount: 2, rxCount: 4 };
    expect(await refusal(noise, { radar })).toMatch(/Give "captureLayout"/);
    expect((await findOne(noise, { radar: { ...radar, captureLayout: 'four-lane' } })).warnings).toEqual([]);
    expect(await refusal(noise, { radar: { ...radar, loops: undefined } })).toMatch(/samples, loops, rxCount/);
  });

  test('a size that does not fit says which count would', async () => {
    expect(await refusal(withCapture(CAPTURE, cfgOf({ ...RADAR, samples: 256 })))).toMatch(/Set samples = 128/);
    const warningsWith = async (changes, options) =>
      (await findOne(withCapture(CAPTURE, cfgOf({ ...RADAR, ...changes }, options)))).warnings.join();
    expect(await warningsWith({ loops: 17 })).toMatch(/partial.*loops = 16/);
    expect(await warningsWith({ loops: 8 }, { frames: 3 })).toMatch(/6 frames where.* 3.*loops = 16/);
    expect(await refusal(withCapture(CAPTURE, cfgOf({ ...RADAR, loops: 64 })))).toMatch(
      /less than one frame.*loops = 48/,
    );
  });

  test.each([
    ['two-lane', { rxCount: 2 }, 'in place of 2 and 2'],
    ['two-lane', { txCount: 3 }, 'in place of 3 and 4'],
    ['four-lane', { txCount: 1 }, 'in place of 1 and 4'],
  ])('%s: a wrong count of antennas that fits the size is corrected, %o', async (layout, wrong, warning) => {
    const radar = tdmRadar({ loops: 48 });
    const scene = range(12).map((n) => ({
      rangeM: 2 + (n >> 1) * 2,
      velocityMps: 0,
      azimuthDeg: n * 7 - 50 + (n % 2) * 30,
      amplitude: 10,
    }));
    const frames = countedFrames(radar, scene, { frameCount: 3 });
    const finding = await findOne(
      withCapture(captureOf(radar, frames, { layout }), cfgOf({ ...radar, ...wrong }, { layout })),
    );
    expect(finding.warnings).toEqual([expect.stringContaining(warning)]);
    expect(await holdsExactly(finding, frames)).toBe(true);
  });

  test('the frames after bytes that were lost in the middle are left out', async () => {
    const slipped = Buffer.concat([CAPTURE, CAPTURE, CAPTURE.subarray(1456), CAPTURE, CAPTURE]);
    const finding = await findOne(withCapture(slipped));
    expect(finding.warnings.join()).toMatch(/bytes were lost/);
    expect(await holdsExactly(finding, [...FRAMES, ...FRAMES].slice(0, finding.description.frameCount))).toBe(true);
    expect(finding.description.frameCount).toBeGreaterThan(2);
  });

  test('packets are put in order across split files, and lost ones become zeros', async () => {
    const property = fc.asyncProperty(
      fc.integer({ min: 2, max: 125 }),
      fc.integer({ min: 1, max: 190_000 }),
      async (lost, cut) => {
        const stored = packetsOf(CAPTURE, (records) => {
          const kept = records.toSpliced(lost, 2);
          return kept.toSpliced(40, 10, ...kept.slice(40, 50).reverse());
        });
        const folder = folderWith({
          'a_Raw_0.bin': stored.subarray(0, cut),
          'a_Raw_1.bin': stored.subarray(cut),
          'a.cfg': CFG,
        });
        const finding = await findOne(join(folder, 'a_Raw_1.bin'));
        expect(finding.warnings).toEqual(['2 of 136 packets were lost; their samples are zeros.']);
        const filled = Buffer.from(CAPTURE).fill(0, lost * 1456, (lost + 2) * 1456);
        const expected = await framesOf(await findOne(withCapture(filled)));
        expect(
          await holdsExactly(
            finding,
            expected.map(({ iq }) => iq),
          ),
        ).toBe(true);
      },
    );
    await fc.assert(property, { numRuns: numRuns / 5 });
  });

  test('parts are joined, runs stay apart, and a missing part is refused', async () => {
    const parts = Object.fromEntries(
      range(11).map((part) => [`a_Raw_${part}.bin`, CAPTURE.subarray(part * 18_001, (part + 1) * 18_001)]),
    );
    expect(await holdsExactly(await findOne(folderWith({ ...parts, 'a.cfg': CFG })), FRAMES)).toBe(true);
    expect((await findOne(folderWith({ ...parts, 'a.bin': CAPTURE, 'a.cfg': CFG }))).source.files).toEqual(['a.bin']);
    delete parts['a_Raw_4.bin'];
    expect(await refusal(folderWith({ ...parts, 'a.cfg': CFG }))).toMatch(/part 4 of this capture is missing/);
    const runs = await recognise({ path: folderWith({ 'run1.bin': CAPTURE, 'run2.bin': CAPTURE, 'a.cfg': CFG }) });
    expect(runs.map(({ name }) => name)).toEqual(['run1', 'run2']);
  });

  test('raw samples of another type or order are not taken for a capture', async () => {
    const radar = { kind: 'fmcw', axes: ['frame', 'loop', 'rx', 'sample'], samples: 128, loops: 16, rxCount: 4 };
    expect(await refusal(folderWith({ 'a.bin': bytesOf(FRAMES[0]) }), { radar })).toMatch(/32-bit floats/);
    const turned = { ...radar, axes: ['frame', 'rx', 'loop', 'sample'] };
    expect(await refusal(folderWith({ 'a.bin': CAPTURE }), { radar: turned })).toMatch(/dataType/);
  });

  test('a packet in the middle of 10 GB is found with under a megabyte read', () => {
    let readCount = 0;
    // Every payload is filled with its own number's last byte, and packet 1000 is lost.
    function readInto(target, position) {
      readCount += target.length;
      for (let at = 0; at < target.length; at += 1470) {
        const index = (position + at) / 1470;
        const number = index + (index < 999 ? 1 : 2);
        const record = Buffer.alloc(1470, number % 256);
        record.writeUInt32LE(number, 0);
        record.writeUInt32LE(1456, 4);
        target.set(record.subarray(0, target.length - at), at);
      }
    }
    const bytes = withoutPacketHeaders({ path: 'a.bin', size: 7e6 * 1470, readInto });
    const target = new Uint8Array(2);
    bytes.readInto(target, 4e6 * 1456 - 1);
    expect([bytes.lostCount, ...target]).toEqual([1, 4e6 % 256, (4e6 + 1) % 256]);
    expect(readCount).toBeLessThan(1e6);
  });

  test("a visualiser's dump is named, wherever it starts", async () => {
    const dump = Buffer.concat([Buffer.alloc(37, 9), Buffer.from('0201040306050807', 'hex'), CAPTURE]);
    expect(await refusal(withCapture(dump))).toMatch(/UART output/);
  });
});

describe('TI configurations', () => {
  const read = (text) => readConfig(join(folderWith({ 'a.cfg': text }), 'a.cfg'));

  test.each([
    ['xWR16xx', [1, 2], range(8)],
    ['xWR18xx', [4, 1], [4, 5, 6, 7, 0, 1, 2, 3]],
    ['xWR68xx', [1, 2], [0, 1, 2, 3, null, null, null, null]],
    ['xWR68xx_AOP', [1, 2, 4], [null, null, null, null, 3, null, 2, null, 1, null, 0, null]],
    ['xWR18xx_AOP', [1], [3, 2, 1, 0]],
  ])('the azimuth row of %s with masks %j', (platform, masks, positions) => {
    const { radarFile } = read(cfgOf(RADAR, { platform, masks }));
    const row = azimuthRow(
      radarOf(radarFile, { lengths: { sample: 128, tx: masks.length, rx: 4 }, isComplex: true }, []),
    );
    expect(positions.map((_, index) => row.find(({ channel }) => channel === index)?.position ?? null)).toEqual(
      positions,
    );
  });

  test('a loop that goes round its transmitters twice is two loops', () => {
    expect(read(cfgOf(RADAR, { masks: [1, 4, 1, 4] })).radarFile).toMatchObject({
      txCount: 2,
      loops: 32,
      loopPeriodS: 120e-6,
    });
  });

  test("mmWave Studio's JSON and log say what the .cfg does; a call that the chip refused does not count", () => {
    const { radarFile, expected, plannedFrames } = read(cfgOf({ ...RADAR, samples: 32, loops: 4 }, { frames: 1 }));
    const near = { startHz: expect.closeTo(77.042e9, -5), slopeHzPerS: expect.closeTo(21.0017e12, -9) };
    for (const text of [STUDIO_LOG, JSON.stringify(STUDIO_JSON)])
      expect(read(text)).toMatchObject({ expected, plannedFrames, warnings: [], radarFile: { ...radarFile, ...near } });
  });

  test('line ends, letter case and comments change nothing', () => {
    const typed = `\ufeff${CFG.toUpperCase().replaceAll('\n', ' % note\r\n\r\n\t')}`;
    expect(read(typed)).toEqual(read(CFG));
    expect(read(Buffer.from(typed, 'utf16le'))).toEqual(read(CFG));
  });

  test.each([
    ['21.0017', '21,0017', /line 6: profileCfg needs 11 numbers, but has "21,0017"/],
    ['dfeDataOutputMode 1', 'dfeDataOutputMode 2', /continuous mode/],
    ['chirpCfg 1 1 0 0', 'chirpCfg 1 1 0 50', /not all alike/],
    ['frameCfg 0 1', 'frameCfg 0 2', /chirp 2, which it does not define/],
  ])('%s changed to %s is refused', (from, to, cause) => {
    expect(() => read(CFG.replace(from, to))).toThrow(cause);
  });

  test("of several that differ, the capture's namesake is taken, or the user is asked", async () => {
    const files = { 'a.cfg': CFG, 'b.cfg': cfgOf({ ...RADAR, loops: 8 }) };
    expect(await refusal(folderWith({ ...files, 'run.bin': CAPTURE }))).toMatch(/several configurations/);
    expect((await findOne(folderWith({ ...files, 'b.bin': CAPTURE }))).description.frameCount).toBe(6);
  });
});
