import { binsWithin, wrap } from '@main/domain/axis';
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
}

export function fmcwCube(radar: FmcwRadar, iq: Float32Array): RadCube {
  const axes = fmcwAxes(radar);
  const { range, azimuth, velocity } = axes;
  const spectrum = { ...axes, radar, row: azimuthRow(radar), values: rangeDopplerSpectrum(radar, iq, axes) };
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
 * Reads the azimuth row at one range as [element, velocity bin], into one reused array. A target moves on while the
 * transmitters take turns, so slot s of K is turned back by 2 pi s d / (K L) at Doppler bin d of L.
 */
function rowReader(spectrum: Spectrum, velocityBins: number[]): (rangeBin: number) => Float64Array {
  const { radar, row, velocity, values } = spectrum;
  const offsets = offsetsOf(spectrum, velocityBins);
  const turns = Array.from({ length: radar.txCount }, (_, slot) => {
    const phases = velocityBins.map(
      (bin) => (-2 * Math.PI * slot * dopplerBin(spectrum, bin)) / (radar.txCount * velocity.length),
    );
    return { cosines: phases.map(Math.cos), sines: phases.map(Math.sin) };
  });
  const samples = new Float64Array(2 * row.length * offsets.length);
  return (rangeBin) => {
    let out = 0;
    for (const { channel, slot } of row) {
      const series = 2 * velocity.length * (rangeBin * radar.txCount * radar.rxCount + channel);
      const { cosines, sines } = turns[slot];
      for (let bin = 0; bin < offsets.length; bin++) {
        const real = values[series + offsets[bin]];
        const imaginary = values[series + offsets[bin] + 1];
        samples[out++] = real * cosines[bin] - imaginary * sines[bin];
        samples[out++] = real * sines[bin] + imaginary * cosines[bin];
      }
    }
    return samples;
  };
}
