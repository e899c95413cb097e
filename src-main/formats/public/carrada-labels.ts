import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type Axis, valueAt } from '@main/domain/axis';
import type { ProcessedRadar } from '@main/domain/radar';
import type { ImportedLabel } from '../format';
import { readJson, readSmallFile } from '../text';
import { RADDET_RADAR } from './raddet';

const { range, velocity } = RADDET_RADAR;

/** Its authors take the angle bins as even in degrees. The Doppler axis is turned round, which moves zero by one bin. */
export const CARRADA_RADAR: ProcessedRadar = {
  kind: 'processed',
  range,
  azimuth: { name: 'Azimuth', unit: '°', length: 256, start: -90, step: 180 / 256 },
  velocity: { ...velocity, start: velocity.start + velocity.step },
};

const FILE = 'annotations_frame_oriented.json';
/** The file holds every sequence's masks, point by point. */
const MAX_BYTES = 500 * 2 ** 20;
const CLASSES: Record<number, string | undefined> = { 1: 'pedestrian', 2: 'cyclist', 3: 'car' };

const corner = z.tuple([z.number(), z.number()]);
const view = z.object({ label: z.number(), box: z.tuple([corner, corner]) });
const named = <Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> => z.record(z.string(), value);
/** By sequence, frame and instance. */
const schema = named(named(named(z.object({ range_doppler: view, range_angle: view }))));

const parsed = new LRUCache<string, z.infer<typeof schema>>({ max: 1 });

/** The labels of the sequence in `root`, by frame number, from the data set's folder above it. */
export function readCarradaLabels(root: string): ImportedLabel[] {
  const path = join(dirname(root), FILE);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  const key = JSON.stringify([path, stats.size, stats.mtimeMs]);
  const sequences = parsed.get(key) ?? readJson(path, schema, readSmallFile(path, MAX_BYTES));
  parsed.set(key, sequences);
  return Object.entries(sequences[basename(root)] ?? {}).flatMap(([frame, instances]) =>
    Object.entries(instances).map(([instance, { range_doppler: doppler, range_angle: angle }]) => {
      const [[nearRow, firstColumn], [farRow, lastColumn]] = doppler.box;
      const turned = (column: number): number => velocity.length - 1 - column;
      const [rangeM, rangeExtentM] = stretchOf(range, nearRow, farRow);
      const [azimuthDeg, azimuthExtentDeg] = stretchOf(CARRADA_RADAR.azimuth, angle.box[0][1], angle.box[1][1]);
      const [velocityMps, velocityExtentMps] = stretchOf(
        CARRADA_RADAR.velocity,
        turned(firstColumn),
        turned(lastColumn),
      );
      return {
        frame: Number(frame),
        className: CLASSES[doppler.label] ?? `class ${doppler.label}`,
        track: /^\d+$/.test(instance) ? Number(instance) : undefined,
        ...{ rangeM, azimuthDeg, velocityMps, rangeExtentM, azimuthExtentDeg, velocityExtentMps },
      };
    }),
  );
}

/** The middle and the full size of the bins from one to the other. */
function stretchOf(axis: Axis, oneBin: number, otherBin: number): [number, number] {
  return [valueAt(axis, (oneBin + otherBin) / 2), (Math.abs(otherBin - oneBin) + 1) * axis.step];
}
