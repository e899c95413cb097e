import { max, sum } from 'd3-array';
import type { PulsedRadar } from '@main/domain/radar';
import { pulsedResolution, wavelengthM } from '@main/signal/pulse-axes';
import { sinc } from '@main/signal/pulse-shape';
import type { Signature } from '../pulsed/point-target';
import type { Scattering } from './bounces';

/** Paths keep their own phase and Doppler, but share their envelope with all that are this near in delay. */
const SLICES_PER_CELL = 32;

/** A body's paths over one CPI, and the mean cross-section that they show at the peak of the compressed echo. */
export function signatureOf(radar: PulsedRadar, paths: Scattering[]): { signature: Signature; rcsM2: number } {
  const cellM = pulsedResolution(radar).rangeM;
  const radiansPerM = (-2 * Math.PI * radar.dopplerSign) / wavelengthM(radar);
  const slices = new Map<number, Float64Array>();
  for (const { extraLengthM, extraRateMps, amplitudeM } of paths) {
    const slice = Math.round((SLICES_PER_CELL * extraLengthM) / 2 / cellM);
    const gains = slices.get(slice) ?? new Float64Array(2 * radar.pulses);
    slices.set(slice, gains);
    for (let pulse = 0; pulse < radar.pulses; pulse++) {
      const phase = radiansPerM * (extraLengthM + extraRateMps * pulse * radar.priS);
      gains[2 * pulse] += amplitudeM * Math.cos(phase);
      gains[2 * pulse + 1] += amplitudeM * Math.sin(phase);
    }
  }
  const unscaled = [...slices].map(([slice, gains]) => ({ offsetM: (slice * cellM) / SLICES_PER_CELL, gains }));
  const rcsM2 = max(unscaled, ({ offsetM }) => compressedPower(unscaled, offsetM, cellM)) ?? 0;
  const signature =
    rcsM2 > 0
      ? unscaled.map(({ offsetM, gains }) => ({ offsetM, gains: gains.map((part) => part / Math.sqrt(rcsM2)) }))
      : [];
  return { signature, rcsM2 };
}

function compressedPower(signature: Signature, atM: number, cellM: number): number {
  const compressed = new Float64Array(signature[0].gains.length);
  for (const { offsetM, gains } of signature) {
    const weight = sinc((offsetM - atM) / cellM);
    gains.forEach((part, at) => (compressed[at] += weight * part));
  }
  return (2 * sum(compressed, (part) => part * part)) / compressed.length;
}
