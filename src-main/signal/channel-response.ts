import type { FmcwRadar } from '@main/domain/radar';
import { delayInLoops } from './virtual-array';

/**
 * What each recorded channel takes from a level echo of amplitude 1, I and Q in turn: the array, the turns or codes of
 * its transmitters, and the errors that `channelGains` undoes. The echo gains `loopStepRad` from loop to loop.
 */
export function channelResponse(radar: FmcwRadar, sine: number, loopStepRad: number): Float64Array {
  const { txCount, rxCount, txCodes, channelGains, elementPositions, azimuthSign } = radar;
  const response = new Float64Array(2 * txCount * rxCount);
  const usualGain = channelGains ? Math.hypot(...channelGains) / Math.sqrt(txCount * rxCount) : 1;
  for (let channel = 0; channel < txCount * rxCount; channel++) {
    const slot = Math.floor(channel / rxCount);
    for (let transmitter = 0; transmitter < txCount; transmitter++) {
      const sign = txCodes?.[slot * txCount + transmitter] ?? Number(slot === transmitter);
      const element = transmitter * rxCount + (channel % rxCount);
      const [real, imaginary] = [channelGains?.[2 * element] ?? 1, channelGains?.[2 * element + 1] ?? 0];
      if (sign === 0 || (real === 0 && imaginary === 0)) continue;
      const size = (sign * usualGain) / Math.hypot(real, imaginary);
      const phaseRad =
        Math.PI * azimuthSign * (elementPositions[element] ?? 0) * sine +
        loopStepRad * delayInLoops(radar, channel) -
        Math.atan2(imaginary, real);
      response[2 * channel] += size * Math.cos(phaseRad);
      response[2 * channel + 1] += size * Math.sin(phaseRad);
    }
  }
  return response;
}
