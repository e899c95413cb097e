import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import type { BoardName } from '@main/domain/boards';
import { FileError } from '@main/domain/errors';
import type { FmcwFile } from '@main/domain/radar-file';
import { extensionOf } from '../listing';
import { conforming, parseJson, readSmallFile } from '../text';
import { bitsOf } from '../ti/setup';

const positive = z.number().positive();
const count = z.int().positive();
const shapeSchema = z.object({
  start_frequency_Hz: positive,
  end_frequency_Hz: positive,
  sample_rate_Hz: positive,
  chirp_repetition_time_s: positive,
  frame_repetition_time_s: positive,
  num_samples_per_chirp: count,
  num_chirps_per_frame: count,
  rx_antennas: z.array(count).min(1),
  tx_antennas: z.array(count).default([1]),
  mimo_mode: z.string().default('off'),
});
const singleShapeSchema = z.object({ device_config: z.object({ fmcw_single_shape: shapeSchema }) });

const loopSchema = z.object({ num_repetitions: z.int().default(1), repetition_time_s: positive });
const chirpSchema = shapeSchema
  .pick({ start_frequency_Hz: true, end_frequency_Hz: true, sample_rate_Hz: true })
  .extend({ num_samples: count, rx_mask: count });
/** As the SDK saves its settings: a loop of frames, which holds a loop of one chirp. */
const sequenceSchema = z.object({
  sequence: z.tuple([
    loopSchema.extend({ sequence: z.tuple([loopSchema.extend({ sequence: z.tuple([chirpSchema]) })]) }),
  ]),
});

export function isInfineonConfig(path: string): boolean {
  const isJson = extensionOf(path) === '.json' && existsSync(path);
  return isJson && ['"device_config"', '"rx_mask"'].some((word) => readSmallFile(path).includes(word));
}

function shapeIn(path: string): z.infer<typeof shapeSchema> {
  const content = parseJson(path);
  if (!z.object({ sequence: z.array(z.unknown()) }).safeParse(content).success)
    return conforming(path, singleShapeSchema, content).device_config.fmcw_single_shape;
  const [frame] = conforming(path, sequenceSchema, content).sequence;
  const [loop] = frame.sequence;
  const [chirp] = loop.sequence;
  return conforming(path, shapeSchema, {
    ...chirp,
    chirp_repetition_time_s: loop.repetition_time_s,
    frame_repetition_time_s: frame.repetition_time_s,
    num_samples_per_chirp: chirp.num_samples,
    num_chirps_per_frame: loop.num_repetitions,
    rx_antennas: bitsOf(chirp.rx_mask).map((bit) => bit + 1),
  });
}

/** The settings of one of Infineon's BGT60 sensors, for an array as its SDK hands the frames over. */
export function readInfineonConfig(path: string, given?: BoardName): { fields: FmcwFile; warnings: string[] } {
  const shape = shapeIn(path);
  const { start_frequency_Hz: startHz, sample_rate_Hz: sampleRateHz, num_samples_per_chirp: samples } = shape;
  if (shape.end_frequency_Hz <= startHz) throw new FileError(path, 'falling chirps are not read.');
  const txCount = shape.mimo_mode === 'tdm' ? shape.tx_antennas.length : 1;
  const { board, doubt } = given ? { board: given, doubt: undefined } : sensorOf(path, txCount, shape.rx_antennas);
  const fields: FmcwFile = {
    kind: 'fmcw',
    axes: ['frame', 'channel', 'loop', 'sample'],
    startHz,
    // The two frequencies are those of the first and the last sample, and not of the whole ramp.
    slopeHzPerS: ((shape.end_frequency_Hz - startHz) * sampleRateHz) / samples,
    sampleRateHz,
    loopPeriodS: shape.chirp_repetition_time_s,
    framePeriodS: shape.frame_repetition_time_s,
    samples,
    loops: shape.num_chirps_per_frame,
    txCount,
    rxCount: shape.rx_antennas.length,
    sampleCoding: 'offset-binary',
    ...(board && { board, receivers: shape.rx_antennas }),
  };
  return { fields, warnings: doubt && shape.rx_antennas.length > 1 ? [doubt] : [] };
}

/** Only the recorder's meta.json names the sensor. */
function sensorOf(path: string, txCount: number, receivers: number[]): { board?: BoardName; doubt?: string } {
  const meta = join(dirname(path), 'meta.json');
  const named = existsSync(meta) ? /BGT\d\d\w+/.exec(readSmallFile(meta).toString())?.[0] : undefined;
  const board = 'BGT60TR13C';
  if (named === board) return { board };
  const remedy = 'Give the board or elementPositions.';
  return !named && txCount === 1 && Math.max(...receivers) === 3
    ? { board, doubt: `Nothing names the sensor. It is read as the ${board}, which has three receivers. ${remedy}` }
    : { doubt: `The places of this sensor's antennas are not known, and are taken as one even row. ${remedy}` };
}
