import { range } from 'd3-array';
import { type AdaptiveBackground, type AdaptiveBackgrounds, noiseOf } from './adaptive-filter';
import { dopplerFilters } from './doppler-filters';
import { BLIND, evidenceLayout, IN_CLUTTER, STEPS_PER_NOISE } from './evidence-layout';
import { rangeResponse } from './range-response';
import type { Swath } from './swath';

/** Turns what the detector's own scans leave into evidence for track-before-detect. */
export interface EvidenceKeeper {
  /** For a beam's scan to fill. */
  snrsOf(beam: number): Float32Array;
  /** Once each beam has been scanned. It spoils their SNRs. */
  levelsOf(backgrounds: AdaptiveBackgrounds[]): Uint8Array;
}

/** One beam's tested gates. */
interface Beam {
  /** As [gate, bin]. */
  snrs: Float32Array;
  backgrounds: AdaptiveBackground[];
}

/** Any Pfa that a run keeps lets a peak this high through, so it needs no search. */
const STRONG = (BLIND - IN_CLUTTER) / STEPS_PER_NOISE;
/** Sidelobes, over the noise, that are passed over, and that hide a cell. */
const LEAK = { least: 0.05, blinding: 1 };
/** Clutter rules a bin whose gain is this far under the best bin's. */
const CLUTTERED_GAIN = 0.5;
/** From a block of gates at the edge of clutter to one whose reference cells all lie in it. */
const EDGE_BLOCKS = 3;

export function evidenceKeeper(swath: Swath): EvidenceKeeper {
  const { radar, chain, step } = swath;
  const { beamsDeg, bins, gates, firstGate, turned } = evidenceLayout(swath);
  const [count, response] = [gates.length, rangeResponse(swath)];
  const starts = Int32Array.from(range(bins), (bin) => count * turned(bin));
  const { searched } = dopplerFilters(radar, { slowestMps: chain.slowestMps });
  const unsearched = [...new Set(range(bins)).difference(new Set(searched))];
  const atRest = range(bins).filter((bin) => Math.min(bin, bins - bin) * radar.pulses <= bins);
  const maps = beamsDeg.map(() => new Float32Array((firstGate + count) * bins));
  const leaks = new Float32Array(count * bins);
  const dopplerLobes = Float32Array.from(range(bins), (away) =>
    Math.min(1, (radar.pulses * Math.sin((Math.PI * Math.max(0, Math.min(away, bins - away) - 0.5)) / bins)) ** -2),
  );

  /** The sidelobes of each strong peak, strongest first. Adaptive beams let them in from any side, so all beams share them. */
  function findLeaks(beams: Beam[]): void {
    const strong = beams.flatMap((beam) =>
      cellsFrom(STRONG, beam.snrs).map((cell) => {
        const [gate, bin] = [Math.floor(cell / bins), cell % bins];
        // A strong target is notched by its own sidelobes, and so is stronger than it shows. The ground's leak is notched too.
        const power = beam.snrs[cell] / beam.backgrounds[gate].gains[atRest.includes(bin) ? bins >> 1 : bin];
        return { beam, cell, gate, bin, power };
      }),
    );
    leaks.fill(0);
    const reach = Math.ceil(response.reach / step);
    for (const { beam, cell, gate, bin, power } of strong.sort((a, b) => b.power - a.power)) {
      if (beam.snrs[cell] < 2 * leaks[cell]) continue;
      for (let other = Math.max(0, gate - reach); other <= Math.min(count - 1, gate + reach); other++) {
        const height = power * response.sidelobeAt((firstGate + gate) * step, Math.abs(other - gate) * step) ** 2;
        const { gains } = beam.backgrounds[other];
        const least = LEAK.least / height / Math.max(gains[bin], gains[(bin + (bins >> 1)) % bins]);
        for (let away = 0; 2 * away < bins && dopplerLobes[away] > least; away++) {
          const above = (bin + away) % bins;
          const below = (bin + bins - away) % bins;
          leaks[other * bins + above] += height * dopplerLobes[away] * gains[above];
          if (away > 0) leaks[other * bins + below] += height * dopplerLobes[away] * gains[below];
        }
      }
    }
  }

  /**
   * Clutter is not the same in a gate as in its reference cells. At its edges the greatest of the nearby backgrounds
   * counts, and within it each gate is also set against itself, as in the ANMF.
   */
  function allowForClutter({ snrs, backgrounds }: Beam, levels: Uint8Array): void {
    const blocks = [...Map.groupBy(range(count), (gate) => backgrounds[gate])];
    blocks.forEach(([own, ownGates], index) => {
      const near = blocks.slice(Math.max(0, index - EDGE_BLOCKS), index + EDGE_BLOCKS + 1).map(([one]) => one);
      if (near.every(({ whitener }) => whitener.order === 0)) return;
      const { cluttered, shares } = clutterAmong(near, own);
      for (const gate of ownGates) {
        const from = gate * bins;
        let total = 0;
        for (let at = 0; at < cluttered.length; at++) total += shares[at] * snrs[from + cluttered[at]];
        const scale = Math.min(1, cluttered.length / total);
        // A breaking wave also lifts the other speeds, by its skirts and by overloading the receiver.
        if (scale < CLUTTERED_GAIN) for (let bin = 0; bin < bins; bin++) levels[starts[bin] + gate] = IN_CLUTTER;
        for (let at = 0; at < cluttered.length; at++) {
          snrs[from + cluttered[at]] *= scale * shares[at];
          levels[starts[cluttered[at]] + gate] = IN_CLUTTER;
        }
        if (cluttered[0] === 0) for (const bin of atRest) snrs[from + bin] = Infinity;
      }
    });
  }

  function quantise({ snrs }: Beam, levels: Uint8Array): void {
    for (let gate = 0; gate < count; gate++) addLevels(snrs, leaks, gate, starts, levels);
    for (const bin of unsearched) levels.fill(BLIND, starts[bin], starts[bin] + count);
  }

  return {
    snrsOf: (beam) => maps[beam],
    levelsOf(found) {
      const beams = found.map(({ at }, index) => ({
        snrs: maps[index].subarray(firstGate * bins),
        backgrounds: range(count).map((gate) => at((firstGate + gate) * step)),
      }));
      findLeaks(beams);
      const levels = new Uint8Array(beams.length * leaks.length);
      beams.forEach((beam, index) => {
        const own = levels.subarray(index * leaks.length);
        allowForClutter(beam, own);
        quantise(beam, own);
      });
      return levels;
    },
  };
}

/** Of one gate. `| 0` spares the overflow checks. */
function addLevels(
  snrs: Float32Array,
  leaks: Float32Array,
  gate: number,
  starts: Int32Array,
  levels: Uint8Array,
): void {
  const blinding = LEAK.blinding;
  for (let bin = 0, cell = (gate * starts.length) | 0; bin < starts.length; bin++, cell = (cell + 1) | 0) {
    const snr = snrs[cell];
    const leak = leaks[cell];
    // A gate with no signal at all is 0 or NaN.
    const isSeen = leak < blinding && snr < STRONG && snr > 0;
    levels[(starts[bin] + gate) | 0] |= isSeen ? ((STEPS_PER_NOISE * snr) / (1 + leak)) | 0 : BLIND;
  }
}

function cellsFrom(least: number, snrs: Float32Array): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < snrs.length; cell++) if (snrs[cell] >= least) cells.push(cell);
  return cells;
}

/** The bins that clutter rules in any of some backgrounds, and the share of `own`'s SNR that is left there against the worst. */
function clutterAmong(near: AdaptiveBackground[], own: AdaptiveBackground): { cluttered: number[]; shares: number[] } {
  const lowest = own.gains.slice();
  for (const { gains } of near)
    for (let bin = 0; bin < gains.length; bin++) if (gains[bin] < lowest[bin]) lowest[bin] = gains[bin];
  const least = CLUTTERED_GAIN / noiseOf(lowest);
  const cluttered: number[] = [];
  for (let bin = 0; bin < lowest.length; bin++) if (lowest[bin] < least) cluttered.push(bin);
  return { cluttered, shares: cluttered.map((bin) => Math.min(1, lowest[bin] / own.gains[bin] / CLUTTERED_GAIN)) };
}
