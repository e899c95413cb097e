import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cliOn } from '../support/cli';
import { scratchFolder } from '../support/files';

test('the sample project is simulated, is added once, and follows its library to a new place', () => {
  const folder = scratchFolder(onTestFinished);
  const made = cliOn(join(folder, 'first')).json('sample');
  cpSync(join(folder, 'first'), join(folder, 'copy'), { recursive: true });
  rmSync(join(folder, 'first'), { recursive: true });

  const { json } = cliOn(join(folder, 'copy'));
  const street = json('recording', 'show', made.street);
  expect(street).toMatchObject({ kind: 'fmcw', isSimulated: true, hasTruth: true, sourceState: 'present' });
  expect(street).toMatchObject({ framesWithPicture: street.frameCount, calibration: { widthPx: 960 }, warnings: [] });
  expect(json('recording', 'show', made.pulsed)).toMatchObject({ kind: 'pulsed', isSimulated: true, hasTruth: true });
  expect(json('camera', 'image', made.street, '--frame', 5).image.bytes.slice(0, 2)).toEqual([0xff, 0xd8]);

  expect(json('sample')).toEqual(made);
  expect(json('recording', 'list').recordings).toHaveLength(2);
});
