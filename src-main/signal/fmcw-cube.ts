import { binsWithin, wrap, type Axis } from '@main/domain/axis';
import type { PowerMap } from '@main/domain/plane';
import type { FmcwRadar } from '@main/domain/radar';
import { type Beams, beamsOf } from './beams';
import { mapByRange, rangesOf, speedBins, unwrapBin } from './cube-views';
import { azimuthRow, type Element, fmcwAxes } from './fmcw-axes';
import { rangeDopplerSpectrum } from './fmcw-spectrum';
import type { CubeAxes, RadCube } from './rad-cube';

interface Spectrum extends CubeAxes {
  radar: FmcwRadar;
  row: Element[];
  /** As `rangeDopplerSpectrum` lays it out. */
  values: Float32Array;
  turns: Float64Array;
}

export function fmcwCube(radar: FmcwRadar, iq: Float32Array): RadCube {
  const axes = fmcwAxes(radar);
  const { range, azimuth, velocity } = axes;
  const values = rangeDopplerSpectrum(radar, iq, axes);
  const spectrum = { ...axes, radar, row: azimuthRow(radar), values, turns: tdmTurns(radar, velocity) };
  const snapshot = (rangeBin: number, bin: number): Float64Array => rowReader(spectrum, [bin])(rangeBin);
  let allAzimuths: PowerMap | undefined;
  let madeBeams: Beams | undefined;
  const beams = (): Beams => (madeBeams ??= beamsOf(spectrum.row, azimuth));

  return {
    ...axes,
    rangeDoppler({ ranges, azimuths, unwrappedMps } = {}) {
      if (!azimuths || azimuth.length === 1) return rangesOf((allAzimuths ??= channelPower(spectrum)), ranges);
      const bins = speedBins(velocity, {}).map((bin) => unwrapBin(velocity, bin, unwrappedMps));
      const read = rowReader(spectrum, bins);
      const steer = beams().overAzimuths(binsWithin(azimuth, azimuths));
      return mapByRange(range, ranges, velocity, (rangeBin, power) => steer(read(rangeBin), power));
    },
    rangeAzimuth(view = {}) {
      const bins = speedBins(velocity, view);
      const read = rowReader(spectrum, bins);
      return mapByRange(range, view.ranges, azimuth, (rangeBin, power) =>
        beams().overCells(read(rangeBin), bins.length, power),
      );
    },
    azimuthSpectrum(rangeBin, velocityBin, unwrappedMps) {
      const power = new Float32Array(azimuth.length);
      beams().overCells(snapshot(rangeBin, unwrapBin(velocity, velocityBin, unwrappedMps)), 1, power);
      return power;
    },
    raw: { radar, snapshot },
  };
}

/** A bin of the velocity axis as the signed bin of the Doppler FFT. */
function dopplerBin({ radar, velocity }: Spectrum, velocityBin: number): number {
  return radar.dopplerSign * (velocityBin - (velocity.length >> 1));
}

function offsetsOf(spectrum: Spectrum, velocityBins: number[]): number[] {
  return velocityBins.map((bin) => 2 * wrap(dopplerBin(spectrum, bin), spectrum.velocity.length));
}

/** The mean over channels equals the mean over all azimuths (Parseval), so no beam is formed. */
function channelPower(spectrum: Spectrum): PowerMap {
  const { radar, range, velocity, values } = spectrum;
  const channels = radar.txCount * radar.rxCount;
  const offsets = offsetsOf(spectrum, speedBins(velocity, {}));
  const seriesSize = 2 * velocity.length;
  return mapByRange(range, undefined, velocity, (rangeBin, power) => {
    const end = (rangeBin + 1) * channels * seriesSize;
    for (let bin = 0; bin < power.length; bin++) {
      let sum = 0;
      for (let at = rangeBin * channels * seriesSize + offsets[bin]; at < end; at += seriesSize) {
        sum += values[at] * values[at] + values[at + 1] * values[at + 1];
      }
      power[bin] = sum / channels;
    }
  });
}

/**
 * A target moves on while the transmitters take turns, so slot s of K is turned back by 2 pi s d / (K L) at Doppler bin
 * d of L. These are the K L different turns, as cosine and sine.
 */
function tdmTurns({ txCount }: FmcwRadar, { length }: Axis): Float64Array {
  const turns = new Float64Array(2 * txCount * length);
  for (let step = 0; step < txCount * length; step++) {
    turns[2 * step] = Math.cos((-2 * Math.PI * step) / (txCount * length));
    turns[2 * step + 1] = Math.sin((-2 * Math.PI * step) / (txCount * length));
  }
  return turns;
}

/** Reads the azimuth row at one range as [element, velocity bin], TDM-compensated, into one reused array. */
function rowReader(spectrum: Spectrum, velocityBins: number[]): (rangeBin: number) => Float64Array {
  const { radar, row, velocity, values, turns } = spectrum;
  const offsets = offsetsOf(spectrum, velocityBins);
  const sources: number[] = [];
  const turnIndices: number[] = [];
  for (const { channel, slot } of row) {
    velocityBins.forEach((bin, cell) => {
      sources.push(2 * velocity.length * channel + offsets[cell]);
      turnIndices.push(2 * wrap(slot * dopplerBin(spectrum, bin), turns.length / 2));
    });
  }
  const samples = new Float64Array(2 * sources.length);
  const rangeSize = 2 * velocity.length * radar.txCount * radar.rxCount;
  return (rangeBin) => gatherTurned(values, rangeBin * rangeSize, sources, turns, turnIndices, samples);
}

function gatherTurned(
  values: Float32Array,
  start: number,
  sources: number[],
  turns: Float64Array,
  turnIndices: number[],
  samples: Float64Array,
): Float64Array {
  for (let index = 0; index < sources.length; index++) {
    const from = (start + sources[index]) | 0;
    const turn = turnIndices[index] | 0;
    const real = values[from];
    const imaginary = values[from + 1];
    samples[2 * index] = real * turns[turn] - imaginary * turns[turn + 1];
    samples[2 * index + 1] = real * turns[turn + 1] + imaginary * turns[turn];
  }
  return samples;
}
