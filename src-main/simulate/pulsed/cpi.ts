import type { PulsedRadar } from '@main/domain/radar';
import type { SampleFrame } from '@main/domain/recording';
import type { Random } from '@main/signal/random';
import { addClutter, type Clutter } from './clutter';
import { addInterference, type Interference } from './interference';
import { addPointTarget, type PointTarget } from './point-target';

export interface CpiContents {
  targets?: PointTarget[];
  clutter?: Clutter;
  interference?: Interference;
  /** Levels stay relative to noise of unit power. */
  isNoiseFree?: boolean;
}

/** One CPI in white noise of unit power. */
export function simulateCpi(radar: PulsedRadar, contents: CpiContents, random: Random): SampleFrame {
  const iq = new Float32Array(2 * radar.channels * radar.pulses * radar.samples);
  if (!contents.isNoiseFree) random.fillNormal(iq, Math.SQRT1_2);
  for (const target of contents.targets ?? []) addPointTarget(radar, iq, target, random);
  if (contents.clutter) addClutter(radar, iq, contents.clutter, random);
  if (contents.interference) addInterference(radar, iq, contents.interference, random);
  return { kind: 'samples', iq };
}
