import type { Axis } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import { type PulsedRadar, SPEED_OF_LIGHT_MPS } from '@main/domain/radar';
import type { Frame } from '@main/domain/recording';

export function wavelengthM({ carrierHz }: PulsedRadar): number {
  return SPEED_OF_LIGHT_MPS / carrierHz;
}

/** The length of the transmitted pulse. Data that is already compressed has none to speak of. */
export function pulseSamples({ waveform, pulseWidthS, sampleRateHz }: PulsedRadar): number {
  if (waveform === 'compressed') return 1;
  return typeof waveform === 'string'
    ? Math.max(1, Math.round(pulseWidthS * sampleRateHz))
    : waveform.replica.length / 2;
}

/** Samples in one range resolution cell. */
export function samplesPerCell({ sampleRateHz, bandwidthHz }: PulsedRadar): number {
  return Math.max(1, sampleRateHz / bandwidthHz);
}

/** One bin for each sample at which a whole echo can start. */
export function pulsedRangeAxis(radar: PulsedRadar): Axis {
  const length = radar.samples - pulseSamples(radar) + 1;
  if (length < 1) {
    throw new InputError(
      `The pulse is ${pulseSamples(radar)} samples long, but only ${radar.samples} were recorded after each. ` +
        'Check the pulse width, the sample rate and the axis order in the radar file.',
    );
  }
  const start = (SPEED_OF_LIGHT_MPS * radar.firstSampleDelayS) / 2;
  return { name: 'Range', unit: 'm', length, start, step: SPEED_OF_LIGHT_MPS / (2 * radar.sampleRateHz) };
}

/** Speeds that differ by this much look alike. */
export function dopplerSpanMps(radar: PulsedRadar): number {
  return wavelengthM(radar) / (2 * radar.priS);
}

/** The speed of an echo whose phase advances by so many cycles a pulse. That of a receding target falls. */
export function velocityOf(radar: PulsedRadar, cyclesPerPulse: number): number {
  return 0 - radar.dopplerSign * cyclesPerPulse * dopplerSpanMps(radar);
}

export function cyclesPerPulseOf(radar: PulsedRadar, velocityMps: number): number {
  return (-radar.dopplerSign * velocityMps) / dopplerSpanMps(radar);
}

/** The phase advance from one element to the next, in cycles, for a sine of azimuth of 1. The right leads. */
export function cyclesPerElement(radar: PulsedRadar): number {
  return radar.azimuthSign * (radar.elementSpacingM === undefined ? 0.5 : radar.elementSpacingM / wavelengthM(radar));
}

export function pulsedResolution(radar: PulsedRadar): { rangeM: number; velocityMps: number } {
  return {
    rangeM: samplesPerCell(radar) * pulsedRangeAxis(radar).step,
    velocityMps: dopplerSpanMps(radar) / radar.pulses,
  };
}

/** A frame's samples, and the radar as it was for that CPI: the interval may change from one to the next. */
export function cpiOf(radar: PulsedRadar, frame: Frame): { radar: PulsedRadar; iq: Float32Array } {
  if (frame.kind !== 'samples' || frame.iq.length !== 2 * radar.channels * radar.pulses * radar.samples)
    throw new RangeError('The frame does not have the size of its radar.');
  return { radar: frame.priS === undefined ? radar : { ...radar, priS: frame.priS }, iq: frame.iq };
}
