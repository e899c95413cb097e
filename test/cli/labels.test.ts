import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cliOn } from '../support/cli';
import { hasRealData, realData, scratchFolder } from '../support/files';
import { UW_OBJECTS } from '../support/uw';

describe.runIf(hasRealData())('labelling the real UW frame', () => {
  const cli = cliOn(join(scratchFolder(afterAll), 'library'));
  const label = (command, ...flags) => ['label', command, 1, '--frame', 0, ...flags];
  const count = () => cli.json('label', 'list').labels.length;
  beforeAll(() => void cli.json('import', realData('uw-raw-adc')));

  test('add keeps the place and takes the speed from the radar; --snap moves onto the object', () => {
    const kept = cli.json(...label('add', '--class', 'Pedestrian', '--range', 3.9, '--azimuth', 20));
    expect(kept).toMatchObject({ label: expect.any(Number), rangeM: 3.9, azimuthDeg: 20 });
    expect(Math.abs(kept.velocityMps - 1.08)).toBeLessThan(0.13);
    const snapped = cli.json(...label('add', '--class', 'motorcycle', '--range', 3.5, '--azimuth', -25, '--snap'));
    expect(Math.abs(snapped.rangeM - 3.12)).toBeLessThan(0.223);
    expect(Math.abs(snapped.azimuthDeg + 31.6)).toBeLessThan(2);
    const given = cli.json(...label('add', '--class', 'car', '--range', 12, '--azimuth', 0, '--velocity', -20));
    const signed = (added) => ({ ...added, madeAt: expect.any(String), madeBy: expect.any(String) });
    expect(cli.json('label', 'list', 1).labels).toEqual([kept, snapped, given].map(signed));
    expect(given).toMatchObject({ frame: 0, class: 'car', velocityMps: -20 });
  });

  test.each([
    ['pedestrian', UW_OBJECTS.pedestrian, 0.23, 2],
    ['motorcycle', UW_OBJECTS.cyclist, 0.23, 2],
    ['car', UW_OBJECTS.car, 1.2, 5],
  ])('from-camera finds the %s with no calibration', (name, object, slackM, slackDeg) => {
    const found = cli.json(...label('from-camera', '--class', name, '--box', object.box.join()));
    expect(Math.abs(found.rangeM - object.rangeM)).toBeLessThan(slackM);
    expect(Math.abs(found.azimuthDeg - object.azimuthDeg)).toBeLessThan(slackDeg);
    expect(Math.abs(found.velocityMps - object.velocityMps)).toBeLessThan(0.2);
  });

  test.each([
    [['from-camera', '--class', 'car', '--box', '650,50,800,300'], 'No radar object'],
    [['from-camera', '--class', 'pedestrian', '--box', '1250,560,1400,700'], 'No radar object'],
    [['from-camera', '--class', 'car', '--box', '2000,50,2100,300'], '1440 x 1080'],
    [['from-camera', '--class', 'car', '--box', '600,50,500,300'], 'RIGHT must exceed LEFT'],
    [['from-camera', '--class', 'car', '--box', '1,2,3'], 'four numbers'],
    [['add', '--class', 'car', '--range', 12, '--azimuth', 0, '--snap'], 'sees nothing near'],
    [['add', '--class', 'car', '--range', 90, '--azimuth', 0], '0 to 28.3 m'],
    [['add', '--class', 'car', '--range', 9, '--azimuth', 120], 'Azimuth 120'],
    [['add', '--class', 'tram', '--range', 9, '--azimuth', 0], 'no class "tram"'],
    [['add', '--class', 'car', '--range', 9, '--azimuth', 0, '--frame', 5], 'no frame 5'],
  ])('%j is refused', (args, cause) => {
    const { status, stderr } = cli.raw(...label(...args));
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  });

  test('refusals added nothing, and undo works across commands', () => {
    expect(count()).toBe(5);
    expect(cli.json('undo').title).toBe('add the car');
    expect(count()).toBe(4);
  });

  test('labelling an object again corrects its label, and undo brings the old one back', () => {
    const before = cli.json('label', 'list').labels;
    const again = cli.json(...label('add', '--class', 'truck', '--range', 3.5, '--azimuth', -25, '--snap'));
    expect(again).toMatchObject({ label: before[1].label, class: 'truck', cameraBox: before[1].cameraBox });
    expect(count()).toBe(before.length);
    cli.json('undo');
    expect(cli.json('label', 'list').labels).toEqual(before);
  });
});
