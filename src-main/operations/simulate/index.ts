import { z } from 'zod';
import { seed } from '../inputs';
import { defineOperation } from '../operation';
import { count, recordingInputs, setting } from './inputs';
import { meshOperation } from './mesh';
import { pointsOperation } from './points';
import { record } from './record';

const streetOperation = defineOperation({
  summary: 'Simulate a street for an FMCW radar and a camera',
  kind: 'job',
  input: z.object({
    ...recordingInputs,
    frames: count(1, 10_000, 100, { title: 'Frames', isAdvanced: false }),
    radarSpeed: setting(0, 30, 0, { title: "The radar's speed", unit: 'm/s', isAdvanced: false }),
    hasCrossings: z.boolean().default(false).meta({ title: 'People cross the road', flag: 'crossings' }),
    seed,
  }),
  async run(input, context) {
    const { simulateStreet } = await import('@main/simulate/street/street');
    const { frames, radarSpeed, hasCrossings } = input;
    const street = simulateStreet({ frameCount: frames, radarSpeedMps: radarSpeed, hasCrossings, seed: input.seed });
    return record('street', input, street, context);
  },
});

export const simulateOperations = {
  'simulate points': pointsOperation,
  'simulate mesh': meshOperation,
  'simulate street': streetOperation,
};
