import { BOARD_NAMES } from '@main/domain/boards';
import { radarFileSchema } from '@main/domain/radar-file';
import { z } from 'zod';
import { displayName, filePath } from '../inputs';
import { CLASS_CHOICE_PATTERN } from '@main/importing/class-mapping';

export const radarInputs = {
  config: filePath.optional().meta({
    title: 'Configuration',
    description:
      'A radar file, a TI .cfg, or a mmWave Studio JSON, log, Lua or XML. One beside the recording is found without it',
  }),
  board: z
    .enum(BOARD_NAMES)
    .optional()
    .meta({ title: 'Board', description: 'Where a TI configuration does not name it' }),
  radar: displayName.optional().meta({ title: 'Named radar', description: 'One that was saved in the library' }),
  parameters: radarFileSchema.optional().meta({ title: 'Parameters', description: 'The content of a radar file' }),
};

export const cameraInputs = {
  camera: filePath.optional().meta({ title: 'Camera', description: 'A folder of pictures, or a video' }),
  cameraOffsetS: z
    .number()
    .optional()
    .meta({ title: 'Camera offset', description: "Added to every picture's time", unit: 's', flag: 'camera-offset' }),
  cameraRateHz: z.number().positive().optional().meta({
    title: 'Camera rate',
    description: 'For pictures numbered by their own count, not by radar frame',
    unit: 'Hz',
    flag: 'camera-rate',
  }),
};

export const labelInputs = {
  labels: filePath.optional().meta({ title: 'Label table', description: 'A CSV file' }),
  classes: z.array(z.string().regex(CLASS_CHOICE_PATTERN, 'must be written as FROM=TO')).optional().meta({
    title: 'Class mapping',
    description: 'FROM=TO renames a class of the source; FROM= leaves it unlabelled',
    flag: 'class',
  }),
};

/** What to read, and how. */
export const sourceInput = z.object({
  path: filePath.meta({ title: 'File or folder', isPositional: true }),
  ...radarInputs,
  parametersOf: z.record(z.string(), radarFileSchema).optional().meta({
    title: 'Parameters by recording',
    description: "For a folder: a radar file's content under each name",
    isAdvanced: true,
  }),
  variable: z.string().optional().meta({ title: 'Variable', description: 'Which array, where a file holds several' }),
  ...cameraInputs,
  ...labelInputs,
});
