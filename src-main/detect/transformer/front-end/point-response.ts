import type { PulsedRadar } from '@main/domain/radar';
import { pulseSamples, samplesPerCell } from '@main/signal/pulse-axes';
import { coarseStep, pulseCompressor, vectorAt } from '@main/signal/pulse-compression';
import { addShape, pulseShape } from '@main/signal/pulse-shape';

/** A compressed point echo with a peak of 1, I and Q in turn, from `reach` samples before the peak to as many after. */
export interface PointResponse {
  reach: number;
  iq: Float32Array;
}

export function pointResponse(radar: PulsedRadar, reachCells: number): PointResponse {
  const step = coarseStep(radar);
  const reach = step * Math.ceil((reachCells * samplesPerCell(radar)) / step);
  const probe = { ...radar, channels: 1, pulses: 1, samples: 2 * reach + pulseSamples(radar) };
  const echo = new Float32Array(2 * probe.samples);
  addShape(echo, pulseShape(probe, reach), 1, 0);
  const compressed = pulseCompressor(probe, step)(echo);
  const iq = new Float32Array(2 * compressed.samples);
  for (let sample = 0; sample < compressed.samples; sample++) vectorAt(compressed, sample, iq.subarray(2 * sample));
  const peak = iq[2 * reach];
  return { reach, iq: iq.map((part) => part / peak) };
}
