import { importScene, MOVERS, SCENE_RADAR, sceneFrames, sceneTable } from './labelled-scene';
import { scratchLibrary } from './library';
import { range } from 'd3-array';
import { join } from 'node:path';

export const SMALL_RADAR = { ...SCENE_RADAR, samples: 64 };
/** The car is beyond the Doppler limit of 8.1 m/s. */
export const TRAINED = [
  { ...MOVERS[0], rangeM: 14, velocityMps: -11, azimuthDeg: -25 },
  { ...MOVERS[1], rangeM: 7, azimuthDeg: 20 },
];
const TESTED = [{ ...MOVERS[0], rangeM: 20, velocityMps: 3, azimuthDeg: 5, amplitude: 30 }];

/** The dataset "d" of two recordings of points. The one held out for testing has one very strong echo. */
export async function frameDataset({ frames = 3, radar = SMALL_RADAR, movers: trained = TRAINED } = {}) {
  const scratch = scratchLibrary();
  const record = (count, seed, movers) =>
    importScene(scratch, sceneFrames(count, { seed, movers, radar }), sceneTable(range(count), { movers }), { radar });
  const [train, test] = [await record(frames, 1, trained), await record(1, 2, TESTED)];
  await scratch.run('dataset create', { name: 'd', from: [train], testFrom: [test], detected: 0 });
  const exportAs = (format, more = {}) =>
    scratch.run('export', { dataset: 'd', format, out: join(scratch.folder, format), ...more });
  return { ...scratch, train, test, exportAs };
}
