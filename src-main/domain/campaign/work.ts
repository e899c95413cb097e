// People's work on a recording, in the form in which it passes between libraries.
import { z } from 'zod';
import { calibrationSchema } from '../camera/projection';
import { REASONS, VERDICTS } from '../detection/verdict';
import { ATTRIBUTE_FIELDS } from '../labels/attributes';
import { boxFields, footprintFields } from '../labels/fields';
import { LABEL_ORIGINS } from '../labels/label';
import { WORK_STATUSES } from './catalogue';

/** A row's columns, without those that are empty. `classId` holds the class's shared key. */
export type State = Record<string, string | number | undefined>;

/** Who and when. Work from before they were recorded has neither. */
export interface Stamp {
  by?: string;
  at?: string;
}

export interface Version extends Stamp {
  id: string;
  parents: string[];
  /** Null where it was deleted. */
  state: State | null;
}

/** One label, verdict or the like, with all that it has been. Parents come before their children; the last is current. */
export interface Item {
  kind: Kind;
  versions: Version[];
}

interface KindOfWork {
  noun: string;
  /** The columns, beside the recording, that say which one it is. Without them it is known by its past or its place. */
  slot?: string[];
  /** Columns that change together. Two people's changes to different aspects are both kept. */
  aspects: Record<string, z.ZodRawShape>;
}

const frame = z.int().nonnegative();
const place = { rangeM: z.number(), velocityMps: z.number(), azimuthDeg: z.number() };
const shapeOf = (keys: string[], schema: z.ZodType): z.ZodRawShape =>
  Object.fromEntries(keys.map((key) => [key, schema]));

function jsonOf(schema: z.ZodType): z.ZodType {
  return z.string().refine((text) => {
    try {
      return schema.safeParse(JSON.parse(text)).success;
    } catch {
      return false;
    }
  }, 'it is damaged');
}

const numbers = (...keys: string[]): z.ZodObject => z.object(shapeOf(keys, z.number()));
const setupSchema = z.object({
  start: calibrationSchema,
  pairs: z.array(numbers('frame', 'xPx', 'yPx', 'rangeM', 'azimuthDeg')),
  scene: numbers('objects', 'clockOffsetS')
    .extend({ channelGains: z.array(z.number()).optional() })
    .optional(),
});

/** By the table that holds it. */
const WORK = {
  assignments: {
    noun: 'assignment',
    slot: [],
    aspects: {
      folder: { folder: z.string().optional() },
      status: { status: z.enum(WORK_STATUSES).exclude(['new']).optional() },
      assignee: { assignee: z.string().optional() },
    },
  },
  tags: { noun: 'tag', slot: ['tag'], aspects: { tag: { tag: z.string() } } },
  comments: { noun: 'comment', aspects: { text: { frame: frame.optional(), text: z.string() } } },
  calibrations: {
    noun: 'calibration',
    slot: [],
    aspects: { calibration: { setup: jsonOf(setupSchema), calibration: jsonOf(calibrationSchema) } },
  },
  radarSpeeds: { noun: 'radar speed', slot: ['frame'], aspects: { speed: { frame, speedMps: z.number() } } },
  labels: {
    noun: 'label',
    aspects: {
      // To confirm a label is to vouch for its class.
      class: { classId: z.string(), isConfirmed: z.literal([0, 1]) },
      box: {
        frame,
        ...shapeOf(Object.keys(boxFields), z.number()),
        ...shapeOf(Object.keys(footprintFields), z.number().optional()),
        cameraBox: jsonOf(numbers('leftPx', 'topPx', 'rightPx', 'bottomPx')).optional(),
      },
      origin: { origin: z.enum(LABEL_ORIGINS) },
      track: { trackId: z.int().positive().optional() },
      attributes: shapeOf(ATTRIBUTE_FIELDS, z.literal(1).optional()),
    },
  },
  importedCrops: {
    noun: 'crop',
    slot: ['position'],
    aspects: { position: { position: frame }, class: { classId: z.string().optional() } },
  },
  autoLabelled: { noun: 'mark of the camera', slot: [], aspects: {} },
  completeFrames: { noun: 'complete frame', slot: ['frame'], aspects: { frame: { frame } } },
  verdicts: {
    noun: 'verdict',
    aspects: {
      place: { frame, ...place, azimuthDeg: place.azimuthDeg.optional() },
      verdict: { verdict: z.enum(VERDICTS), reason: z.enum(REASONS).optional() },
      note: { note: z.string().optional() },
    },
  },
  exclusionZones: {
    noun: 'exclusion zone',
    aspects: { zone: { name: z.string(), bounds: jsonOf(z.record(z.string(), numbers('low', 'high'))) } },
  },
  targetFreeStretches: { noun: 'target-free stretch', aspects: { frames: { firstFrame: frame, lastFrame: frame } } },
} satisfies Record<string, KindOfWork>;

export type Kind = keyof typeof WORK;
export const KINDS_OF_WORK: Record<Kind, KindOfWork> = WORK;
export const KINDS = Object.keys(WORK) as Kind[];

export const columnSchemasOf = (kind: Kind): z.ZodRawShape =>
  Object.assign({}, ...Object.values(KINDS_OF_WORK[kind].aspects));

export const headOf = (versions: Version[]): Version => versions[versions.length - 1];

/** As it is, or as it was before it was deleted. */
export const lastStateOf = (versions: Version[]): State => versions.findLast(({ state }) => state)?.state ?? {};

/** In the given columns, or else in all. */
export function isSameState(one: State | null, other: State | null, columns?: string[]): boolean {
  if (!one || !other) return one === other;
  return (columns ?? Object.keys({ ...one, ...other })).every((column) => one[column] === other[column]);
}

/** Who made it, and who first brought it to what it is now, if that is not how it began. An undone change leaves no name. */
export function authorshipOf(versions: (Stamp & Pick<Version, 'state'>)[]): Authorship {
  const made = versions.at(0);
  const changed = versions.find(({ state }) => isSameState(state, versions[versions.length - 1].state));
  const later = changed === made ? undefined : changed;
  return { madeBy: made?.by, madeAt: made?.at, changedBy: later?.by, changedAt: later?.at };
}

export type Authorship = Partial<Record<'madeBy' | 'madeAt' | 'changedBy' | 'changedAt', string>>;
