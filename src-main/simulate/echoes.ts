import { type Scatterer, type ScatteringObject, sineOf, type Wish } from '@main/domain/augmentation/scatterers';
import { binOf } from '@main/domain/axis';
import type { FmcwRadar } from '@main/domain/radar';
import { channelResponse } from '@main/signal/channel-response';
import { fftLength } from '@main/signal/fft';
import { fmcwAxes, loopStepRadOf } from '@main/signal/fmcw-axes';
import type { Random } from '@main/signal/random';
import { addOuterProduct, addTone } from './street/point-targets';

/** Makes objects for `addEchoes`, as a trained generator does. */
export interface ObjectSource {
  /** One for each wish, with its box centred on the wished place. */
  draw(wishes: Wish[], random: Random): Promise<ScatteringObject[]>;
  dispose(): Promise<void>;
}

/**
 * Adds scatterers to a frame of any FMCW radar, in place. `noisePower` is that of one of its samples, which is also the
 * floor of its maps. What lies beyond the radar's ranges is left out, as its filters would leave it out.
 */
export function addEchoes(radar: FmcwRadar, iq: Float32Array, scatterers: Scatterer[], noisePower: number): void {
  const { range, velocity } = fmcwAxes(radar);
  const { samples, loops } = radar;
  const isReal = radar.isHalfSpectrum && iq.every((part, at) => at % 2 === 0 || part === 0);
  // A real tone shares its amplitude with its mirror image.
  const gain = Math.sqrt(noisePower) * (isReal ? 2 : 1);
  for (const { rangeM, azimuthDeg, velocityMps, amplitude, phaseRad } of scatterers) {
    const rangeBin = binOf(range, rangeM);
    if (rangeBin < 0 || rangeBin > range.length - 1) continue;
    const loopStepRad = loopStepRadOf(radar, velocity, velocityMps);
    const response = channelResponse(radar, sineOf(azimuthDeg), loopStepRad);
    const [chirp, series] = [new Float64Array(2 * samples), new Float64Array(response.length * loops)];
    addTone(chirp, 0, samples, gain * amplitude, phaseRad, (2 * Math.PI * rangeBin) / fftLength(samples));
    for (let at = 0; at < response.length; at += 2) {
      const [real, imaginary] = response.subarray(at);
      addTone(series, at * loops, loops, Math.hypot(real, imaginary), Math.atan2(imaginary, real), loopStepRad);
    }
    addOuterProduct(iq, series, chirp);
  }
  if (isReal) for (let at = 1; at < iq.length; at += 2) iq[at] = 0;
}
