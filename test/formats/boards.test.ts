import { join } from 'node:path';
import { cross, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { recognise } from '@main/formats';
import { npyHeader } from '@main/formats/writing/npy';
import { hasNumpy, runPython } from '../support/files';
import {
  cascadeJson,
  cfgFor,
  CHIRP,
  CHIRP_60,
  echoesOf,
  expectTarget,
  INFINEON_CONFIG,
  INFINEON_SEQUENCE,
  inTurn,
  LOW_POWER_CFG,
  PLACES,
  profileLine,
  strongestOf,
  TARGET,
  twoLanes,
  wordsOf,
} from './board-support';
import { bytesOf, findOne, folderWith, framesOf, npy, refusalOf } from './support';

const RAISED = { ...TARGET, elevationDeg: 15 };
const WITH_ELEVATION = ['rangeM', 'velocityMps', 'azimuthDeg', 'elevationDeg'];
const ALL_THREE = inTurn(1, 2, 3);
const read = (frames, cfg, request, name = 'profile.cfg') =>
  findOne(folderWith({ 'adc_data.bin': twoLanes(frames), [name]: cfg }), request);
const realParts = (row) => [...row].filter((_, at) => at % 2 === 0);

const CASCADE_TARGET = { ...TARGET, velocityMps: 0.6, elevationDeg: 8 };

/** `delayBins` is what a chip's own delay adds to the beat frequency. */
function cascadeFiles(errorRad = () => 0, delayBins = () => 0) {
  const chirp = { ...CHIRP, ghz: 76.3, idle: 5, ramp: 38, loops: 8 };
  const tx = [[11, 6], [10, 4], [9, 1], ...range(32, -1, -4).map((place) => [place, 0])];
  const files = { 'take.mmwave.json': cascadeJson(chirp) };
  Object.entries({ master: 11, slave1: 50, slave2: 46, slave3: 0 }).forEach(([name, first], chip) => {
    const rx = range(first, first + 4).map((place) => [place, 0]);
    const gainOf = (sender, receiver, sample) => [
      1,
      errorRad(sender, 4 * chip + receiver) + (2 * Math.PI * delayBins(chip) * sample) / 64,
    ];
    const chirps = echoesOf(chirp, { tx, rx }, inTurn(...range(12, 0, -1)), [CASCADE_TARGET], {
      frames: 1,
      gainOf,
    }).flat();
    const data = wordsOf(
      chirps.flatMap((rows) => range(64).flatMap((at) => rows.flatMap((row) => [row[2 * at], row[2 * at + 1]]))),
    );
    for (const part of ['0000', '0001']) {
      files[`${name}_${part}_data.bin`] = Buffer.concat([data, Buffer.alloc(2 * data.length)]);
      files[`${name}_${part}_idx.bin`] = bytesOf(Uint32Array.of(0, 0, 0, 1, data.length, 0));
    }
  });
  return files;
}

describe('the board', () => {
  test.each(['xWR6843ISK', 'xWR6843ODS', 'xWR6843AOP'])(
    '%s is told from its echoes, said, and gives elevation',
    async (board) => {
      const finding = await read(echoesOf(CHIRP_60, PLACES[board], ALL_THREE, [RAISED]), cfgFor(CHIRP_60, [1, 2, 4]));
      expect(finding.radarFile.board).toBe(board);
      expect(finding.warnings).toEqual([expect.stringContaining(`focus on the antennas of the ${board}`)]);
      await expectTarget(finding, RAISED, WITH_ELEVATION);
      expect((await findOne(finding.source.root, { radar: finding.radarFile })).source).toEqual(finding.source);
    },
  );

  test('an AOP board at 77 GHz is told by its three transmitters, and a named board yields to the echoes', async () => {
    const others = [-40, -15, 35].map((azimuthDeg, index) => ({
      ...TARGET,
      rangeM: 1 + index,
      velocityMps: 0,
      azimuthDeg,
      amplitude: 50,
    }));
    const finding = await read(
      echoesOf(CHIRP, PLACES.xWR1843AOP, ALL_THREE, [RAISED, ...others]),
      cfgFor(CHIRP, [1, 2, 4], '% Platform:xWR18xx'),
    );
    expect(finding.warnings).toEqual([expect.stringMatching(/xWR1843AOP and not of the BOOST/)]);
    await expectTarget(finding, RAISED, WITH_ELEVATION);
  });

  test('where no echo tells, the configuration or the user must, and a guess is never silent', async () => {
    const noise = echoesOf(CHIRP_60, PLACES.BOOST, ALL_THREE, []);
    const cfg = (...lines) => cfgFor(CHIRP_60, [1, 2, 4], ...lines);
    const { message, question } = await refusalOf(read(noise, cfg('% Platform:xWR68xx')));
    expect([message, question.radarFile.board]).toEqual([expect.stringMatching(/which board/), undefined]);
    expect((await refusalOf(read(noise, cfg(), { radar: question.radarFile }))).message).toMatch(/needs the "board"/);
    const told = async (...inputs) =>
      read(noise, ...inputs).then(({ radarFile, warnings }) => [radarFile.board, warnings.join()]);
    expect(await told(cfg(), { board: 'xWR6843ODS' })).toEqual(['xWR6843ODS', '']);
    expect(await told(cfg('% Platform:xWR68xx_AOP'))).toEqual(['xWR6843AOP', '']);
    expect(await told(cfg(), {}, 'profile_ods.cfg')).toEqual(['xWR6843ODS', expect.stringMatching(/file's name/)]);
    const signs = `compRangeBiasAndRxChanPhase 0 ${'-1 0 1 0 '.repeat(6)}`;
    expect(await told(cfg(signs))).toEqual(['xWR6843AOP', expect.stringMatching(/channel signs/)]);
    expect(await told(cfgFor(CHIRP, [1, 2, 4]))).toEqual(['BOOST', expect.stringMatching(/names no board/)]);
  });

  test.each([
    ['xWR6843ODS', '0 0 -1 -1 -2 -2 -3 -3 -2 -2 -3 -3', '0 -1 -1 0 0 -1 -1 0 -2 -3 -3 -2', '1 -1 -1 1 '],
    ['xWR6843AOP', '-1 -1 0 0 -3 -3 -2 -2 -1 -1 0 0', '-1 0 -1 0 -3 -2 -3 -2 -3 -2 -3 -2', '1 -1 1 -1 '],
  ])("the people-counting demo's geometry of the %s is obeyed", async (board, across, up, signs) => {
    const target = { ...TARGET, azimuthDeg: -31, elevationDeg: -22 };
    const lines = [`antGeometry0 ${across}`, `antGeometry1 ${up}`, `antPhaseRot ${signs.repeat(3)}`];
    const finding = await read(
      echoesOf(CHIRP_60, PLACES[board], ALL_THREE, [target]),
      cfgFor(CHIRP_60, [1, 2, 4], ...lines),
    );
    expect(finding.warnings).toEqual([]);
    await expectTarget(finding, target, WITH_ELEVATION);
  });

  test("measured corrections go by the board's own antennas, whatever the order of the chirps", async () => {
    const gainOf = (tx, rx) => [0.7 + 0.1 * rx, 1.1 * tx + 0.3 * rx * rx];
    const fixes = cross(range(3), range(4), gainOf).flatMap(([size, rad]) => [
      Math.cos(rad) / size,
      -Math.sin(rad) / size,
    ]);
    const frames = echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3, 2), [{ ...RAISED, rangeM: RAISED.rangeM + 0.08 }], {
      gainOf,
    });
    const cfg = cfgFor(CHIRP, [1, 4, 2], '% Platform:xWR18xx', `compRangeBiasAndRxChanPhase 0.08 ${fixes.join(' ')}`);
    await expectTarget(await read(frames, cfg), RAISED, WITH_ELEVATION);
  });

  test('of an array is settled from its .cfg in the same way, or given', async () => {
    const arrayOf = (targets) => {
      const values = echoesOf(CHIRP_60, PLACES.xWR6843ODS, ALL_THREE, targets)
        .flat(2)
        .flatMap((row) => [...row]);
      return folderWith({ 'a.npy': npy([2, 16, 3, 4, 64], { values }), 'a.cfg': cfgFor(CHIRP_60, [1, 2, 4]) });
    };
    const finding = await findOne(arrayOf([RAISED]));
    expect(finding.warnings.join()).toMatch(/focus on the antennas of the xWR6843ODS/);
    await expectTarget(finding, RAISED, WITH_ELEVATION);
    const { message, question } = await refusalOf(findOne(arrayOf([])));
    expect([message, question.radarFile.board]).toEqual([expect.stringMatching(/which board/), undefined]);
    expect((await findOne(arrayOf([]), { board: 'xWR6843AOP' })).radarFile.board).toBe('xWR6843AOP');
  });

  test('that is given without its transmitters has its level ones, and says so', async () => {
    const path = folderWith({
      'a.bin': twoLanes(echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3))),
      'a.cfg': cfgFor(CHIRP, [1, 4]),
    });
    const radar = { ...(await findOne(path)).radarFile, transmitters: undefined };
    const finding = await findOne(path, { radar });
    expect(finding.warnings).toEqual([expect.stringMatching(/Transmitters 1, 3 are taken/)]);
    await expectTarget(finding);
  });

  test("one transmitter's echo fits an ISK and an AOP alike, unless the visualiser named the plain chip", async () => {
    const target = { ...TARGET, azimuthDeg: 25 };
    const frames = echoesOf(CHIRP_60, PLACES.xWR6843ISK, inTurn(1), [target]);
    expect((await refusalOf(read(frames, cfgFor(CHIRP_60, [1])))).message).toMatch(/which board/);
    await expectTarget(await read(frames, cfgFor(CHIRP_60, [1], '% Platform:xWR68xx')), target);
  });

  test('a level array gives no elevation', async () => {
    const finding = await read(echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3)), cfgFor(CHIRP, [1, 4]));
    expect(await strongestOf(finding)).not.toHaveProperty('elevationDeg');
  });
});

describe('the waveform', () => {
  // At this sine the first chirp alone is blind. The second speed is past the Doppler limit of 7.2 m/s.
  test.each([1.5, -5, 9])('BPM is decoded at %d m/s', async (velocityMps) => {
    const target = { ...TARGET, velocityMps, azimuthDeg: 14.48 };
    const frames = echoesOf(
      CHIRP,
      PLACES.BOOST,
      [
        [1, 3],
        [1, -3],
      ],
      [target],
    );
    const finding = await read(frames, cfgFor(CHIRP, [5, 5], '% Platform:xWR18xx', 'bpmCfg -1 1 0 1'));
    expect(finding.warnings).toEqual([]);
    await expectTarget(finding, target, ['azimuthDeg']);
  });

  test('equal profiles are one', async () => {
    const twins = cfgFor(CHIRP, [1, 4], profileLine(CHIRP, 1), 'chirpCfg 1 1 1 0 0 0 0 4');
    await expectTarget(await read(echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3)), twins));
  });

  test('each subframe is a recording, which its own radar file reads again', async () => {
    const far = { ...CHIRP, slope: 12, samples: 32, loops: 24 };
    const parts = [echoesOf(CHIRP, PLACES.BOOST, inTurn(1, 3)), echoesOf(far, PLACES.BOOST, inTurn(1))];
    const cfg = cfgFor(
      CHIRP,
      [1, 4],
      '% Platform:xWR18xx',
      profileLine(far, 1),
      'chirpCfg 2 2 1 0 0 0 0 1',
      'dfeDataOutputMode 3',
      'advFrameCfg 2 0 0 1 0',
      'subFrameCfg 0 0 0 2 16 20 0 1 1 20',
      'subFrameCfg 1 0 2 1 24 30 0 1 1 30',
    );
    const path = folderWith({
      'walk.bin': twoLanes([0, 1].flatMap((frame) => parts.map((part) => part[frame]))),
      'walk.cfg': cfg,
    });
    const findings = await recognise({ path });
    expect(findings.map(({ name, warnings }) => [name, ...warnings])).toEqual([
      ['walk subframe 0'],
      ['walk subframe 1'],
    ]);
    for (const finding of findings) {
      expect(finding.description).toMatchObject({ frameCount: 2, framePeriodS: 0.05 });
      await expectTarget(finding);
      expect(await framesOf(await findOne(path, { radar: finding.radarFile }))).toEqual(await framesOf(finding));
    }
  });
});

describe('other chips', () => {
  test.each([
    ['in order', [0, 0, 0, 0]],
    ['as the lanes carry them', [0, 1, -1, 0]],
  ])('an AWR2944 has four transmitters and real samples, %s', async (_, shifts) => {
    const places = {
      tx: [
        [0, 1.6],
        [2, 0],
        [4, 1.6],
        [8, 1.6],
      ],
      rx: PLACES.BOOST.rx,
    };
    const target = { ...RAISED, rangeM: 3 };
    const words = echoesOf(CHIRP, places, inTurn(1, 2, 3, 4), [target])
      .flat(2)
      .flatMap(realParts);
    const grid = '1 0 1 1 1 2 1 3 0 2 0 3 0 4 0 5 1 4 1 5 1 6 1 7 1 8 1 9 1 10 1 11 0.5 0.8';
    const cfg = cfgFor(CHIRP, [1, 2, 4, 8], 'adcCfg 2 0', 'frameCfg 0 3 16 0 64 50 1 0');
    for (const text of [cfg, `${cfg}\nantGeometryCfg ${grid}`]) {
      const capture = wordsOf(words.map((__, at) => words[at + shifts[at % 4]]));
      const finding = await findOne(folderWith({ 'a.bin': capture, 'a.cfg': text }));
      expect(finding.description.framePeriodS).toBe(0.05);
      await expectTarget(finding, target, WITH_ELEVATION);
    }
  });

  test.each([
    ['TDM', 1, inTurn(1, 2)],
    [
      'BPM',
      4,
      [
        [1, 2],
        [1, -2],
      ],
    ],
  ])('an xWRL6432 sends %s in bursts, and shuffles its bits', async (_, pattern, slots) => {
    const places = {
      tx: [
        [0, 0],
        [1, 0, -1],
      ],
      rx: [
        [0, 0],
        [1, 1, -1],
        [2, 0],
      ],
    };
    const target = { ...RAISED, rangeM: 3, velocityMps: 2.5 };
    const chirps = echoesOf(CHIRP_60, places, slots, [target], { loopS: 400e-6 }).flat();
    const samples = chirps.flatMap((rows) => range(64).flatMap((sample) => rows.map((row) => row[2 * sample])));
    const words = new Uint16Array(samples.length);
    for (const [at, bit] of cross(range(samples.length), range(12)))
      words[at - (at % 4) + (bit % 4)] |= ((samples[at] >> bit) & 1) << (9 - 3 * (at % 4) + (bit >> 2));
    const cfg = LOW_POWER_CFG.replace('64 1 42', `64 ${pattern} 42`);
    for (const text of [cfg, cfg.replace(/^(antGeo|comp).*/gm, '')])
      await expectTarget(await findOne(folderWith({ 'a.bin': bytesOf(words), 'a.cfg': text })), target, WITH_ELEVATION);
  });

  test("the cascade board's files are one array, as long as their indexes say", async () => {
    const [files, target] = [cascadeFiles(), CASCADE_TARGET];
    const finding = await findOne(join(folderWith(files), 'slave2_0001_data.bin'));
    const [first, second, ...others] = await framesOf(finding);
    expect([bytesOf(first.iq).equals(bytesOf(second.iq)), others]).toEqual([true, []]);
    await expectTarget(finding, target, WITH_ELEVATION);
    delete files['slave1_0001_data.bin'];
    expect((await refusalOf(findOne(folderWith(files)))).message).toMatch(/slave1_0001_data.bin is missing/);
  });

  test.runIf(hasNumpy())("a cascade's calibration takes out each channel's own phase and delay", async () => {
    const errorRad = (tx, rx) => Math.sin(tx * tx) * 3 + Math.cos(rx * rx) * 2;
    // Each chip is two padded bins further off than the last, at half the calibration's slope.
    const path = folderWith(cascadeFiles(errorRad, (chip) => (2 * chip) / 2 / 5));
    expect((await findOne(path)).warnings.join()).toMatch(/No calibration is applied/);
    runPython(
      `import scipy.io
tx, rx = np.mgrid[:12, :16]
result = dict(PeakValMat=7 * np.exp(1j * (np.sin(tx * tx) * 3 + np.cos(rx * rx) * 2)), RangeMat=100. + 2 * (rx // 4))
scipy.io.savemat(sys.argv[1], dict(calibResult=result, params=dict(Slope_MHzperus=48., Sampling_Rate_sps=2e6)))`,
      join(path, 'calibrateResults_high.mat'),
    );
    const finding = await findOne(path);
    expect(finding.warnings).toEqual([expect.stringMatching(/calibrated by calibrateResults_high.mat/)]);
    await expectTarget(finding, CASCADE_TARGET, WITH_ELEVATION);
  });

  test("Infineon's recorder keeps unsigned real samples, and the frequencies of their two ends", async () => {
    const target = { ...RAISED, rangeM: 3 };
    const [chirps] = echoesOf(
      CHIRP_60,
      {
        tx: [[0, 0]],
        rx: [
          [0, 0],
          [1, 1],
          [1, 0],
        ],
      },
      inTurn(1),
      [target],
    );
    const words = range(3).flatMap((rx) => chirps.flatMap((rows) => realParts(rows[rx]).map((value) => value + 2048)));
    const finding = await findOne(
      folderWith({
        'walk/RadarIfxAvian_00/radar.npy': Buffer.concat([npyHeader('<u2', [1, 3, 16, 64]), wordsOf(words)]),
        'walk/RadarIfxAvian_00/config.json': INFINEON_CONFIG,
        'walk/RadarIfxAvian_00/meta.json': { description: 'BGT60TR13C FMCW Radar Sensor' },
      }),
    );
    expect(finding).toMatchObject({ name: 'walk', warnings: [] });
    await expectTarget(finding, target, WITH_ELEVATION);

    const own = npy([1, 3, 16, 64], { type: '<f4', values: words.map((word) => word / 2048 - 1) });
    for (const [name, settings] of [
      ['config.json', INFINEON_CONFIG],
      ['settings.json', INFINEON_SEQUENCE],
    ]) {
      const folder = folderWith({ 'wave.npy': own, [name]: settings });
      const saved = await findOne(folder, name === 'config.json' ? {} : { config: `${folder}/${name}` });
      expect(saved.warnings).toEqual([expect.stringMatching(/read as the BGT60TR13C/)]);
      await expectTarget(saved, target, WITH_ELEVATION);
    }
  });

  test("frames that Infineon's recorder lost stay a gap, and ones that came late do not", async () => {
    const timesS = [0.01, 0.1, 0.38, 0.39, 0.41, 0.72, 0.8].map((timeS) => 1.7e9 + timeS);
    const files = { 'radar.npy': npy([7, 3, 16, 64], { type: '<f4' }), 'config.json': INFINEON_CONFIG };
    const { source } = await findOne(folderWith({ ...files, 'radar_timestamp.csv': timesS.join('\r\n') }));
    expect(source.settings.description.ticks).toEqual([0, 1, 2, 3, 4, 7, 8]);
  });
});
