import { type Axis, DEGREES_PER_RADIAN, valueAt } from '@main/domain/axis';
import type { FmcwRadar, PulsedRadar, Radar } from '@main/domain/radar';
import { beamWidthOf, fmcwAxes } from './fmcw-axes';
import { cyclesPerElement, dopplerSpanMps, pulsedRangeAxis, pulsedResolution } from './pulse-axes';
import { fftLength } from './fft';
import type { CubeAxes } from './rad-cube';

/** What a radar can tell apart, and how far it sees. What its parameters do not settle is absent. */
export interface RadarLimits {
  rangeResolutionM?: number;
  farthestRangeM?: number;
  velocityResolutionMps?: number;
  /** Either way, without ambiguity. */
  fastestMps?: number;
  /** Straight ahead. */
  azimuthResolutionDeg?: number;
}

export function radarLimits(radar: Radar): RadarLimits {
  if (radar.kind === 'processed') return axisLimits(radar);
  return radar.kind === 'fmcw' ? fmcwLimits(radar) : pulsedLimits(radar);
}

function axisLimits({ range, azimuth, velocity }: CubeAxes): RadarLimits {
  const isMeasured = ({ unit, length }: Axis): boolean => unit !== 'bin' && length > 1;
  const speedStepMps = Math.abs(velocity.step);
  return {
    ...(isMeasured(range) && { rangeResolutionM: Math.abs(range.step), farthestRangeM: farthest(range) }),
    ...(isMeasured(velocity) && {
      velocityResolutionMps: speedStepMps,
      fastestMps: (speedStepMps * velocity.length) / 2,
    }),
    ...(isMeasured(azimuth) && {
      azimuthResolutionDeg: Math.abs(azimuth.step) * (azimuth.isSine ? DEGREES_PER_RADIAN : 1),
    }),
  };
}

/** Zero padding makes bins finer, but not the resolution. */
function fmcwLimits(radar: FmcwRadar): RadarLimits {
  const bins = axisLimits(fmcwAxes(radar));
  const unpadded = (step: number | undefined, count: number): number | undefined =>
    step && (step * fftLength(count)) / count;
  return {
    ...bins,
    rangeResolutionM: unpadded(bins.rangeResolutionM, radar.samples),
    velocityResolutionMps: unpadded(bins.velocityResolutionMps, radar.loops),
    azimuthResolutionDeg: bins.azimuthResolutionDeg && beamWidthOf(radar) * DEGREES_PER_RADIAN,
  };
}

function pulsedLimits(radar: PulsedRadar): RadarLimits {
  const { rangeM, velocityMps } = pulsedResolution(radar);
  const wavelengths = radar.channels * Math.abs(cyclesPerElement(radar));
  const hasArray = radar.channels > 1 && radar.elementSpacingM !== undefined;
  return {
    rangeResolutionM: rangeM,
    farthestRangeM: farthest(pulsedRangeAxis(radar)),
    velocityResolutionMps: velocityMps,
    fastestMps: dopplerSpanMps(radar) / 2,
    azimuthResolutionDeg: hasArray ? DEGREES_PER_RADIAN / wavelengths : undefined,
  };
}

function farthest(range: Axis): number {
  return Math.max(valueAt(range, 0), valueAt(range, range.length - 1));
}
