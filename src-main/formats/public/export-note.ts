// A sequence that RadarDesk exported in a public set's layout carries a note of what that layout has no place for.
import { turnOf, wrapAroundZero } from '@main/domain/axis';
import type { ProcessedRadar } from '@main/domain/radar';
import { group, least } from 'd3-array';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { axisSchema } from '../crops/manifest';
import type { ImportedLabel } from '../format';
import { readJson, readSmallFile } from '../text';

export const NOTE_FILE = 'radardesk.json';
const MAX_BYTES = 200 * 2 ** 20;
/** A label that lies farther from its note has been moved since. */
const REACH = { rangeM: 0.5, azimuthDeg: 2 };

const size = z.number().positive();
const axis = axisSchema.extend({ step: size });

const noteSchema = z.object({
  radar: z.object({ kind: z.literal('processed'), range: axis, azimuth: axis, velocity: axis }),
  framePeriodS: size.optional(),
  isSynthetic: z.boolean(),
  labels: z.array(
    z.object({
      frame: z.number(),
      className: z.string(),
      /** The layout's name for that class. */
      writtenAs: z.string(),
      track: z.int().optional(),
      rangeM: z.number(),
      azimuthDeg: z.number(),
      velocityMps: z.number(),
      rangeExtentM: size,
      azimuthExtentDeg: size,
    }),
  ),
});

export type ExportNote = z.infer<typeof noteSchema>;

/** `published` is the set's own radar, whose arrays have the same shape. */
export function readExportNote(folder: string, published: ProcessedRadar): ExportNote | undefined {
  const path = join(folder, NOTE_FILE);
  const schema = noteSchema.refine(
    ({ radar }) =>
      (['range', 'azimuth', 'velocity'] as const).every((key) => radar[key].length === published[key].length),
    'its axes do not have the lengths of this layout',
  );
  return existsSync(path) ? readJson(path, schema, readSmallFile(path, MAX_BYTES)) : undefined;
}

/** The layout's own files give the boxes. The note adds their classes' names, their tracks, true speeds and missing sizes. */
export function withNoted(labels: ImportedLabel[], { radar, labels: noted }: ExportNote): ImportedLabel[] {
  const byFrame = group(noted, ({ frame }) => frame);
  return labels.map((label) => {
    const distanceTo = (other: ExportNote['labels'][number]): number =>
      Math.hypot(
        (other.rangeM - label.rangeM) / Math.max(REACH.rangeM, other.rangeExtentM / 2),
        (other.azimuthDeg - label.azimuthDeg) / Math.max(REACH.azimuthDeg, other.azimuthExtentDeg / 2),
      );
    const alike = byFrame.get(label.frame)?.filter(({ writtenAs }) => writtenAs === label.className);
    const own = least(alike ?? [], distanceTo);
    if (!own || distanceTo(own) > 1) return label;
    const { className, track, rangeExtentM, azimuthExtentDeg } = own;
    const speed = label.velocityMps !== undefined && {
      velocityMps: own.velocityMps + wrapAroundZero(label.velocityMps - own.velocityMps, turnOf(radar.velocity)),
    };
    return { rangeExtentM, azimuthExtentDeg, ...label, className, track, ...speed };
  });
}
