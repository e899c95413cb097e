import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { type Axis, binOf, valueAt } from '@main/domain/axis';
import type { ProcessedRadar, Radar } from '@main/domain/radar';
import type { CubeFrame } from '@main/domain/recording';
import { powerOf } from '../arrays/frames';
import { gather } from '../containers/nd-array';
import type { Format, ImportedLabel, ImportRequest, RecordingFinding } from '../format';
import { list, type Listing, stemOf } from '../listing';
import { findEach } from '../several';
import { readExportNote } from './export-note';
import { readPickle } from './pickle';
import { findRaddetCalibration } from './raddet-calibration';
import {
  checkedPower,
  lackOfLabels,
  numberedFiles,
  sequenceFinding,
  sequenceOpener,
  type SequenceSource,
  withShapedArray,
} from './sequence';

const CUBES = 'RAD';
const PART = /^part\d+$/;
const SHAPE = [256, 256, 64];
/** The array is spaced for 76.8 GHz and run at 77. */
const WIDEST_SINE = 76.8 / 77;
const STEP_MPS = 0.41968030701528203;
const ZERO_SPEED_BIN = 31;

export const RADDET_PERIOD_S = 0.1;

/** CARRADA was recorded with the same settings. Doppler is turned round as it is read, which moves zero to bin 31. */
export const RADDET_RADAR: ProcessedRadar = {
  kind: 'processed',
  range: { name: 'Range', unit: 'm', length: 256, start: 0, step: 0.1953125 },
  azimuth: { name: 'Azimuth', unit: '°', length: 256, start: -WIDEST_SINE, step: WIDEST_SINE / 128, isSine: true },
  velocity: { name: 'Velocity', unit: 'm/s', length: 64, start: -ZERO_SPEED_BIN * STEP_MPS, step: STEP_MPS },
};

/** RADDet (Zhang, Nowruzi and Laganière, University of Ottawa): complex cubes, with boxes in pickles. */
export const raddetFormat: Format<SequenceSource['settings']> = {
  id: 'raddet',
  open: sequenceOpener(({ root, files, settings }, index) => readCube(join(root, files[index]), settings.radar)),
  async recognise(at, request) {
    const { root, parts } = partsAt(at);
    return findEach(parts, (part) => recognisePart(root, part, request));
  },
};

function partsAt({ folder, folders }: Listing): { root: string; parts: string[] } {
  const above = dirname(folder);
  const only = (names: string[]): string[] => names.filter((name) => PART.test(name));
  if (folders.includes(CUBES)) return { root: folder, parts: only(list(join(folder, CUBES)).folders) };
  if (basename(folder) === CUBES) return { root: above, parts: only(folders) };
  return { root: dirname(above), parts: basename(above) === CUBES ? only([basename(folder)]) : [] };
}

async function recognisePart(root: string, part: string, request: ImportRequest): Promise<RecordingFinding[]> {
  const cubes = numberedFiles(root, `${CUBES}/${part}`, '.npy');
  if (cubes.length === 0) return [];
  await withShapedArray(join(root, cubes[0].file), SHAPE, () => undefined);
  const note = readExportNote(join(root, CUBES, part), RADDET_RADAR);
  const radar = note?.radar ?? RADDET_RADAR;
  const sequence = {
    format: 'raddet',
    formatTitle: 'RADDet part',
    name: `RADDet ${basename(root)} ${part}`,
    root,
    files: cubes.map(({ file }) => file),
    radar,
    note,
    framePeriodS: RADDET_PERIOD_S,
    numbers: cubes.map(({ number }) => number),
    labels: cubes.flatMap(({ file, number }) =>
      readRaddetLabels(join(root, 'gt', part, `${stemOf(file)}.pickle`), number, radar),
    ),
    warnings: existsSync(join(root, 'gt', part)) ? [] : [lackOfLabels(`gt/${part}`)],
  };
  const stereoFolder = join(root, 'stereo_image', part);
  if (request.camera || !existsSync(stereoFolder)) return [await sequenceFinding(sequence, request)];
  const finding = await sequenceFinding(sequence, { ...request, camera: stereoFolder });
  const calibration = finding.calibration ?? (await findRaddetCalibration(root, finding.warnings));
  return [{ ...finding, camera: finding.camera && { ...finding.camera, isSideBySide: true }, calibration }];
}

/** The farthest range comes first, and the fastest approach last. */
function readCube(path: string, radar: Radar): Promise<CubeFrame> {
  // Labels and datasets that were made with Doppler as it is stored keep it so, until the recording is read again.
  const isTurned = radar.kind === 'processed' && Math.round(binOf(radar.velocity, 0)) === ZERO_SPEED_BIN;
  const directions = [-1, 1, isTurned ? -1 : 1];
  return withShapedArray(path, SHAPE, (array) => {
    const block = array.read();
    const walks = SHAPE.map((length, axis) => ({ length, stride: block.strides[axis] * directions[axis] }));
    return { kind: 'cube', power: checkedPower(path, powerOf(gather(block, walks, true))) };
  });
}

const MOST_OBJECTS = 1000;
const truthSchema = z
  .object({
    classes: z.array(z.string()).max(MOST_OBJECTS),
    boxes: z
      .array(z.unknown())
      .max(MOST_OBJECTS)
      .pipe(z.array(z.tuple([z.number(), z.number(), z.number(), z.number(), z.number(), z.number()]))),
  })
  .refine(({ classes, boxes }) => classes.length === boxes.length, 'each class needs one box');

/** A box is its centre and then its full size along the cube's three axes, in bins. */
export function readRaddetLabels(path: string, frame: number, radar = RADDET_RADAR): ImportedLabel[] {
  if (!existsSync(path)) return [];
  const { classes, boxes } = readPickle(path, truthSchema);
  const { range, azimuth, velocity } = radar;
  return boxes.map(([row, column, layer, rows, columns, layers], index) => ({
    frame,
    className: classes[index],
    rangeM: valueAt(range, range.length - 1 - row),
    azimuthDeg: valueAt(azimuth, column),
    velocityMps: valueAt(velocity, velocity.length - 1 - layer),
    rangeExtentM: extentOf(range, row, rows),
    azimuthExtentDeg: extentOf(azimuth, column, columns),
    velocityExtentMps: extentOf(velocity, layer, layers),
  }));
}

function extentOf(axis: Axis, centre: number, bins: number): number {
  const half = Math.max(1, bins) / 2;
  return valueAt(axis, centre + half) - valueAt(axis, centre - half);
}
