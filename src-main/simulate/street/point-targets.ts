import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import type { Place } from '@main/domain/place';
import { type BoardTraits, centreHz, type FmcwRadar, SPEED_OF_LIGHT_MPS } from '@main/domain/radar';
import type { SampleFrame } from '@main/domain/recording';
import type { Random } from '@main/signal/random';

/** An FMCW radar with every parameter known. */
export type KnownRadar = Required<Omit<FmcwRadar, keyof BoardTraits>>;

export interface PointTarget extends Place {
  /** Of each complex sample. The noise has unit power. */
  amplitude: number;
  phaseRad?: number;
}

const CENTRE_HZ = 77e9;

/** A radar with two transmitters and four receivers, chirping as in the UW data set, but centred on 77 GHz. */
export function tdmRadar(changes: Partial<KnownRadar> = {}): KnownRadar {
  const { txCount = 2, rxCount = 4, samples = 128, slopeHzPerS = 21.0017e12, sampleRateHz = 4e6 } = changes;
  const sweep = { samples, slopeHzPerS, sampleRateHz };
  return {
    kind: 'fmcw',
    ...sweep,
    loops: 255,
    txCount,
    rxCount,
    elementPositions: Array.from({ length: txCount * rxCount }, (_, channel) => channel),
    isHalfSpectrum: false,
    dopplerSign: 1,
    azimuthSign: 1,
    startHz: CENTRE_HZ - centreHz({ ...sweep, startHz: 0 }),
    loopPeriodS: 120e-6,
    ...changes,
  };
}

/** The raw frame of far-field points that stay in their range cells, with thermal noise if `noise` is given. */
export function pointTargetFrame(radar: KnownRadar, targets: PointTarget[], noise?: Random): SampleFrame {
  const iq = new Float32Array(2 * radar.txCount * radar.rxCount * radar.loops * radar.samples);
  noise?.fillNormal(iq, Math.SQRT1_2);
  for (const target of targets) {
    const chirp = new Float64Array(2 * radar.samples);
    addTone(chirp, 0, radar.samples, 1, 0, beatStepRad(radar, target.rangeM));
    addOuterProduct(iq, slowTime(radar, [target]), chirp);
  }
  return { kind: 'samples', iq };
}

/** The phase that an echo gains from sample to sample. */
export function beatStepRad({ slopeHzPerS, sampleRateHz }: KnownRadar, rangeM: number): number {
  return (4 * Math.PI * slopeHzPerS * rangeM) / (SPEED_OF_LIGHT_MPS * sampleRateHz);
}

/** The targets' summed first sample of every chirp, as [channel, loop]. */
export function slowTime(radar: KnownRadar, targets: PointTarget[]): Float64Array {
  const { loops, txCount, rxCount, elementPositions } = radar;
  const series = new Float64Array(2 * txCount * rxCount * loops);
  for (const { velocityMps, azimuthDeg, amplitude, phaseRad = 0 } of targets) {
    const loopStepRad =
      (radar.dopplerSign * 4 * Math.PI * velocityMps * radar.loopPeriodS * centreHz(radar)) / SPEED_OF_LIGHT_MPS;
    const elementStepRad = radar.azimuthSign * Math.PI * Math.sin(azimuthDeg / DEGREES_PER_RADIAN);
    elementPositions.forEach((position, channel) => {
      const slotRad = (loopStepRad * Math.floor(channel / rxCount)) / txCount;
      addTone(
        series,
        2 * channel * loops,
        loops,
        amplitude,
        phaseRad + slotRad + elementStepRad * (position ?? 0),
        loopStepRad,
      );
    });
  }
  return series;
}

export function addTone(
  iq: Float64Array,
  from: number,
  count: number,
  amplitude: number,
  phaseRad: number,
  stepRad: number,
): void {
  const cos = Math.cos(stepRad);
  const sin = Math.sin(stepRad);
  let real = amplitude * Math.cos(phaseRad);
  let imaginary = amplitude * Math.sin(phaseRad);
  for (let at = from; at < from + 2 * count; at += 2) {
    iq[at] += real;
    iq[at + 1] += imaginary;
    const turned = real * cos - imaginary * sin;
    imaginary = real * sin + imaginary * cos;
    real = turned;
  }
}

export function addOuterProduct(iq: Float32Array, rows: Float64Array, columns: Float64Array): void {
  for (let row = 0, at = 0; row < rows.length; row += 2) {
    for (let column = 0; column < columns.length; column += 2, at += 2) {
      iq[at] += rows[row] * columns[column] - rows[row + 1] * columns[column + 1];
      iq[at + 1] += rows[row] * columns[column + 1] + rows[row + 1] * columns[column];
    }
  }
}
