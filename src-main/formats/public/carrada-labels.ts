import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type Axis, valueAt } from '@main/domain/axis';
import { FileError } from '@main/domain/errors';
import type { ProcessedRadar } from '@main/domain/radar';
import type { ImportedLabel } from '../format';
import { readJson, readSmallFile } from '../text';
import { RADDET_RADAR } from './raddet';

/** The maps' columns are an FFT across the array, and so even in sine. The boxes were placed as if even in degrees. */
const BOX_AZIMUTH: Axis = { name: 'Azimuth', unit: '°', length: 256, start: -90, step: 180 / 256 };
export const CARRADA_BOX_AXES: ProcessedRadar = { ...RADDET_RADAR, azimuth: BOX_AZIMUTH };

export const ANNOTATIONS = 'annotations_frame_oriented.json';
/** The file holds every sequence's masks, point by point. */
const MAX_BYTES = 500 * 2 ** 20;
/** A class's code is its place here, from 1. */
export const CARRADA_CLASSES = ['pedestrian', 'cyclist', 'car'];

const corner = z.tuple([z.number(), z.number()]);
const view = z.object({ label: z.number(), box: z.tuple([corner, corner]) });
const named = <Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> => z.record(z.string(), value);
/** By sequence, frame and instance. */
const schema = named(named(named(z.object({ range_doppler: view, range_angle: view }))));

const parsed = new LRUCache<string, z.infer<typeof schema>>({ max: 1 });

const lightSchema = named(
  z.object({ boxes: z.array(z.tuple([z.number(), z.number(), z.number(), z.number()])), labels: z.array(z.number()) }),
);

/** The labels of the sequence in `root`, by frame number; nothing where no file holds them. */
export function readCarradaLabels(root: string, axes = CARRADA_BOX_AXES): ImportedLabel[] | undefined {
  const path = join(dirname(root), ANNOTATIONS);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return readLightLabels(join(root, 'annotations', 'box'), axes);
  const key = JSON.stringify([path, stats.size, stats.mtimeMs]);
  const sequences = parsed.get(key) ?? readJson(path, schema, readSmallFile(path, MAX_BYTES));
  parsed.set(key, sequences);
  return Object.entries(sequences[basename(root)] ?? {}).flatMap(([frame, instances]) =>
    Object.entries(instances).map(([instance, { range_doppler: doppler, range_angle: angle }]) =>
      labelOf(
        axes,
        frame,
        doppler.label,
        doppler.box.flat(),
        angle.box.flat(),
        /^\d+$/.test(instance) ? Number(instance) : undefined,
      ),
    ),
  );
}

/** A sequence's own copy of its boxes: a file for each view, with the objects in the same order and no instances. */
function readLightLabels(folder: string, axes: ProcessedRadar): ImportedLabel[] | undefined {
  const paths = ['range_doppler', 'range_angle'].map((view) => join(folder, `${view}_light.json`));
  if (!paths.every(existsSync)) return undefined;
  const [dopplers, angles] = paths.map((path) => readJson(path, lightSchema));
  return Object.entries(dopplers).flatMap(([frame, { boxes, labels }]) => {
    if (labels.length !== boxes.length || angles[frame]?.boxes?.length !== boxes.length)
      throw new FileError(
        paths[0],
        `its boxes of frame ${frame} do not pair with those of the angle view. Download both again.`,
      );
    return boxes.map((box, index) => labelOf(axes, frame, labels[index], box, angles[frame].boxes[index]));
  });
}

/** A box is its first row and column, then its last. */
function labelOf(
  { range, azimuth, velocity }: ProcessedRadar,
  frame: string,
  code: number,
  dopplerBox: number[],
  angleBox: number[],
  track?: number,
): ImportedLabel {
  const [nearRow, firstColumn, farRow, lastColumn] = dopplerBox;
  const turned = (column: number): number => velocity.length - 1 - column;
  const [rangeM, rangeExtentM] = stretchOf(range, nearRow, farRow);
  const [azimuthDeg, azimuthExtentDeg] = stretchOf(azimuth, angleBox[1], angleBox[3]);
  const [velocityMps, velocityExtentMps] = stretchOf(velocity, turned(firstColumn), turned(lastColumn));
  return {
    frame: Number(frame),
    className: CARRADA_CLASSES[code - 1] ?? `class ${code}`,
    track,
    ...{ rangeM, azimuthDeg, velocityMps, rangeExtentM, azimuthExtentDeg, velocityExtentMps },
  };
}

/** The middle and the full size of the bins from one to the other. */
function stretchOf(axis: Axis, oneBin: number, otherBin: number): [number, number] {
  const [low, high] = [Math.min(oneBin, otherBin) - 0.5, Math.max(oneBin, otherBin) + 0.5].map((edge) =>
    valueAt(axis, edge),
  );
  return [(low + high) / 2, high - low];
}
