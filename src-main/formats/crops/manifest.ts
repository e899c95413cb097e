import { SPLITS } from '@main/domain/augmentation/dataset';
import { z } from 'zod';
import { MAX_CROP_SIDE } from '../limits';

export const MANIFEST_FORMAT = 'radardesk-crops';
export const FOLDER_FILES = { manifest: 'manifest.json', card: 'README.md', values: 'crops.npy', cubes: 'cubes.npy' };

export const axisSchema = z.object({
  name: z.string(),
  unit: z.enum(['m', 'm/s', '°', 's', 'ms', 'bin', '']),
  length: z.int().min(1).max(MAX_CROP_SIDE),
  start: z.number(),
  step: z.number(),
  isSine: z.boolean().optional(),
});

const entry = z.object({
  /** Null for an unlabelled crop. */
  classId: z.int().nonnegative().nullable(),
  split: z.enum(SPLITS),
  group: z.string(),
  origin: z.string(),
  isSynthetic: z.boolean(),
  planes: z.array(z.object({ rows: axisSchema, columns: axisSchema })).min(1),
  /** Of a real crop: its recording, its frame or position there, and the file that it was read from. */
  source: z.string().optional(),
  frame: z.int().optional(),
  /** The number in the name of that frame's file. */
  sourceFrame: z.number().optional(),
  track: z.int().optional(),
  attributes: z.array(z.string()).optional(),
  sourceFile: z.string().optional(),
  /** Of a synthetic one. */
  generator: z.string().optional(),
  seed: z.int().optional(),
  /** Its picture, in an ImageFolder. */
  file: z.string().optional(),
});

/** What an export says of its crops, in their order. */
export const manifestSchema = z.object({
  format: z.literal(MANIFEST_FORMAT),
  version: z.literal(1),
  dataset: z.string(),
  splitSeed: z.int(),
  /** A class's id is its position. */
  classes: z.array(z.string()),
  /** Arrays hold dB. Pictures run from black to white over these levels, one pair for each plane. */
  scaling: z.object({
    unit: z.literal('dB'),
    /** Where the sources differed in level: the noise floor that each plane was brought to. */
    floorsDb: z.array(z.number()).optional(),
    pictureLevels: z.array(z.object({ lowDb: z.number(), highDb: z.number() })).optional(),
  }),
  crops: z.array(entry).min(1),
});

export type Manifest = z.infer<typeof manifestSchema>;
