import { type Axis, wrap } from '@main/domain/axis';
import type { PowerMap } from '@main/domain/plane';
import type { PulsedRadar } from '@main/domain/radar';
import type { Frame } from '@main/domain/recording';
import { cpiOf, dopplerSpanMps, pulsedRangeAxis } from './pulse-axes';
import { coarseStep, type CompressedCpi, pulseCompressor } from './pulse-compression';
import { dopplerBank } from './pulse-doppler';
import { unitHann } from './windows';

/** One CPI after compression, with range along the rows and power averaged over the channels. */
export interface PulsedMaps {
  rangeTime(): PowerMap;
  rangeDoppler(): PowerMap;
}

const FEWEST_DOPPLER_BINS = 64;

export function pulsedMaps(recorded: PulsedRadar, frame: Frame): PulsedMaps {
  const { radar, iq } = cpiOf(recorded, frame);
  const cpi = pulseCompressor(radar, coarseStep(radar))(iq);
  const range = pulsedRangeAxis(radar);
  const rows = { ...range, length: cpi.gates, step: range.step * cpi.step };
  return { rangeTime: () => rangeTime(radar, cpi, rows), rangeDoppler: () => rangeDoppler(radar, cpi, rows) };
}

function rangeTime({ pulses, channels, priS }: PulsedRadar, { iq, width }: CompressedCpi, rows: Axis): PowerMap {
  const power = new Float32Array(rows.length * pulses);
  for (let cell = 0; cell < rows.length * width; cell++)
    power[Math.floor(cell / width) * pulses + (cell % pulses)] +=
      (iq[2 * cell] ** 2 + iq[2 * cell + 1] ** 2) / channels;
  return { rows, columns: { name: 'Time', unit: 'ms', length: pulses, start: 0, step: priS * 1e3 }, power };
}

function rangeDoppler(radar: PulsedRadar, { iq }: CompressedCpi, rows: Axis): PowerMap {
  const { pulses, channels, dopplerSign } = radar;
  const { bins, powers } = dopplerBank(pulses, unitHann(pulses), Math.max(1, FEWEST_DOPPLER_BINS / pulses));
  const step = dopplerSpanMps(radar) / bins;
  const rest = bins >> 1;
  const spectrum = new Float32Array(bins);
  const power = new Float32Array(rows.length * bins);
  for (let series = 0; series < rows.length * channels; series++) {
    powers(iq, 2 * pulses * series, spectrum);
    const row = Math.floor(series / channels) * bins;
    for (let column = 0; column < bins; column++)
      power[row + column] += spectrum[wrap(dopplerSign * (rest - column), bins)] / channels;
  }
  return { rows, columns: { name: 'Velocity', unit: 'm/s', length: bins, start: 0 - rest * step, step }, power };
}
