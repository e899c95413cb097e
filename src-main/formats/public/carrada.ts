import { basename, dirname, join } from 'node:path';
import { max } from 'd3-array';
import { fromDb } from '@main/domain/plane';
import type { MapsFrame } from '@main/domain/recording';
import { gather } from '../containers/nd-array';
import type { Format } from '../format';
import { list } from '../listing';
import { findCarradaCalibration } from './carrada-calibration';
import { ANNOTATIONS, readCarradaLabels } from './carrada-labels';
import { readExportNote } from './export-note';
import { RADDET_RADAR } from './raddet';
import {
  checkedPower,
  lackOfLabels,
  numberedFiles,
  sequenceFinding,
  sequenceOpener,
  sequenceRoot,
  type SequenceSource,
  withShapedArray,
} from './sequence';

/** The releases name their folders differently; the first pair that is there is read. */
const DOPPLER_FOLDERS = ['range_doppler_processed', 'range_doppler_numpy', 'range_doppler_raw'];
const angleTwinOf = (name: string): string => name.replace('range_doppler', 'range_angle');
const HIGHEST_DB = 400;

/** CARRADA (Ouaknine, Newson, Rebut, Tupin and Pérez): range-Doppler and range-angle maps. */
export const carradaFormat: Format<SequenceSource['settings']> = {
  id: 'carrada',
  open: sequenceOpener(({ root, files }, index) => readMaps(root, files[index])),
  async recognise(at, request) {
    const root = sequenceRoot(at, [...DOPPLER_FOLDERS, ...DOPPLER_FOLDERS.map(angleTwinOf)]);
    if (!root) return [];
    const { folders } = list(root);
    const folder = DOPPLER_FOLDERS.find((name) => folders.includes(name) && folders.includes(angleTwinOf(name)));
    if (!folder) return [];
    const withAngles = new Set(numberedFiles(root, angleTwinOf(folder), '.npy').map(({ file }) => file));
    const maps = numberedFiles(root, folder, '.npy').filter(({ file }) => withAngles.has(angleTwinOf(file)));
    if (maps.length === 0) return [];
    await readMaps(root, maps[0].file);
    const note = readExportNote(root, RADDET_RADAR);
    const labels = readCarradaLabels(root, note?.radar);
    const sequence = {
      format: 'carrada',
      formatTitle: 'CARRADA sequence',
      name: basename(root),
      root,
      files: maps.map(({ file }) => file),
      radar: note?.radar ?? RADDET_RADAR,
      note,
      framePeriodS: 0.1,
      numbers: maps.map(({ number }) => number),
      labels: labels ?? [],
      warnings: labels ? [] : [lackOfLabels(ANNOTATIONS)],
    };
    const finding = await sequenceFinding(sequence, request);
    return [{ ...finding, calibration: finding.calibration ?? findCarradaCalibration(root) }];
  },
};

/** Range-Doppler has approaching objects in its last columns; range-angle has the farthest range in its first row. */
async function readMaps(root: string, file: string): Promise<MapsFrame> {
  const { range, azimuth, velocity } = RADDET_RADAR;
  return {
    kind: 'maps',
    rangeDoppler: await readMap(join(root, file), [range.length, velocity.length], 1),
    rangeAzimuth: await readMap(join(root, angleTwinOf(file)), [range.length, azimuth.length], 0),
  };
}

/**
 * Most maps are in dB. Those in the `raw` folders are sums of power, and range_angle_numpy holds the largest magnitude
 * (valeoai/carrada_dataset, issues 1 and 7); both are far larger than any level in dB.
 */
function readMap(path: string, shape: number[], reversedAxis: number): Promise<Float32Array> {
  return withShapedArray(path, shape, (array) => {
    const block = array.read();
    const walks = shape.map((length, axis) => ({
      length,
      stride: block.strides[axis] * (axis === reversedAxis ? -1 : 1),
    }));
    const values = gather(block, walks, false);
    const isDb = (max(values) ?? 0) < HIGHEST_DB;
    const exponent = basename(dirname(path)).endsWith('_raw') ? 1 : 2;
    return checkedPower(path, values.map(isDb ? fromDb : (value) => value ** exponent));
  });
}
