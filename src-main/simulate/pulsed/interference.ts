import { fromDb } from '@main/domain/plane';
import type { PulsedRadar } from '@main/domain/radar';
import { cyclesPerPulseOf, pulsedRangeAxis } from '@main/signal/pulse-axes';
import { addShape, pulseRow, pulseShape } from '@main/signal/pulse-shape';
import type { Random } from '@main/signal/random';

/**
 * Another radar with the same waveform, whose beam sweeps past for a few pulses at a time. Its bursts fall anywhere in
 * range and Doppler, as strong as targets: only their course over the pulses sets them apart.
 */
export interface Interference {
  burstsPerCpi: number;
  /** In one sample, before compression, while a burst lasts. Bursts differ from this by up to 3 dB. */
  interferenceToNoiseDb: number;
  /** The share of a CPI's pulses that a burst covers. */
  duty: number;
  /** Bursts pass for speeds up to this, either way. */
  fastestMps: number;
}

export const PULSED_INTERFERENCE: Interference = {
  burstsPerCpi: 2,
  interferenceToNoiseDb: -3,
  duty: 0.3,
  fastestMps: 500,
};

const SPREAD_DB = 3;

/** Adds interference to a CPI whose noise has unit power. It arrives from broadside. */
export function addInterference(
  radar: PulsedRadar,
  iq: Float32Array,
  interference: Interference,
  random: Random,
): void {
  const length = Math.max(1, Math.round(interference.duty * radar.pulses));
  const bursts = Math.floor(interference.burstsPerCpi + random.uniform());
  for (let burst = 0; burst < bursts; burst++) {
    const shape = pulseShape(radar, random.uniform(0, pulsedRangeAxis(radar).length - 1));
    const amplitude = Math.sqrt(fromDb(interference.interferenceToNoiseDb + random.uniform(-SPREAD_DB, SPREAD_DB)));
    const cycles = cyclesPerPulseOf(radar, interference.fastestMps * random.uniform(-1, 1));
    const [first, startCycles] = [random.integer(radar.pulses - length + 1), random.uniform()];
    for (let pulse = first; pulse < first + length; pulse++) {
      const phase = 2 * Math.PI * (startCycles + cycles * pulse);
      for (let row = pulse; row < radar.channels * radar.pulses; row += radar.pulses)
        addShape(pulseRow(radar, iq, row), shape, amplitude * Math.cos(phase), amplitude * Math.sin(phase));
    }
  }
}
