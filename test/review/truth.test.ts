import { withArrayFile } from '@main/formats/containers/open';
import { readAll } from '@main/formats/containers/nd-array';
import { readTruthTable } from '@main/formats/truth/table';
import { dateTimeS } from '@main/formats/truth/times';
import { readTruth } from '@main/library/recordings/truth';
import { curveThrough } from '@main/review/truth/course';
import { seenFrom } from '@main/review/truth/geodesy';
import { parse } from 'csv-parse/sync';
import { range } from 'd3-array';
import * as fc from 'fast-check';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchLibrary } from '../support/library';
import { importScene, storeRun } from '../support/runs';

/** Frames are 0.1 s apart. Targets 7 and 8 move steadily; 8 is detected in every other frame, 30 m too far. */
async function trial(frameCount = 40) {
  const scratch = scratchLibrary();
  const recording = await importScene(scratch, { frameCount });
  const peaks = range(frameCount).flatMap((frame) => [
    { frame, rangeM: 3000 + 20 * frame, velocityMps: 200 },
    ...(frame % 2 ? [] : [{ frame, rangeM: 9030 - 30 * frame, velocityMps: -290 }]),
    ...(frame === 5 ? [{ frame, rangeM: 6000, velocityMps: 500 }] : []),
  ]);
  const id = storeRun(scratch.library, recording, frameCount, peaks);
  const write = (text, name = 'truth.csv') => (
    writeFileSync(join(scratch.folder, name), text),
    join(scratch.folder, name)
  );
  const load = (text, options = {}, name = undefined) =>
    scratch.run('truth import', { recording, table: write(text, name), ...options });
  return { ...scratch, recording, id, write, load, figures: () => scratch.run('run statistics', { run: id }) };
}

const rowsAt = (timesS) =>
  timesS.flatMap((timeS) => [
    [timeS, 7, 3000 + 200 * timeS, 200],
    [timeS, 8, 9000 - 300 * timeS, -300],
  ]);
const csv = (header, rows, separator = ',') => [header, ...rows.map((row) => row.join(separator))].join('\n');
const HEADER = 'time_s,track,range_m,velocity_mps';
const ROWS = rowsAt(range(5));

test('curves are exact on parabolas, however the times are spaced', async () => {
  const steps = fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 2, maxLength: 8 });
  await fc.assert(
    fc.property(
      steps,
      fc.integer({ min: -9, max: 9 }),
      fc.double({ min: 0, max: 1, noNaN: true }),
      (gaps, bend, share) => {
        const timesS = gaps.reduce((times, gap) => [...times, times.at(-1) + gap / 10], [0]);
        const timeS = share * timesS.at(-1);
        const valueAt = (at) => 5 + 3 * at + bend * at ** 2;
        expect(curveThrough(timesS, timesS.map(valueAt))(timeS)).toEqual([
          expect.closeTo(valueAt(timeS), 6),
          expect.closeTo(3 + 2 * bend * timeS, 6),
        ]);
      },
    ),
  );
});

test("positions agree with WGS 84's axes and its length of a degree", () => {
  const origin = { latitudeDeg: 0, longitudeDeg: 0, heightM: 0 };
  expect(seenFrom(origin, { latitudeDeg: 90, longitudeDeg: 0 })).toEqual([
    expect.closeTo(0),
    expect.closeTo(6_356_752.314, 2),
    expect.closeTo(-6_378_137, 2),
  ]);
  // At 45 degrees, one of latitude is 111.132 km and one of longitude 78.847 km.
  const [east, north] = seenFrom({ ...origin, latitudeDeg: 45 }, { latitudeDeg: 45.0001, longitudeDeg: 0.0001 });
  expect([east, north]).toEqual([expect.closeTo(7.8847, 3), expect.closeTo(11.1132, 3)]);
});

test('dates are read in UTC unless they name a zone, and never guessed', () => {
  const alike = [
    '2024-05-17T09:30:00.5Z',
    '2024/5/17 9:30:00,5',
    '17.05.2024 11:30:00.5+02:00',
    '2024-05-17 04:00:00.5-0530',
  ];
  expect(alike.map(dateTimeS)).toEqual(alike.map(() => 1_715_938_200.5));
  expect(['5/6/2024 09:30:00', '2024-02-30 09:30:00'].map(dateTimeS)).toEqual([undefined, undefined]);
});

test('truth that comes after a run settles its queue, counts, figures and exports alike', async () => {
  const { run, load, figures, id, folder, recording } = await trial();
  expect(await load(csv(HEADER, ROWS))).toMatchObject({ targets: 2, frames: 40, warnings: [] });
  const measured = await figures();
  expect(measured).toMatchObject({ pd: 0.75, targets: 60, falseAlarms: 1, undecided: 0 });
  expect(measured.byTarget).toMatchObject([
    { name: '7', pd: 1, rangeRmsM: expect.closeTo(0, 6) },
    { name: '8', pd: 0.5, rangeRmsM: expect.closeTo(30, 6), velocityRmsMps: expect.closeTo(10, 6) },
  ]);
  expect(measured.errors.rangeM).toEqual({ bias: expect.closeTo(10, 6), rms: expect.closeTo(Math.sqrt(300), 6) });
  expect(measured.pdByRange.filter(({ at }) => at < 5000).every(({ pd }) => pd === 1)).toBe(true);
  expect((await run('run list')).runs[0].counts).toMatchObject({ target: 60, 'false-alarm': 1, unreviewed: 0 });

  const rows = parse(readFileSync((await run('run export', { run: id, out: join(folder, 'a.csv') })).path), {
    columns: true,
  });
  expect(
    ['target', 'false-alarm', 'missed'].map((wanted) => rows.filter(({ status }) => status === wanted).length),
  ).toEqual([60, 1, 20]);
  expect(rows.find(({ status }) => status === 'missed')).toMatchObject({
    frame: '1',
    timeS: '0.1',
    target: '8',
    detector: 'ca-cfar',
  });
  const { path } = await run('run export', { run: id, out: join(folder, 'a.mat') });
  const timesS = await withArrayFile(path, {}, ({ arrays }) => readAll(arrays.find(({ name }) => name === 'timeS')));
  expect([...timesS]).toEqual(rows.map(({ timeS }) => expect.closeTo(Number(timeS), 6)));

  const [{ id: stray }] = (await run('run queue', { run: id, statuses: ['false-alarm'] })).detections;
  await run('verdict set', { detections: [stray], verdict: 'target' });
  expect(await figures()).toMatchObject({ targets: 61, falseAlarms: 0 });
  await run('truth remove', { recording });
  expect((await run('run list')).runs[0].counts).toMatchObject({ target: 1, unreviewed: 60 });
});

test('tables as people save them give the same figures', async () => {
  const { load, figures } = await trial();
  const comma = (value) => String(value).replace('.', ',');
  const tables = [
    `\ufeffTrial 4, range and speed\r\n\r\n${csv(
      'Time [s];TRACK;Range (km);Speed (km/h)',
      ROWS.map(([at, track, rangeM, speed]) => [at, track, comma(rangeM / 1000), speed * 3.6]),
      ';',
    )}\n;;;\n`,
    csv('frame\ttarget\trange_m', ROWS.map(([at, track, rangeM]) => [10 * at, track, rangeM]).reverse(), '\t'),
    csv(
      `${HEADER}\ns,-,m,m/s`,
      ROWS.map(([at, track, rangeM, speed]) => [at, track, rangeM, -speed]),
    ),
    csv(
      'date,time,id,range',
      ROWS.map(([at, track, rangeM]) => ['2024-05-17', `09:30:0${at}`, track, rangeM]),
    ),
    csv(
      'time,id,range',
      ROWS.map(([at, track, rangeM]) => [`09:30:0${at}`, track, rangeM]),
    ),
    csv(
      'timestamp_ms,id,range',
      ROWS.map(([at, track, rangeM]) => [1_715_938_200_000 + 1000 * at, track, rangeM]),
    ),
  ];
  for (const table of tables) {
    await load(table, { start: '2024-05-17 09:30:00' });
    expect(await figures(), table).toMatchObject({
      pd: 0.75,
      falseAlarms: 1,
      errors: { rangeM: { bias: expect.closeTo(10, 3) } },
    });
  }
});

test('a table that misses, or cannot be placed, says so and changes nothing', async () => {
  const { load, figures } = await trial();
  await load(csv(HEADER, ROWS));
  const refusals = [
    [
      csv(
        HEADER,
        ROWS.map(([at, ...rest]) => [at + 100, ...rest]),
      ),
      /misses the recording in time.*100 to 104 s/,
    ],
    [
      csv(
        'time_s,track,range_km',
        ROWS.map((row) => row.slice(0, 3)),
      ),
      /misses the recording in space/,
    ],
    [
      csv(
        'time_s,range_m',
        ROWS.map(([at, , rangeM]) => [at, rangeM]),
      ),
      /several places at once/,
    ],
    ['time,range\n1715938200,3000', /recording's start is needed/],
    ['time,lat,lon\n0,52,4', /site is needed/],
    ['time,range_furlongs\n0,5', /its columns are time, range_furlongs/],
  ];
  for (const [table, cause] of refusals) await expect(load(table)).rejects.toThrow(cause);
  expect((await figures()).pd).toBe(0.75);
});

test('frames that a log does not reach, and a partial log, leave detections to review', async () => {
  const { load, figures } = await trial();
  expect((await load(csv(HEADER, rowsAt([1, 2, 3])))).warnings).toEqual([expect.stringContaining('CPIs 10 to 30')]);
  expect(await figures()).toMatchObject({ knownTargets: 42, falseAlarms: 0, undecided: 29 });
  const only = (wanted) =>
    csv(
      HEADER,
      ROWS.filter(([, track]) => track === wanted),
    );
  await load(only(7), { isPartial: true });
  expect(await figures()).toMatchObject({ pd: 1, falseAlarms: 0, undecided: 21 });
  await load(only(8), { add: true });
  expect(await figures()).toMatchObject({ pd: 0.75, falseAlarms: 1, byTarget: [{ name: '7' }, { name: '8' }] });
});

// On the equator, a point east of the site by an angle a is 2 R sin(a / 2) away.
const longitudeAt = (rangeM) => (2 * Math.asin(rangeM / 2 / 6_378_137) * 180) / Math.PI + 10;
const PLACE = { site: [0, 10, 0], start: '2024-05-17T11:30:00+02:00' };

test('a GPX log whose clock is 18 s ahead is fitted to the detections', async () => {
  const { load, figures } = await trial();
  const points = range(-10, 30).map((timeS) => {
    const time = new Date((1_715_938_218 + timeS) * 1000).toISOString();
    return `<trkpt lat="0" lon="${longitudeAt(3000 + 200 * timeS)}"><ele>0</ele><time>${time}</time></trkpt>`;
  });
  const gpx = `<?xml version="1.0"?><gpx xmlns="http://www.topografix.com/GPX/1/1"><trk><name>Cessna</name><trkseg>${points.join('')}</trkseg></trk></gpx>`;
  expect((await load(gpx, { ...PLACE, fitClock: true }, 'a.gpx')).clockOffsetS).toBeCloseTo(-18, 1);
  expect((await figures()).byTarget).toMatchObject([{ name: 'Cessna', pd: 1, velocityRmsMps: expect.closeTo(0, 1) }]);
  await expect(load(gpx, { fitClock: true, fitWithinS: 5 }, 'a.gpx')).rejects.toThrow(/No clock offset within 5 s/);
});

test("OpenSky's stale positions are placed when they were sent, and its other exports' units are known", async () => {
  const { load, library, recording, write } = await trial();
  const header =
    'time,icao24,lat,lon,velocity,heading,vertrate,callsign,onground,baroaltitude,geoaltitude,lastposupdate';
  const rows = range(-2, 8).flatMap((timeS) => {
    const [time, sentS] = [1_715_938_200 + timeS, 2 * Math.floor(timeS / 2) - 0.25];
    return [
      [
        time,
        '4e0123',
        0,
        longitudeAt(9000 - 300 * sentS),
        300,
        270,
        0,
        'KLM1  ',
        'False',
        0,
        '',
        1_715_938_200 + sentS,
      ],
      [time, '3c6444', 30, 50, 250, 10, 0, 'FAR', 'False', 9000, 9100, time],
      [time, 'a00001', '', '', '', '', '', '', 'False', '', '', ''],
    ];
  });
  expect((await load(csv(header, rows), PLACE)).targets).toBe(1);
  expect(readTruth(library, recording)[13]).toMatchObject({
    name: '4e0123',
    rangeM: expect.closeTo(8610, 1),
    velocityMps: expect.closeTo(-300, 1),
  });

  const traffic =
    'timestamp,icao24,latitude,longitude,groundspeed,track,vertical_rate,altitude\n2024-05-17 09:30:00+00:00,ab,1,2,360,90,600,10000';
  expect(readTruthTable(write(traffic)).tracks.get('ab')).toMatchObject([
    { position: { heightM: 3048 }, motionMps: [expect.closeTo(185.2), expect.closeTo(0), expect.closeTo(3.048)] },
  ]);
});

test.each([
  ['late and repeated positions', 270, (timeS) => [timeS + 0.4, timeS, timeS - 0.4, timeS - 1.4, timeS][timeS % 5]],
  ['a course that is wrong', 20, (timeS) => timeS],
])('ADS-B with %s still gives the range', async (_, courseDeg, sentAt) => {
  const { load, library, recording } = await trial();
  const rows = range(30).map((timeS) => {
    const longitudeDeg = longitudeAt(9000 - 200 * (sentAt(timeS) - 15)).toFixed(8);
    return [1_715_938_185 + timeS, 'ab', 0, longitudeDeg, 388.77, courseDeg, 0];
  });
  await load(csv('timestamp,icao24,latitude,longitude,groundspeed,track,altitude', rows), PLACE);
  for (const { frame, rangeM, velocityMps } of readTruth(library, recording))
    expect([rangeM, velocityMps]).toEqual([expect.closeTo(9000 - 20 * frame, -1), expect.closeTo(-200, 0)]);
});

test("drones' logs are read as Airdata and DJI's log viewers write them", async () => {
  const { write } = await trial();
  const read = (...lines) => readTruthTable(write(lines.join('\n')));
  const airdata = read(
    'time(millisecond),datetime(utc),latitude,longitude,height_above_takeoff(feet),altitude_above_seaLevel(feet),distance(feet)',
    '100,2024-05-17 09:29:59,1,2,0,1000,0',
    '300,2024-05-17 09:30:00,1,2,10,1010,5',
  );
  expect(airdata.clock).toBe('unix');
  expect(airdata.tracks.get('1')[0]).toMatchObject({
    at: expect.closeTo(1_715_938_199.8),
    position: { heightM: 304.8 },
  });
  const header =
    'CUSTOM.date [local],CUSTOM.updateTime [local],OSD.flyTime [s],OSD.latitude,OSD.longitude,OSD.height [ft]';
  const dji = read('sep=,', header, '5/6/2024,2:03:10.10 PM,0,1,2,100');
  expect([dji.clock, dji.tracks.get('1')[0]]).toMatchObject(['day', { at: 50_590.1, position: { heightM: 30.48 } }]);
  expect(() => read(header, '5/6/2024,2:03:10 PM,0,1,2,0', '6/6/2024,2:03:11 PM,0,1,2,0')).toThrow(
    'line 3 has the time',
  );
});

test("Excel's and MATLAB's day numbers are dates, and seconds of that size stay seconds", async () => {
  const { write } = await trial();
  function read(first, step) {
    const rows = [0, 1, 2].map((index) => `${first + index * step},5000`);
    const { clock, tracks } = readTruthTable(write(['time,range_m', ...rows].join('\n')));
    return [clock, tracks.get('1')[2].at];
  }
  const twoPastNoonS = expect.closeTo(Date.UTC(2024, 4, 17, 12, 0, 2) / 1000, 3);
  expect(read(45_429.5, 1 / 86_400)).toEqual(['unix', twoPastNoonS]);
  expect(read(739_389.5, 1 / 86_400)).toEqual(['unix', twoPastNoonS]);
  expect(read(45_429.5, 0.25)).toEqual(['seconds', 45_430]);
});

test('with several PRIs, a target is looked for where each CPI folds it', async () => {
  const { run, recording, library, load, write } = await trial(4);
  const { radarFile, runs } = await run('recording show', { recording });
  await run('run remove', { run: runs[0].id });
  await run('recording configure', {
    recording,
    config: write(JSON.stringify({ ...radarFile, priS: [1e-4, 1.25e-4] }), 'staggered.json'),
  });
  // These intervals fold at 14,990 and 18,737 m, and every 1,499 and 1,199 m/s.
  const folded = [
    { rangeM: 7010, velocityMps: -599 },
    { rangeM: 3263, velocityMps: -299 },
  ];
  const id = storeRun(
    library,
    recording,
    2,
    folded.map((peak, frame) => ({ ...peak, frame })),
  );
  await load('frame,range_m,velocity_mps\n0,22000,900\n1,22000,900');
  expect(await run('run statistics', { run: id })).toMatchObject({ pd: 1, falseAlarms: 0 });
});

test('a scanning beam owes one detection a scan, and its other hits are no false alarms', async () => {
  const { run, recording, library, load, write } = await trial(72);
  const { radarFile, runs } = await run('recording show', { recording });
  await run('run remove', { run: runs[0].id });
  const config = write(JSON.stringify({ ...radarFile, azimuthDeg: range(0, 360, 10) }), 'scanning.json');
  await run('recording configure', { recording, config });
  // The first scan has it in three CPIs and the second in none; the last peak lies opposite.
  const peaks = [8, 9, 10, 27].map((frame) => ({ frame, rangeM: 5000, azimuthDeg: 10 * frame }));
  const id = storeRun(library, recording, 72, peaks);
  await load('time_s,range_m,azimuth_deg\n0,5000,92\n8,5000,92');
  expect(await run('run statistics', { run: id })).toMatchObject({
    knownTargets: 2,
    pd: 0.5,
    unlisted: 2,
    falseAlarms: 1,
  });
});

test("a simulator's truth.json can be added later", async () => {
  const { load, figures } = await trial();
  await load(
    JSON.stringify(range(40).map((frame) => ({ frame, track: 0, rangeM: 3000 + 20 * frame, velocityMps: 200 }))),
    {},
    'truth.json',
  );
  expect(await figures()).toMatchObject({ pd: 1, falseAlarms: 21 });
});
