import { wrap } from '@main/domain/axis';
import { type Calibration, scoreOfLogit, type TransformerDetails } from '@main/domain/detection/transformer';
import { type Hit, rescored } from '../../pulsed/hits';
import type { Scanner } from '../../pulsed/scan';
import type { Swath } from '../../pulsed/swath';
import type { Questioned } from './inputs';
import { type Look, whitenedFrontEnd } from './whitened';

/** In white noise a hit keeps its own score, unless the network's is under this share of it and not sure. */
const VETO = { share: 0.5, sureScore: 3.5 };
/** A review has taught against a lone echo that scores under this. */
const LEAST_LONE_SCORE = 2;
/** A cell holds a target from this score up, and a speed holds clutter that is so far over the noise. */
const SHARED_CELL = { score: 8, clutter: 10, cells: 1.5 };

/** Nothing beats the matched filter in white noise, and its Pfa is exact. So there the network can only veto. */
export function whitenedScanner(
  swath: Swath,
  { calibration, isReviewed }: Pick<TransformerDetails, 'isReviewed'> & { calibration: Calibration },
  logitsOf: (cells: Questioned[]) => Promise<Float32Array>,
): Scanner {
  const { look } = whitenedFrontEnd(swath);

  function unlessVetoed({ backgrounds }: Look, hit: Hit, score: number): number {
    // A review may have shown that what looks like noise here is none.
    if (isReviewed) return Math.min(hit.score, score);
    if (score >= VETO.sureScore) return hit.score;
    return Math.min(hit.score, score / (backgrounds.confirmedScore(hit) === undefined ? VETO.share : 1));
  }

  function inNoise(seen: Look, hit: Hit, logit: number): Hit {
    return rescored(hit, unlessVetoed(seen, hit, scoreOfLogit(calibration.clear, logit)));
  }

  function inClutter(seen: Look, hit: Hit, logit: number): Hit {
    const score = scoreOfLogit(calibration.cluttered, logit);
    const lone = isReviewed && score < LEAST_LONE_SCORE ? undefined : seen.asLone(hit);
    if (lone) return rescored(lone, Math.max(score, lone.score));
    // Other targets in the reference cells cost a weak one nothing.
    const isInNoise = hit.score > score && seen.isAmongEchoes(hit);
    return rescored(hit, isInNoise ? Math.max(score, unlessVetoed(seen, hit, score)) : score);
  }

  /** A target makes its cell look like a tone, which the network would credit to the clutter in it too. */
  function isClutterOfTarget({ backgrounds }: Look, hit: Hit, targets: Hit[]): boolean {
    const isShared = ({ sample, score }: Hit): boolean =>
      score > hit.score && Math.abs(sample - hit.sample) <= SHARED_CELL.cells * swath.cell;
    if (hit.filter || !targets.some(isShared)) return false;
    const { gains } = backgrounds.at(hit.sample);
    const gain = gains[wrap(Math.round(hit.cycles * gains.length), gains.length)];
    return gains.some((other) => other > SHARED_CELL.clutter * gain);
  }

  return {
    isClassical: false,
    async scan(cpi, lowestScore, options) {
      const seen = look(cpi, options?.snrs);
      const candidates = seen.candidates(lowestScore, options?.isWanted);
      const logits = await logitsOf(candidates);
      const hits = candidates.map(({ hit, isCluttered }, index) =>
        (isCluttered ? inClutter : inNoise)(seen, hit, logits[index]),
      );
      const targets = hits.filter(({ score }) => score >= SHARED_CELL.score);
      return { hits: hits.filter((hit) => !isClutterOfTarget(seen, hit, targets)), backgrounds: seen.backgrounds };
    },
  };
}
