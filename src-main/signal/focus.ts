import { greatest, maxIndex, range, sum } from 'd3-array';
import { wrapAroundZero } from '@main/domain/axis';
import type { FmcwRadar } from '@main/domain/radar';
import { beamShareOf } from './directions';
import { fftLength, fftOf } from './fft';
import { elementsOf } from './fmcw-axes';
import { interpolatePeak } from './interpolate-peak';
import { energyOf } from './pulse-shape';
import { echoBins, rangeProfile, rangeSpectra } from './range-profile';
import { delayInLoops, virtualArray } from './virtual-array';

/*
 * Read rightly, a strong echo is one tone along the chirp, one along the loops and one plane wave across the antennas.
 * A wrong board, count, start or axis order breaks one of these. So a reading is scored by how much of each strong
 * range cell one point echo explains, as autofocus scores a picture by its sharpness.
 */

const MOST_CELLS = 16;
const PROFILE_ROWS = 61;

/** The strong range cells of some rows of samples. Readings that only number the rows differently share them. */
export interface EchoCell {
  bin: number;
  /** Of the power at all ranges. */
  powerShare: number;
  /** I and Q in each row. */
  series: Float32Array;
}

/** How one range cell comes out. */
export interface CellFocus extends Pick<EchoCell, 'bin' | 'powerShare'> {
  /** Of the cell's energy, in its strongest Doppler line. */
  dopplerShare: number;
  /** Of that line's energy, in its strongest beam. */
  beamShare: number;
  /** That line is at zero Doppler. */
  isStill: boolean;
}

export interface Focus {
  channels: number;
  loops: number;
  cells: CellFocus[];
  /** Of the first loops alone. */
  within(loops: number): Focus;
  /** With each transmitter turned by the one phase that suits all cells best, as a calibration would. */
  recalibrated(): Focus;
}

/** Of a reading that does not fit the data. */
export function noFocus(channels: number, echoes: EchoCell[] = []): Focus {
  const cells = echoes.map(({ bin, powerShare }) => ({
    bin,
    powerShare,
    dopplerShare: 0,
    beamShare: 0,
    isStill: false,
  }));
  const focus = { channels, loops: 0, cells, within: () => focus, recalibrated: () => focus };
  return focus;
}

/** Takes rows of samples, I and Q in turn. `bins` are found from the rows if they are not given. */
export function echoCellsOf(
  iq: Float32Array,
  { samples, isHalfSpectrum }: Pick<FmcwRadar, 'samples' | 'isHalfSpectrum'>,
  bins?: number[],
): EchoCell[] {
  const whole = rangeProfile(iq, samples, PROFILE_ROWS);
  const profile = isHalfSpectrum ? whole.subarray(0, whole.length / 2) : whole;
  const [rows, total] = [Math.floor(iq.length / 2 / samples), sum(profile)];
  const cells = (bins ?? echoBins(profile).slice(0, MOST_CELLS)).map((bin) => ({
    bin,
    powerShare: profile[bin] / total,
    series: new Float32Array(2 * rows),
  }));
  let at = 0;
  for (const spectrum of rangeSpectra(iq, samples, cells.length > 0 ? range(rows) : [])) {
    for (const { bin, series } of cells) [series[at], series[at + 1]] = [spectrum[2 * bin], spectrum[2 * bin + 1]];
    at += 2;
  }
  return cells;
}

/** A speed past the Doppler limit is rarer than a wrong reading that mimics one, so it counts for this much. */
const FOLDED_WORTH = 0.96;
/** In cycles. The transmitters of a board without its calibration differ by up to a third of one. */
const BOARD_ERRORS = range(-4, 5).map((step) => step / 12);

/** `rowOf` says where a channel's loop lies among the rows; by default, as in a frame. */
export function focusOf(
  cells: EchoCell[],
  radar: FmcwRadar,
  rowOf = (channel: number, loop: number): number => channel * radar.loops + loop,
): Focus {
  const { elements, recorded, combine } = virtualArray(radar, elementsOf(radar));
  const beamShare = beamShareOf(elements);
  const rows = recorded.map((channel) => range(radar.loops).map((loop) => rowOf(channel, loop)));
  const delays = recorded.map((channel) => delayInLoops(radar, channel));
  const lines = cells.map(({ series }) => {
    const { cycles, snapshot, dopplerShare } = strongestLine(series, rows);
    const isStill = Math.abs(cycles) * radar.loops <= 0.25;
    const folds = radar.txCount > 1 && !isStill ? [0, 1, -1] : [0];
    const aliases = folds.map((fold) => {
      const aligned = turned(snapshot, (channel) => -delays[channel] * (cycles + fold));
      return combine?.(aligned, new Float64Array(2 * elements.length)) ?? aligned;
    });
    return { aliases, dopplerShare, isStill };
  });

  /** `errors` are the transmitters' own phases, in cycles. */
  function cellsWith(errors?: number[]): CellFocus[] {
    return lines.map(({ aliases, dopplerShare, isStill }, index) => {
      const shares = aliases.map((snapshot, fold) => {
        const corrected = errors ? turned(snapshot, (element) => -errors[elements[element].slot]) : snapshot;
        return beamShare(corrected) * (fold === 0 ? 1 : FOLDED_WORTH);
      });
      return {
        bin: cells[index].bin,
        powerShare: cells[index].powerShare,
        dopplerShare,
        beamShare: Math.max(...shares),
        isStill,
      };
    });
  }

  const shorter = new Map<number, Focus>();
  const focus: Focus = {
    channels: radar.txCount * radar.rxCount,
    loops: radar.loops,
    cells: cellsWith(),
    within(loops) {
      if (loops >= radar.loops) return focus;
      const short = shorter.get(loops) ?? focusOf(cells, { ...radar, loops }, rowOf);
      shorter.set(loops, short);
      return short;
    },
    recalibrated() {
      const sharpnessWith = (errors: number[]): number =>
        sum(cellsWith(errors), (cell) => cell.dopplerShare * cell.beamShare);
      let errors = new Array<number>(radar.txCount).fill(0);
      for (const slot of [...range(1, radar.txCount), ...range(1, radar.txCount - 1)]) {
        const tried = BOARD_ERRORS.map((error) => errors.with(slot, error));
        errors = greatest(tried, sharpnessWith) ?? errors;
      }
      return { ...focus, cells: cellsWith(errors) };
    },
  };
  return focus;
}

interface Line {
  /** Per loop. */
  cycles: number;
  snapshot: Float64Array;
  dopplerShare: number;
}

/** Without a window, so that a line holds all of a steady echo, and a break anywhere in the frame shows. */
function strongestLine(series: Float32Array, rows: number[][]): Line {
  const loops = rows[0].length;
  const fft = fftOf(fftLength(2 * loops));
  const [buffer, powers] = [fft.buffer(), new Float64Array(fft.length)];
  for (const channel of rows) {
    buffer.fill(0);
    for (let loop = 0; loop < loops; loop++) {
      buffer[2 * loop] = series[2 * channel[loop]];
      buffer[2 * loop + 1] = series[2 * channel[loop] + 1];
    }
    fft.forward();
    for (let bin = 0; bin < powers.length; bin++) powers[bin] += buffer[2 * bin] ** 2 + buffer[2 * bin + 1] ** 2;
  }
  const top = Math.max(0, maxIndex(powers));
  const { offset } = interpolatePeak(powers.at(top - 1) ?? 0, powers[top], powers[(top + 1) % powers.length]);
  const rough = (top + offset) / powers.length;
  // A second, finer fit leaves less of a steady echo unexplained than a radar's own phase noise does.
  const step = 1 / (16 * loops);
  const [below, at, above] = [-step, 0, step].map((shift) => energyOf(lineAt(series, rows, rough + shift)));
  const cycles = wrapAroundZero(rough + step * interpolatePeak(below, at, above).offset, 1);
  const snapshot = lineAt(series, rows, cycles);
  return { cycles, snapshot, dopplerShare: energyOf(snapshot) / loops / (sum(powers) / powers.length) || 0 };
}

function lineAt(series: Float32Array, rows: number[][], cycles: number): Float64Array {
  const snapshot = new Float64Array(2 * rows.length);
  for (let loop = 0; loop < rows[0].length; loop++) {
    const cosine = Math.cos(2 * Math.PI * cycles * loop);
    const sine = Math.sin(2 * Math.PI * cycles * loop);
    for (let channel = 0; channel < rows.length; channel++) {
      const from = 2 * rows[channel][loop];
      snapshot[2 * channel] += series[from] * cosine + series[from + 1] * sine;
      snapshot[2 * channel + 1] += series[from + 1] * cosine - series[from] * sine;
    }
  }
  return snapshot;
}

function turned(values: Float64Array, cyclesAt: (index: number) => number): Float64Array {
  const result = new Float64Array(values.length);
  for (let at = 0; at < values.length; at += 2) {
    const angle = 2 * Math.PI * cyclesAt(at / 2);
    result[at] = values[at] * Math.cos(angle) - values[at + 1] * Math.sin(angle);
    result[at + 1] = values[at] * Math.sin(angle) + values[at + 1] * Math.cos(angle);
  }
  return result;
}
