import { energyOf } from '@main/signal/pulse-shape';
import { greatest } from 'd3-array';
import { ratioScore } from '../noise-estimates';
import { scoreLaw } from '../score-law';
import { cellSpectra } from './cell-spectra';
import { dopplerFilters, dopplerPeaks } from './doppler-filters';
import { referenceCells } from './reference-cells';
import type { Background, BackgroundFinder } from './scan';
import type { Swath } from './swath';

/** Adds up the compressed pulses without their phase, and compares that with the mean of the reference cells. */
export function energyDetector(swath: Swath): BackgroundFinder {
  const { pulses } = swath.radar;
  const layout = referenceCells(swath);
  const filters = dopplerFilters(swath.radar);
  const meanPower = (iq: Float32Array, from: number): number => energyOf(iq.subarray(from, from + 2 * pulses)) / pulses;
  const cells = cellSpectra(layout, {
    bins: 1,
    searched: [0],
    powers: (iq, from, into) => (into[0] = meanPower(iq, from)),
  });
  let noisePower = 0;
  const background: Background = {
    law: scoreLaw(ratioScore('ca', { looks: pulses, cells: layout.count, cellLooks: pulses })),
    statistic: (iq, from) => (noisePower > 0 ? meanPower(iq, from) / noisePower : 0),
    peaks(iq, from, least) {
      const [statistic, powers] = [background.statistic(iq, from, least), filters.powers(iq, from)];
      const peaks = dopplerPeaks(filters, powers, (bin) => powers[bin], 0);
      const strongest = greatest(peaks, (peak) => peak.statistic);
      return strongest && statistic > least ? [{ ...strongest, statistic }] : [];
    },
  };
  return (cpi) => {
    cells.load(cpi);
    return {
      at(sample) {
        noisePower = cells.average(layout.blocks[layout.blockAt(sample)]);
        return background;
      },
      filterAt: (_, cycles) => filters.filterAt(cycles),
    };
  };
}
