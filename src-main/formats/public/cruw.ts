import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { group } from 'd3-array';
import { z } from 'zod';
import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import { type Calibration, roughCalibration } from '@main/domain/camera/projection';
import { type ProcessedRadar, SPEED_OF_LIGHT_MPS } from '@main/domain/radar';
import type { CubeFrame } from '@main/domain/recording';
import { powerOf } from '../arrays/frames';
import { readAll } from '../containers/nd-array';
import type { Format, ImportedLabel } from '../format';
import { list } from '../listing';
import { numberAt, readTable } from '../tables/table';
import { readExportNote } from './export-note';
import { lensOf } from './lens';
import {
  checkedPower,
  findNear,
  lackOfLabels,
  sequenceFinding,
  sequenceOpener,
  sequenceRoot,
  type SequenceSource,
  withShapedArray,
} from './sequence';
import { readYaml } from '../yaml';

export const MAPS = 'RADAR_RA_H';
const MAP_NAME = /^(\d+)_\d{4}\.npy$/;
export const CHIRPS = ['0000', '0064', '0128', '0192'];
const BINS = 128;
/** A 134-point FFT of 4 Msps at 21.0017 MHz/µs, with three bins cut from each end. */
const STEP_M = (SPEED_OF_LIGHT_MPS * 4e6) / (2 * 21.0017e12 * 134);

export const CRUW_RADAR: ProcessedRadar = {
  kind: 'processed',
  range: { name: 'Range', unit: 'm', length: BINS, start: 3 * STEP_M, step: STEP_M },
  azimuth: { name: 'Azimuth', unit: '°', length: BINS, start: -1, step: 2 / (BINS - 1), isSine: true },
  velocity: { name: 'Velocity', unit: 'm/s', length: 1, start: 0, step: 1 },
};

/** CRUW as released for ROD2021 (Wang et al., University of Washington): range-azimuth maps of four chirps a frame. */
export const cruwFormat: Format<SequenceSource['settings']> = {
  id: 'cruw',
  open: sequenceOpener(({ root, files }, index) => readFrame(join(root, files[index]))),
  async recognise(at, request) {
    const root = sequenceRoot(at, [MAPS]);
    const names = root ? list(join(root, MAPS)).files.filter((name) => MAP_NAME.test(name)) : [];
    if (!root || names.length === 0) return [];
    const frames = group(names, (name) => Number(MAP_NAME.exec(name)?.[1]));
    const [name, split] = [basename(root), basename(dirname(root))];
    // As its authors arrange it, or as its archives unpack.
    const annotations = findNear(root, `annotations/${split}/${name}.txt`, `TRAIN_RAD_H_ANNO/${name}.txt`);
    const camera = request.camera ?? findNear(root, `TRAIN_CAM_0/${name}/IMAGES_0`);
    const note = readExportNote(root, CRUW_RADAR);
    const sequence = {
      format: 'cruw',
      formatTitle: 'CRUW sequence',
      name,
      root,
      files: [...frames.values()].map(([first]) => `${MAPS}/${first}`),
      radar: note?.radar ?? CRUW_RADAR,
      note,
      framePeriodS: 1 / 30,
      numbers: [...frames.keys()],
      labels: annotations ? readCruwLabels(annotations) : [],
      warnings: annotations || /^test/i.test(split) ? [] : [lackOfLabels('TRAIN_RAD_H_ANNO')],
    };
    await readFrame(join(root, sequence.files[0]));
    const finding = await sequenceFinding(sequence, { ...request, camera });
    // An export's pictures are blank.
    if (note && !request.camera) return [{ ...finding, camera: undefined }];
    if (finding.calibration || !finding.camera) return [finding];
    return [{ ...finding, calibration: findCalibration(root, finding.warnings) }];
  },
};

/** The mean power of the frame's chirps. They are too far apart to give Doppler. */
async function readFrame(firstPath: string): Promise<CubeFrame> {
  const others = CHIRPS.map((chirp) => firstPath.replace(/\d{4}\.npy$/, `${chirp}.npy`)).filter(existsSync);
  const paths = new Set([firstPath, ...others]);
  const power = new Float32Array(BINS * BINS);
  for (const path of paths) {
    const chirp = checkedPower(path, powerOf(await withShapedArray(path, [BINS, BINS, 2], readAll)));
    for (let cell = 0; cell < power.length; cell++) power[cell] += chirp[cell] / paths.size;
  }
  return { kind: 'cube', power };
}

export function readCruwLabels(path: string): ImportedLabel[] {
  const table = readTable(path);
  return table.rows.map((row) => {
    const [frame, rangeM, azimuthRad] = [0, 1, 2].map((column) => numberAt(table, row, column));
    return { frame, className: row.cells[3] ?? '', rangeM, azimuthDeg: azimuthRad * DEGREES_PER_RADIAN };
  });
}

const matrixOf = (fewest: number): z.ZodType<{ data: number[] }> => z.object({ data: z.array(z.number()).min(fewest) });
const cameraSchema = z.object({ camera_matrix: matrixOf(9), distortion_coefficients: matrixOf(4) });

/** A sequence's name begins with its date, and those of April and May 2019 share one calibration. */
function findCalibration(root: string, warnings: string[]): Calibration | undefined {
  const sequence = basename(root);
  const date = /^2019_0[45]/.test(sequence) ? '2019_05_09' : sequence.slice(0, 10);
  const path = findNear(
    root,
    ...['calib', 'CAM_CALIB', 'CAM_CALIB/calib'].map((folder) => `${folder}/${date}/cam_0.yaml`),
  );
  if (!path) return undefined;
  const { camera_matrix: matrix, distortion_coefficients: distortion } = readYaml(path, cameraSchema);
  warnings.push("CRUW does not state its camera's height and tilt. Calibrate if boxes sit too high or too low.");
  return { ...roughCalibration(1440, 864), ...lensOf(matrix.data, distortion.data), rightM: -0.11, forwardM: -0.06 };
}
