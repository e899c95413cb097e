import { samplesPerCell } from '@main/signal/pulse-axes';
import type { CompressedCpi } from '@main/signal/pulse-compression';
import { inverseOf, searchedScore } from '../score-law';
import { type ArrayBeams, arrayBeams, beamSearch } from './array-beams';
import { blankerOf } from './blanking';
import { straightened, walksUpTo } from './range-walk';
import { compressorOf, type Swath } from './swath';

/** One channel or beam of a CPI, straightened for one range walk. */
export interface View {
  beam: number;
  /** In resolution cells over the CPI. */
  walk: number;
  /** Made at each call, unless it has no walk. */
  cpi(): CompressedCpi;
  /** The samples that it is plainly compressed from. */
  raw?: Float32Array;
}

export interface Viewer {
  /** They last until the next call. */
  viewsOf(raw: Float32Array): { views: View[]; array?: ArrayBeams };
  /** From one view's score to the score over all views, and back. */
  overViews(score: number): number;
  viewScore(score: number): number;
}

/** From a CPI's samples to what a scanner reads: blanking, compression, beams, and the correction of range walk. */
export function viewerOf(swath: Swath): Viewer {
  const { radar, chain } = swath;
  const [blank, compress, walks] = [blankerOf(swath), compressorOf(swath), walksUpTo(radar, chain.walkMps)];
  const isArray = radar.channels > 1;
  // Each walk gives noise a chance of its own.
  const [beams, walkSearch] = [beamSearch(radar), { filters: walks.length, correlation: 0 }];
  function overViews(score: number): number {
    // A beam's score already allows for its Doppler search, whose threshold is the higher for it.
    const overBeams = isArray ? searchedScore(score, beams, score * Math.LN10 + Math.log(radar.pulses)) : score;
    return walks.length > 1 ? searchedScore(overBeams, walkSearch) : overBeams;
  }
  let compressed: CompressedCpi | undefined;
  return {
    overViews,
    viewScore: (score) => (isArray || walks.length > 1 ? inverseOf(overViews, score) : score),
    viewsOf(raw) {
      const { iq } = blank(raw);
      compressed = compress(iq, compressed?.iq);
      const array = isArray ? arrayBeams(radar, compressed) : undefined;
      const views = (array?.beams ?? [compressed]).flatMap((own, beam) =>
        walks.map((walk): View => {
          if (walk === 0) return { beam, walk, cpi: () => own, raw: array ? undefined : iq };
          return { beam, walk, cpi: () => straightened(own, walk * samplesPerCell(radar)) };
        }),
      );
      return { views, array };
    },
  };
}
