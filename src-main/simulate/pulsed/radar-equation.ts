import { fromDb, toDb } from '@main/domain/plane';
import type { PulsedRadar } from '@main/domain/radar';
import { wavelengthM } from '@main/signal/pulse-axes';

/** Table 1 of the RD-Transformer paper, recorded over its whole interval. */
export const PAPER_RADAR: PulsedRadar = {
  kind: 'pulsed',
  samples: 1000,
  pulses: 10,
  channels: 1,
  carrierHz: 1e9,
  sampleRateHz: 1e7,
  bandwidthHz: 1e6,
  pulseWidthS: 1e-5,
  priS: 1e-4,
  firstSampleDelayS: 0,
  waveform: 'up-chirp',
  dopplerSign: 1,
  azimuthSign: 1,
};

export interface Transceiver {
  peakPowerW: number;
  transmitGainDb: number;
  receiveGainDb: number;
  noiseTemperatureK: number;
  noiseFigureDb: number;
  loadOhms: number;
}

/** Table 1. It gives no power: with 1 W, a square metre is near the detection limit at its farthest ranges. */
export const PAPER_TRANSCEIVER: Transceiver = {
  peakPowerW: 1,
  transmitGainDb: 35,
  receiveGainDb: 35,
  noiseTemperatureK: 293.5,
  noiseFigureDb: 3,
  loadOhms: 50,
};

const BOLTZMANN_J_PER_K = 1.380649e-23;

/** kTBF in one sample. Noise that is white from sample to sample is as wide as the sample rate. */
export function thermalNoiseW(radar: PulsedRadar, { noiseTemperatureK, noiseFigureDb }: Transceiver): number {
  return BOLTZMANN_J_PER_K * noiseTemperatureK * radar.sampleRateHz * fromDb(noiseFigureDb);
}

export function thermalNoiseV(radar: PulsedRadar, transceiver: Transceiver): number {
  return Math.sqrt(thermalNoiseW(radar, transceiver) * transceiver.loadOhms);
}

/** The radar equation: the SNR of one sample, before compression. */
export function echoSnrDb(radar: PulsedRadar, transceiver: Transceiver, rcsM2: number, rangeM: number): number {
  const gain = fromDb(transceiver.transmitGainDb + transceiver.receiveGainDb);
  const echoW = (transceiver.peakPowerW * gain * wavelengthM(radar) ** 2 * rcsM2) / ((4 * Math.PI) ** 3 * rangeM ** 4);
  return toDb(echoW / thermalNoiseW(radar, transceiver));
}
