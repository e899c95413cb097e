import { loadHdf5 } from '@main/formats/containers/hdf5-guard';
import { seededRandom } from '@main/signal/random';
import { tdmRadar } from '@main/simulate/street/point-targets';
import { range } from 'd3-array';
import * as fc from 'fast-check';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasNumpy, runPython } from '../support/files';
import { scratchLibrary } from '../support/library';
import { findOne, FMCW, folderWith, framesOf, npy, PULSED, ramp, refusalOf } from './support';
import { cfgOf, countedFrames, holdsExactly } from './ti-support';

const TARGETS = [
  { rangeM: 9, velocityMps: 2, azimuthDeg: 20, amplitude: 5 },
  { rangeM: 15, velocityMps: -4, azimuthDeg: -12, amplitude: 4 },
];
const WALL = { rangeM: 5, velocityMps: 0, azimuthDeg: 0, amplitude: 20 };
const RADAR = tdmRadar({ samples: 64, loops: 32 });
const SWEEP = { kind: 'fmcw', startHz: 77e9, slopeHzPerS: 21.0017e12, sampleRateHz: 4e6, loopPeriodS: 120e-6 };
const TDM = { ...SWEEP, txCount: 2 };
const FRAMES = countedFrames(RADAR, [...TARGETS, WALL], { frameCount: 3 });

/** Runs `code` in a new folder, with the frames as `x`: frame, loop, TX, RX, sample. */
function saved(code, files, frames = FRAMES, { txCount, rxCount, loops, samples } = RADAR) {
  const shape = [frames.length, txCount, rxCount, loops, samples];
  const folder = folderWith({ ...files, x: npy(shape, { values: frames.flatMap((iq) => [...iq]) }) });
  const start = `import os, scipy.io\nos.chdir(sys.argv[1])\nx = np.load('x').transpose(0, 3, 1, 2, 4).copy()\nos.remove('x')`;
  runPython(`${start}\n${code}`, folder);
  return folder;
}

describe.runIf(hasNumpy())('simulated FMCW samples', () => {
  test.for([
    ['in the order of capture', `np.save('a.npy', x)`],
    ['in any other', `np.save('a.npy', x.transpose(0, 4, 3, 1, 2))`],
    ['with an axis of channels', `np.save('a.npy', x.reshape(3, 32, 8, 64))`],
    ['with as many chirps as samples', `np.save('a.npy', x.reshape(3, 64, 4, 64))`],
    ['with those two exchanged', `np.save('a.npy', x.reshape(3, 64, 4, 64).transpose(0, 3, 2, 1))`],
    ['with I and Q last', `np.save('a.npy', np.stack([x.real, x.imag], -1).astype('i2'))`],
    ["as TI's MATLAB reader leaves them", `scipy.io.savemat('a.mat', {'d': np.moveaxis(x, 3, 0).reshape(4, -1)})`],
  ])('are read by their .cfg, %s', async ([, code]) => {
    const finding = await findOne(saved(code, { 'profile.cfg': cfgOf(RADAR) }));
    expect(await holdsExactly(finding, FRAMES)).toBe(true);
    expect(finding.description.radar).toMatchObject({ txCount: 2, loopPeriodS: 120e-6 });
  });

  test('with as many frames as loops have their frames at an end, not among the samples', async () => {
    const radar = tdmRadar({ samples: 64, loops: 8 });
    const frames = countedFrames(radar, [WALL], { frameCount: 8 });
    const folder = saved(`np.save('a.npy', x.transpose(4, 1, 3, 2, 0))`, { 'a.cfg': cfgOf(radar) }, frames, radar);
    expect(await holdsExactly(await findOne(folder), frames)).toBe(true);
  });

  test('whose echoes fit two likely orders are asked about, and the answer is obeyed', async () => {
    const radar = tdmRadar({ samples: 64, loops: 8, rxCount: 2 });
    const frames = countedFrames(radar, [WALL], { frameCount: 3 });
    const folder = saved(`np.save('a.npy', x.transpose(0, 3, 2, 1, 4))`, { 'a.cfg': cfgOf(radar) }, frames, radar);
    const { message, question } = await refusalOf(findOne(folder));
    expect(message).toMatch(/\(frame, tx, rx, loop, sample\) and \(frame, rx, tx, loop, sample\)/);
    expect((await findOne(folder, { radar: question.radarFile })).radarFile.axes).toEqual(question.radarFile.axes);
    const axes = ['frame', 'rx', 'tx', 'loop', 'sample'];
    expect(await holdsExactly(await findOne(folder, { radar: { ...question.radarFile, axes } }), frames)).toBe(true);
  });

  test("are refused by another capture's .cfg, and take the board that is given", async () => {
    const folder = saved(`np.save('a.npy', x)`, { 'a.cfg': cfgOf(RADAR), other: cfgOf({ ...RADAR, samples: 128 }) });
    const refusal = await refusalOf(findOne(folder, { config: join(folder, 'other') }));
    expect(refusal.message).toMatch(/128 samples.*do not fit/);
    expect((await findOne(folder, { board: 'xWR1843AOP' })).radarFile.board).toBe('xWR1843AOP');
  });

  test.for([
    ['chirps that take turns', ['frame', 'loop', 'rx', 'sample'], `np.save('a.npy', x.reshape(3, 64, 4, 64))`],
    ['a chirp axis', ['frame', 'chirp', 'rx', 'sample'], `np.save('a.npy', x.reshape(3, 64, 4, 64))`],
    [
      'cells',
      ['loop', 'tx', 'rx', 'sample'],
      `c = np.empty(3, object)\nc[:] = list(x)\nscipy.io.savemat('a.mat', {'c': c})`,
    ],
    ['numbered arrays', ['frame', 'loop', 'tx', 'rx', 'sample'], `np.savez('a.npz', *x)`],
    [
      'I and Q apart',
      ['frame', 'loop', 'tx', 'rx', 'sample'],
      `scipy.io.savemat('a.mat', {'adcI': x.real, 'adcQ': x.imag})`,
    ],
  ])('are read from %s', async ([, axes, code]) => {
    expect(await holdsExactly(await findOne(saved(code, { 'radar.json': { ...TDM, axes } })), FRAMES)).toBe(true);
  });

  test('say how much memory they hold when compressed', async () => {
    const heldBy = async (save) =>
      (await findOne(saved(`${save}('a', x)`, { 'a.cfg': cfgOf(RADAR) }))).source.heldBytes;
    expect((await heldBy('np.savez_compressed')) / (3 * FRAMES[0].byteLength)).toBeCloseTo(1, 1);
    expect(await heldBy('np.savez')).toBeUndefined();
  });

  test('show transmitters that the radar file leaves out, and only then', async () => {
    const files = { 'radar.json': { ...SWEEP, axes: ['frame', 'loop', 'rx', 'sample'] } };
    const far = countedFrames(RADAR, [{ ...TARGETS[0], azimuthDeg: 10 }, TARGETS[1]], { frameCount: 3 });
    const refusal = await refusalOf(findOne(saved(`np.save('a.npy', x.reshape(3, 64, 4, 64))`, files, far)));
    expect(refusal.message).toMatch(/2 transmitters that take turns/);
    expect((await findOne(saved(`np.save('a.npy', x[:, :, 0])`, files))).description.radar.txCount).toBe(1);
  });

  test('take the parameters that their file holds, unless the radar file says otherwise', async () => {
    const code = `scipy.io.savemat('a.mat', {'adc': x, 'Fs': 4e6, 'p': {'fc': 77e9, 'slope': 21.0}, 'frame_period': .1})`;
    const axes = ['frame', 'loop', 'tx', 'rx', 'sample'];
    const { question } = await refusalOf(findOne(saved(code)));
    expect(question.hints).toMatchObject({ isMatlab: true, parameters: { sampleRateHz: 4e6, startHz: 77e9 } });
    const { radarFile, warnings } = await findOne(saved(code, { 'radar.json': { kind: 'fmcw', axes, startHz: 76e9 } }));
    expect(radarFile).toMatchObject({ sampleRateHz: 4e6, startHz: 76e9, framePeriodS: 0.1 });
    expect(radarFile.slopeHzPerS, 'a number in no known unit').toBeUndefined();
    expect(warnings.join()).toMatch(/startHz is used, though/);
  });
});

test('one transmitter is never taken for several', async () => {
  const radar = tdmRadar({ samples: 64, loops: 48, txCount: 1 });
  const random = seededRandom(3);
  const within = (low, high) => low + (high - low) * random.uniform();
  const folder = folderWith({ 'radar.json': { ...SWEEP, axes: ['rx', 'loop', 'sample'] } });
  for (const seed of range(60)) {
    const targets = range(seed % 7).map(() => ({
      ...{ rangeM: within(2, 12), velocityMps: within(-8, 8), azimuthDeg: within(-60, 60), amplitude: within(0.2, 20) },
    }));
    writeFileSync(join(folder, 'a.npy'), npy([4, 48, 64], { values: countedFrames(radar, targets, { seed })[0] }));
    expect((await findOne(folder)).description.radar).toMatchObject({ txCount: 1, loops: 48 });
  }
});

test('MATLAB 7.3 holds cells of I and of Q, by reference', async () => {
  const folder = folderWith({ 'radar.json': { ...FMCW, axes: ['sample', 'loop', 'frame'], swapIq: false } });
  const path = join(folder, 'a.mat');
  const file = new (await loadHdf5()).File(path, 'w');
  const members = file.create_group('#refs#');
  const partOf = (frame, part) => ramp(64, 100 * frame).filter((_, index) => index % 2 === part);
  ['I', 'Q'].forEach((name, part) => {
    const data = range(11).map((frame) => {
      const member = members.create_dataset({ name: name + frame, data: partOf(frame, part), shape: [4, 8] });
      member.create_attribute('MATLAB_class', 'single');
      return member.create_reference();
    });
    file.create_dataset({ name, data, shape: [11, 1] }).create_attribute('MATLAB_class', 'cell');
  });
  file.close();
  const header = Buffer.alloc(512);
  header.write('MATLAB 7.3 MAT-file'.padEnd(124) + '\x00\x02IM', 'latin1');
  writeFileSync(path, Buffer.concat([header, readFileSync(path)]));
  const frames = await framesOf(await findOne(folder));
  expect(frames.map(({ iq }) => iq)).toEqual(range(11).map((frame) => ramp(64, 100 * frame)));
});

describe('parameters that no radar can have', () => {
  const read = (fields) => findOne(folderWith({ 'a.npy': npy([2, 16, 128]), 'a.json': { ...FMCW, ...fields } }));

  test.for([
    [{ startHz: 77 }, 'GHz, write 7.7e10'],
    [{ startHz: 77000 }, 'MHz, write 7.7e10'],
    [{ sampleRateHz: 4000 }, 'kHz, write 4e6'],
    [{ slopeHzPerS: 21 }, 'MHz/µs, write 2.1e13'],
    [{ slopeHzPerS: 21e9 }, 'Hz/ms, write 2.1e13'],
    [{ loopPeriodS: 0.12 }, 'ms, write 1.2e-4'],
    [{ elementSpacingM: 1.95 }, 'mm, write 1.95e-3'],
  ])('%j is refused with its likely unit', async ([fields, remedy]) => {
    expect((await refusalOf(read({ ...SWEEP, ...fields }))).message).toContain(remedy);
  });

  test.for([
    ['over the horizon', { startHz: 13e6, slopeHzPerS: 2e5, sampleRateHz: 1e3, loopPeriodS: 0.26 }],
    ['watching breath', { loopPeriodS: 0.05, framePeriodS: 0.8 }],
    ['a software radio', { startHz: 2.4e9, slopeHzPerS: 2e12, sampleRateHz: 25e6, loopPeriodS: 1e-5 }],
  ])('an unusual radar is not: %s', async ([, fields]) => {
    expect((await read({ ...SWEEP, ...fields })).radarFile).toMatchObject(fields);
  });
});

describe('pulses', () => {
  const { waveform, ...TRAIN } = { ...PULSED, axes: ['pulse', 'sample'], waveform: 'compressed' };

  test('a long train is cut into CPIs, of a length and overlap that can be changed', async () => {
    const { run } = scratchLibrary();
    const path = folderWith({ 'a.npy': npy([2000, 8]), 'a.json': { ...TRAIN, waveform } });
    const { recording, frames, warnings } = await run('import', { path });
    expect([frames, warnings.join()]).toEqual([31, expect.stringContaining('CPIs of 64')]);
    expect((await run('recording configure', { recording, pulses: 100, overlapPulses: 50 })).frames).toBe(39);
    expect((await run('recording show', { recording })).description.framePeriodS).toBeCloseTo(0.05);
    await expect(run('recording configure', { recording, overlapPulses: 100 })).rejects.toThrow(/less than the 100/);
  });

  test('each CPI of a matrix or a stream holds the pulses from its own start', async () => {
    const cut = fc.tuple(fc.integer({ min: 2, max: 20 }), fc.nat(19), fc.boolean()).filter(([a, b]) => b < a);
    await fc.assert(
      fc.asyncProperty(cut, async ([pulses, overlapPulses, isStream]) => {
        const radar = { ...TRAIN, waveform, priS: 8e-6, pulses, overlapPulses };
        const frames = await framesOf(
          await findOne(folderWith({ 'a.npy': npy(isStream ? [45 * 8] : [45, 8]), 'a.json': radar })),
        );
        const starts = range(0, 45 - pulses + 1, pulses - overlapPulses);
        expect(frames.map(({ iq }) => iq)).toEqual(starts.map((start) => ramp(16 * pulses, 16 * start)));
      }),
      { numRuns: 25 },
    );
  });

  /** Six CPIs of 16 pulses of 96 samples in unit noise, with the echo of a chirp of 32 samples from sample 30. */
  function cpis(direction, amplitude, seed = 1) {
    const values = new Float32Array(2 * 6 * 16 * 96);
    seededRandom(seed).fillNormal(values, Math.SQRT1_2);
    for (const pulse of range(6 * 16)) {
      for (const sample of range(32)) {
        const phase = direction * Math.PI * (0.5 / 32) * (sample - 16) ** 2 + 0.9 * pulse;
        values[2 * (96 * pulse + 30 + sample)] += amplitude * Math.cos(phase);
        values[2 * (96 * pulse + 30 + sample) + 1] += amplitude * Math.sin(phase);
      }
    }
    return npy([6, 16, 96], { values });
  }
  const CHIRP = { ...PULSED, pulseWidthS: 32e-6 };
  const read = (content, fields) => findOne(folderWith({ 'a.npy': content, 'a.json': { ...CHIRP, ...fields } }));

  test("the echoes tell an unstated chirp's direction, and noise tells nothing", async () => {
    const waveformOf = async (...given) => (await read(...given)).description.radar.waveform;
    expect(await waveformOf(cpis(-1, 0.7))).toBe('down-chirp');
    expect(await waveformOf(cpis(1, 0.7))).toBe('up-chirp');
    expect(await waveformOf(cpis(-1, 0.7), { waveform: 'up-chirp' })).toBe('up-chirp');
    for (const seed of range(10)) expect(await waveformOf(cpis(1, 0, seed))).toBe('up-chirp');
  });

  test('the echoes tell pulses from samples, and noise tells nothing', async () => {
    const axes = ['frame', 'sample', 'pulse'];
    const { radarFile, warnings } = await read(cpis(1, 2), { axes });
    expect([radarFile.axes, warnings]).toEqual([PULSED.axes, [expect.stringMatching(/axes frame, pulse, sample/)]]);
    for (const seed of range(5))
      expect((await read(cpis(1, 0, seed), { axes, pulseWidthS: 2e-6 })).radarFile.axes).toEqual(axes);
  });

  test('they do so with a replica too', async () => {
    const phases = range(32).map((sample) => Math.PI * (0.5 / 32) * (sample - 16) ** 2);
    const replica = phases.flatMap((phase) => [Math.cos(phase), Math.sin(phase)]);
    for (const axes of [['frame', 'sample', 'pulse'], PULSED.axes])
      expect((await read(cpis(1, 2), { axes, replica })).radarFile.axes).toEqual(PULSED.axes);
  });

  test('an impulse in one pulse is not taken for an echo at one range', async () => {
    const values = new Float32Array(2 * 256 * 16);
    seededRandom(2).fillNormal(values, 1);
    values[2 * (16 * 100 + 4)] = 60;
    const folder = folderWith({ 'a.npy': npy([256, 16], { values }), 'a.json': { ...TRAIN, waveform } });
    expect((await findOne(folder)).radarFile.axes).toEqual(TRAIN.axes);
  });

  test('the echoes tell axes that were named backwards, and noise tells nothing', async () => {
    const axes = PULSED.axes.toReversed();
    const { description, radarFile } = await read(cpis(-1, 2), { axes });
    expect([description.frameCount, radarFile.axes, radarFile.waveform]).toEqual([6, PULSED.axes, 'down-chirp']);
    expect((await read(cpis(1, 0), { axes, pulseWidthS: 2e-6 })).radarFile.axes).toEqual(axes);
  });
});
