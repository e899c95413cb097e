import { binsWithin, wrap } from '@main/domain/axis';
import type { FmcwRadar } from '@main/domain/radar';
import { newRoom } from '@main/domain/room';
import { type Beams, beamsOf } from './beams';
import { type CubeAxes, mapByRange, type RadCube, rangesOf, speedBins, unwrapBin, USUAL_WINDOWS } from './cube-views';
import * as slotLayout from './slots';
import { azimuthRow, elementsOf, fmcwAxes } from './fmcw-axes';
import { dopplerBin, type Spectrum, spectrumPlan, type SpectrumPlan } from './fmcw-spectrum';
import { delayInLoops, type VirtualArray, virtualArray } from './virtual-array';

const { SLOT_Q } = slotLayout;

/** What all frames of one radar share. */
interface Plan extends SpectrumPlan {
  radar: FmcwRadar;
  axes: CubeAxes;
  row: Subarray;
  whole: Subarray;
  beams: Beams;
}

interface Subarray extends VirtualArray {
  /** Of single velocity bins, which detection asks for by the thousand. */
  tapsByBin: Map<number, Taps>;
  /** Scratch for one cell's recorded channels. */
  gathered: Float64Array;
}

/** For each [recorded channel, velocity bin]: where it lies at the first range, and the cosine and sine of its TDM turn. */
interface Taps {
  sources: Int32Array;
  turns: Float64Array;
}

const plans = new WeakMap<FmcwRadar, Plan>();

function planOf(radar: FmcwRadar): Plan {
  const axes = fmcwAxes(radar);
  const [row, whole] = [azimuthRow(radar), elementsOf(radar)].map((elements) => {
    const array = virtualArray(radar, elements);
    return { ...array, tapsByBin: new Map(), gathered: new Float64Array(2 * array.recorded.length) };
  });
  return { ...spectrumPlan(radar, axes), radar, axes, row, whole, beams: beamsOf(row.elements, axes.azimuth) };
}

function keptPlanOf(radar: FmcwRadar): Plan {
  const plan = plans.get(radar) ?? planOf(radar);
  plans.set(radar, plan);
  return plan;
}

export function fmcwCube(radar: FmcwRadar, iq: Float32Array, windows = USUAL_WINDOWS, room = newRoom): RadCube {
  return spectrumCube(radar, keptPlanOf(radar).transform(iq, windows, room), windows);
}

export function spectrumCube(radar: FmcwRadar, spectrum: Spectrum, windows = USUAL_WINDOWS): RadCube {
  const plan = keptPlanOf(radar);
  const { axes, row, whole, beams } = plan;
  const { range, azimuth, velocity } = axes;
  const { values, leak } = spectrum;

  function snapshotOf(array: Subarray, rangeBin: number, bin: number, into?: Float64Array): Float64Array {
    const { recorded, elements, combine, tapsByBin, gathered } = array;
    let taps = tapsByBin.get(bin);
    if (!taps) tapsByBin.set(bin, (taps = tapsOf(plan, recorded, [bin])));
    const samples = into ?? new Float64Array(2 * elements.length);
    if (!combine) return gatherTurned(plan, values, rangeBin, taps, samples);
    return combine(gatherTurned(plan, values, rangeBin, taps, gathered), samples);
  }
  const snapshot = (rangeBin: number, bin: number, into?: Float64Array): Float64Array =>
    snapshotOf(row, rangeBin, bin, into);
  /** Reads the azimuth row at one range as [element, velocity bin], into one reused array. */
  function rowReader(bins: number[]): (rangeBin: number) => Float64Array {
    const [taps, samples] = [tapsOf(plan, row.recorded, bins), new Float64Array(2 * row.recorded.length * bins.length)];
    const gather = (rangeBin: number): Float64Array => gatherTurned(plan, values, rangeBin, taps, samples);
    const { combine, elements } = row;
    if (!combine) return gather;
    const combined = new Float64Array(2 * elements.length * bins.length);
    return (rangeBin) => combine(gather(rangeBin), combined);
  }

  return {
    ...axes,
    rangeDoppler({ ranges, azimuths, unwrappedMps } = {}) {
      // The mean over channels equals the mean over all azimuths (Parseval), so no beam is formed.
      if (!azimuths || azimuth.length === 1)
        return rangesOf({ rows: range, columns: velocity, power: spectrum.power }, ranges);
      const read = rowReader(speedBins(velocity, {}).map((bin) => unwrapBin(velocity, bin, unwrappedMps)));
      const steer = beams.overAzimuths(binsWithin(azimuth, azimuths));
      return mapByRange(range, ranges, velocity, (rangeBin, power) => steer(read(rangeBin), power));
    },
    rangeAzimuth(view = {}) {
      const bins = speedBins(velocity, view);
      const read = rowReader(bins);
      return mapByRange(range, view.ranges, azimuth, (rangeBin, power) =>
        beams.overCells(read(rangeBin), bins.length, power),
      );
    },
    azimuthSpectrum(rangeBin, velocityBin, unwrappedMps) {
      const power = new Float32Array(azimuth.length);
      beams.overCells(snapshot(rangeBin, unwrapBin(velocity, velocityBin, unwrappedMps)), 1, power);
      return power;
    },
    raw: { radar, windows, leak, values, snapshot, wholeSnapshot: (rangeBin, bin) => snapshotOf(whole, rangeBin, bin) },
  };
}

function tapsOf({ radar, axes, seriesSize, slots }: Plan, channels: number[], velocityBins: number[]): Taps {
  const sources = new Int32Array(channels.length * velocityBins.length);
  const turns = new Float64Array(2 * sources.length);
  let tap = 0;
  for (const channel of channels) {
    const binTurnRad = (-2 * Math.PI * delayInLoops(radar, channel)) / slots.length;
    for (const bin of velocityBins) {
      const turnRad = binTurnRad * dopplerBin(radar, slots.length, bin);
      turns[2 * tap] = Math.cos(turnRad);
      turns[2 * tap + 1] = Math.sin(turnRad);
      sources[tap++] = channel * axes.range.length * seriesSize + slots[wrap(bin, slots.length)];
    }
  }
  return { sources, turns };
}

function gatherTurned(
  { seriesSize }: Plan,
  values: Float32Array,
  rangeBin: number,
  { sources, turns }: Taps,
  samples: Float64Array,
): Float64Array {
  const start = rangeBin * seriesSize;
  for (let index = 0; index < sources.length; index++) {
    const from = (start + sources[index]) | 0;
    const cosine = turns[index << 1];
    const sine = turns[(index << 1) | 1];
    const real = values[from];
    const imaginary = values[(from + SLOT_Q) | 0];
    samples[index << 1] = real * cosine - imaginary * sine;
    samples[(index << 1) | 1] = real * sine + imaginary * cosine;
  }
  return samples;
}
