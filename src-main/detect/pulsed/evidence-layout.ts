import { valueAt, wrap, type Axis } from '@main/domain/axis';
import { pulsedRangeAxis } from '@main/signal/pulse-axes';
import { dopplerBank } from '@main/signal/pulse-doppler';
import { azimuthOf, lookDirections } from './array-beams';
import type { Swath } from './swath';

/**
 * A CPI's evidence is a level for each [beam, bin, gate]: the SNR of the adaptive filter, whose background is exponential
 * with a mean of 1. Bin 0 is at rest and speeds rise from there, round one turn.
 */
export interface EvidenceLayout {
  /** From the boresight. One channel is one beam. */
  beamsDeg: number[];
  bins: number;
  gates: Axis;
  /** Among the gates of the compressed CPI. */
  firstGate: number;
  /** A Doppler filter's bin as the evidence's, and back. */
  turned(bin: number): number;
}

export const STEPS_PER_NOISE = 8;
/** Added to a level where clutter rules. */
export const IN_CLUTTER = 128;
/** Where a strong echo or the ground hides what is faint. */
export const BLIND = 255;

/** Over the background. */
export function powerOfLevel(level: number): number {
  return ((level % IN_CLUTTER) + 0.5) / STEPS_PER_NOISE;
}

export function evidenceLayout({ radar, step, margin, tested }: Swath): EvidenceLayout {
  const [{ bins }, samples] = [dopplerBank(radar.pulses), pulsedRangeAxis(radar)];
  const firstGate = Math.ceil(tested.first / step);
  return {
    beamsDeg: radar.channels > 1 ? lookDirections(radar).map((direction) => azimuthOf(radar, direction)) : [0],
    bins,
    gates: {
      ...samples,
      length: Math.ceil(tested.end / step) - firstGate,
      start: valueAt(samples, firstGate * step - margin),
      step: samples.step * step,
    },
    firstGate,
    turned: (bin) => wrap(-radar.dopplerSign * bin, bins),
  };
}
