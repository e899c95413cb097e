import { DEGREES_PER_RADIAN, valueAt, type Axis } from '@main/domain/axis';
import { SPEED_OF_LIGHT_MPS, type PulsedRadar, type Radar } from '@main/domain/radar';
import type { Grid } from '@main/domain/run';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/open-recording';
import { apertureOf, azimuthRow } from '@main/signal/fmcw-axes';
import { pulsedAxes } from '@main/signal/pulsed-axes';
import { cubeAxes } from '@main/signal/rad-cube';

/** Of ready maps, whose resolution nobody states: a main lobe is seldom narrower. */
const READY_CELL_BINS = 2;

export function gridOf(library: Library, recordingId: number): Grid {
  const { radar } = openRecording(library, recordingId).description;
  return radar.kind === 'pulsed' ? pulsedGrid(radar) : cubeGrid(radar);
}

function beamwidthDeg(lengthInWavelengths: number): number {
  return Math.asin(Math.min(1, 1 / lengthInWavelengths)) * DEGREES_PER_RADIAN;
}

function pulsedGrid(radar: PulsedRadar): Grid {
  const { range, velocity } = pulsedAxes(radar);
  const wavelengthM = SPEED_OF_LIGHT_MPS / radar.carrierHz;
  const arrayLengthM = radar.channels * (radar.elementSpacingM ?? wavelengthM / 2);
  const azimuth: Axis = { name: 'Azimuth', unit: '°', length: 180, start: -89.5, step: 1 };
  return {
    range,
    velocity,
    azimuth: radar.channels > 1 ? azimuth : undefined,
    cell: {
      rangeM: Math.max(SPEED_OF_LIGHT_MPS / (2 * radar.bandwidthHz), range.step),
      velocityMps: wavelengthM / (2 * radar.pulses * radar.priS),
      azimuthDeg: beamwidthDeg(arrayLengthM / wavelengthM),
    },
  };
}

function cubeGrid(radar: Exclude<Radar, PulsedRadar>): Grid {
  const { range, velocity, azimuth } = cubeAxes(radar);
  const axes = { range, velocity, azimuth: azimuth.length > 1 ? azimuth : undefined };
  if (radar.kind === 'processed') {
    const cellOf = (axis: Axis): number =>
      READY_CELL_BINS * Math.abs(valueAt(axis, axis.length / 2) - valueAt(axis, axis.length / 2 - 1));
    return { ...axes, cell: { rangeM: cellOf(range), velocityMps: cellOf(velocity), azimuthDeg: cellOf(azimuth) } };
  }
  const paddedSamples = range.length * (radar.isHalfSpectrum ? 2 : 1);
  return {
    ...axes,
    cell: {
      rangeM: (range.step * paddedSamples) / radar.samples,
      velocityMps: (velocity.step * velocity.length) / radar.loops,
      azimuthDeg: beamwidthDeg((apertureOf(azimuthRow(radar)) + 1) / 2),
    },
  };
}
