import { FileError } from '@main/domain/errors';
import { statedAntennas } from './cfg-antennas';
import type { Commands } from './commands';
import { bitsOf, type Setup } from './setup';

const CLOCK_HZ = 100e6;
const [TDM, BPM] = [1, 4];
const [OVER_SPI, USUAL_SWIZZLE] = [2, 2];

/** The commands of the xWRL6432 and xWRL1432, which have one profile, a fixed pattern of transmitters, and bursts. */
export function lowPowerSetup(path: string, commands: Commands): Setup {
  const [rxMask, txMask] = commands.last('channelCfg', 2);
  const [divider, , , samples, pattern, rampUs] = commands.last('chirpComnCfg', 6);
  const [idleUs, skippedSamples, , slope, startGhz] = commands.last('chirpTimingCfg', 5);
  const [chirpsPerBurst, accumulated, burstUs, count, periodMs, frames] = commands.last('frameCfg', 6);
  if (rxMask > 7 || txMask > 3)
    throw new FileError(path, 'it is for an xWRL6844, which is not read. Give a radar file.');

  const isShared = bitsOf(txMask).length > 1;
  const masks = isShared && pattern === TDM ? [1, 2] : isShared && pattern === BPM ? [3, 3] : [txMask];
  const sampleRateHz = CLOCK_HZ / divider;
  // The chip adds up this many chirps, and sends them as one.
  const chirpPeriodS = (Math.max(1, accumulated) * (idleUs + rampUs)) / 1e6;
  const profile = {
    id: 0,
    startHz: startGhz * 1e9,
    slopeHzPerS: slope * 1e12,
    idleS: chirpPeriodS - rampUs / 1e6,
    adcStartS: skippedSamples / sampleRateHz,
    rampS: rampUs / 1e6,
    samples,
    sampleRateHz,
  };
  const bursts = { count, periodS: burstUs / 1e6, chirpOffset: 0 };
  return {
    rxMask,
    bitsCode: 0,
    formatCode: 0,
    isQFirst: false,
    layout: 'rdif',
    profiles: [profile],
    chirps: masks.map((mask, index) => ({ first: index, last: index, profile: 0, txMask: mask, isVaried: false })),
    flips: pattern === BPM ? [{ first: 1, last: 1, txMask: 2 }] : [],
    subframes: [
      { first: 0, last: masks.length - 1, loops: chirpsPerBurst / masks.length, periodS: periodMs / 1e3, bursts },
    ],
    frames,
    antennas: statedAntennas(path, commands, true),
    streamFault: streamFaultOf(commands),
  };
}

function streamFaultOf(commands: Commands): string | undefined {
  const [route, hasSideband, swizzle = USUAL_SWIZZLE, isScrambled] = commands.all('adcLogging', 1).at(-1) ?? [];
  return route === OVER_SPI || hasSideband || swizzle !== USUAL_SWIZZLE || isScrambled
    ? 'its adcLogging sends the samples in a form that is not read. Record with "adcLogging 1".'
    : undefined;
}
