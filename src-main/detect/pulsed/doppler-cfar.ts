import { igami } from '@main/signal/special-functions';
import { type Averaging, estimateNoise, ratioScore } from '../noise-estimates';
import { type ScoreLaw, scoreLaw, type Search, searchedScore } from '../score-law';
import { cellSpectra } from './cell-spectra';
import { bestRatio, dopplerFilters, dopplerPeaks, highestOf } from './doppler-filters';
import { type Block, referenceCell, referenceCells } from './reference-cells';
import type { Background, BackgroundFinder } from './scan';
import type { Swath } from './swath';

/** The chance, for each Doppler cell and each way, that white noise is taken for coloured. */
const COLOUR_ALARM = 2e-4;

/** Of the best of a search's powers, over an estimate from so many cells of `cellLooks` powers each. */
export function searchLaw(averaging: Averaging, cells: number, cellLooks: number, search: Search): ScoreLaw {
  const inOneBin = ratioScore(averaging, { looks: 1, cells, cellLooks });
  return scoreLaw((ratio) => searchedScore(inOneBin(ratio), search));
}

/** Any notch is left out where the reference cells are white without it, so that it blinds no target in the clear. */
export function dopplerCfar(swath: Swath, averaging: Averaging = 'ca'): BackgroundFinder {
  const findAsSet = bankCfar(swath, averaging);
  if (!swath.chain.notch) return findAsSet;
  const findPlain = bankCfar({ ...swath, chain: { ...swath.chain, notch: undefined } }, averaging);
  const { blocks, blockAt } = referenceCells(swath);
  return (cpi) => {
    const [notched, plain] = [findAsSet(cpi), findPlain(cpi)];
    const isClear = new Uint8Array(blocks.length);
    return {
      at(sample) {
        const background = plain.at(sample);
        isClear[blockAt(sample)] = Number(background.isWhite ?? false);
        return background.isWhite ? background : notched.at(sample);
      },
      filterAt: (sample, cycles) => (isClear[blockAt(sample)] ? plain : notched).filterAt(sample, cycles),
    };
  };
}

/**
 * A Doppler bank and CFAR along range. Where the reference cells are white, all their Doppler bins go into one noise
 * estimate, which for ten pulses is worth 0.8 dB. Where they are not, each bin is judged by that bin alone.
 */
function bankCfar(swath: Swath, averaging: Averaging): BackgroundFinder {
  const filters = dopplerFilters(swath.radar, swath.chain);
  const { bins, searched, search } = filters;
  const layout = referenceCells(swath);
  const spectra = cellSpectra(layout, filters);
  const [lowest, highest] = [1 - COLOUR_ALARM, COLOUR_ALARM].map((tail) => igami(layout.count, tail) / layout.count);
  const [references, cellPowers] = [new Float32Array(layout.count), new Float32Array(layout.cells)];
  // The noise of the block that was last asked for: one level if it is white, and otherwise one for each bin.
  const levels = averaging === 'ca' ? spectra.means : new Float64Array(bins);
  let level = 0;

  function powersOf(iq: Float32Array, from: number): Float32Array {
    const cell = spectra.cellAt(iq, from);
    return cell < 0 ? filters.powers(iq, from) : spectra.powersOf(cell);
  }

  const white: Background = {
    isWhite: true,
    law: searchLaw(averaging, layout.count, filters.looks, search),
    statistic(iq, from, least) {
      if (!(level > 0)) return 0;
      // A gate that is also a reference cell has been through the bank already.
      const cell = spectra.cellAt(iq, from);
      const floor = least * level;
      return (cell < 0 ? filters.highest(iq, from, floor) : highestOf(spectra.powersOf(cell), searched, floor)) / level;
    },
    peaks: (iq, from, least) => peaksOver(() => level, powersOf(iq, from), least),
  };
  const coloured: Background = {
    law: searchLaw(averaging, layout.count, 1, search),
    statistic(iq, from, least) {
      if (spectra.cellAt(iq, from) < 0 && !filters.mayExceed(iq, from, levels, least)) return least;
      return bestRatio(powersOf(iq, from), levels, searched, least);
    },
    peaks: (iq, from, least) => peaksOver((bin) => levels[bin], powersOf(iq, from), least),
  };

  function peaksOver(
    levelIn: (bin: number) => number,
    powers: Float32Array,
    least: number,
  ): ReturnType<Background['peaks']> {
    return dopplerPeaks(filters, powers, (bin) => (levelIn(bin) > 0 ? powers[bin] / levelIn(bin) : 0), least);
  }

  function estimate(block: Block, powerAt: (cell: number) => number): number {
    for (let index = 0; index < references.length; index++) references[index] = powerAt(referenceCell(block, index));
    return estimateNoise(averaging, references);
  }

  const cellPower = (cell: number): number => (cellPowers[cell] ||= meanOver(spectra.powersOf(cell), searched));

  function backgroundOf(block: Block): Background {
    const mean = spectra.average(block);
    if (areWithin(spectra.means, searched, lowest * mean, highest * mean)) {
      level = averaging === 'ca' ? mean : estimate(block, cellPower);
      return white;
    }
    if (averaging !== 'ca')
      for (const bin of searched) levels[bin] = estimate(block, (cell) => spectra.powersOf(cell)[bin]);
    return coloured;
  }

  return (cpi) => {
    let [current, background] = [-1, white];
    return {
      at(sample) {
        if (current < 0) {
          spectra.load(cpi);
          cellPowers.fill(0);
        }
        const block = layout.blockAt(sample);
        if (block !== current) background = backgroundOf(layout.blocks[(current = block)]);
        return background;
      },
      filterAt: (_, cycles) => filters.filterAt(cycles),
    };
  };
}

function meanOver(values: Float32Array, searched: number[]): number {
  let sum = 0;
  for (let bin = searched[0], end = bin + searched.length; bin < end; bin++) sum += values[bin];
  return sum / searched.length;
}

function areWithin(values: Float64Array, searched: number[], least: number, most: number): boolean {
  for (let bin = searched[0], end = bin + searched.length; bin < end; bin++)
    if (values[bin] < least || values[bin] > most) return false;
  return true;
}
