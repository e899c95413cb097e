import { wrap } from '@main/domain/axis';
import { type Calibration, scoreOfLogit, type TransformerDetails } from '@main/domain/detection/transformer';
import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import type { AdaptiveBackgrounds } from '../../pulsed/adaptive-filter';
import { outputOf, tone } from '../../pulsed/complex-vectors';
import { cellsApart } from '../../pulsed/doppler-filters';
import { type Hit, rescored } from '../../pulsed/hits';
import { medianOf } from '../../pulsed/levels';
import type { Scanner } from '../../pulsed/scan';
import type { Swath } from '../../pulsed/swath';
import type { Questioned } from './inputs';
import { type Look, whitenedFrontEnd } from './whitened';

/** In white noise a hit keeps its own score, unless the network's is under this share of it and not sure. */
const VETO = { share: 0.5, sureScore: 3.5 };
/** From this score up the network takes a strong echo for a target. */
const ACCEPTED_SCORE = 3;
/** A cell holds a target from this score up, and a speed holds clutter that is so far over the noise. */
const SHARED_CELL = { score: 8, clutter: 10, cells: 1.5, dopplerCells: 0.5 };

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

  /** The network's rates are those of real clutter: too high where a step in the noise, or other targets, are all there is. */
  function inClutter(seen: Look, hit: Hit, score: number): number {
    const atStep = isReviewed ? 0 : Math.min(seen.besideStep(hit), score / VETO.share);
    return Math.max(score, atStep, score < ACCEPTED_SCORE ? 0 : seen.inTheClear(hit));
  }

  /** A target makes its cell look like a tone, which the network would credit to the clutter in it too. */
  function isClutterOfTarget({ backgrounds, inTheClear }: Look, hit: Hit, targets: Hit[]): boolean {
    // At its own speed, the better score may be that of its sidelobe.
    const isShared = ({ sample, cycles, score }: Hit): boolean =>
      score > hit.score &&
      Math.abs(sample - hit.sample) <= SHARED_CELL.cells * swath.cell &&
      cellsApart(swath.radar, cycles, hit.cycles) >= SHARED_CELL.dopplerCells;
    if (!targets.some(isShared)) return false;
    const { gains } = backgrounds.at(hit.sample);
    const gain = gains[wrap(Math.round(hit.cycles * gains.length), gains.length)];
    return gains.some((other) => other > SHARED_CELL.clutter * gain) && inTheClear(hit) === 0;
  }

  return {
    isClassical: false,
    async scan(cpi, lowestScore, options) {
      const seen = look(cpi, options?.snrs);
      const candidates = seen.candidates(lowestScore, options?.isWanted);
      const logits = await logitsOf(candidates);
      const hits = candidates.flatMap(({ hit, isCluttered }, index) => {
        const score = isCluttered
          ? inClutter(seen, hit, scoreOfLogit(calibration.cluttered, logits[index]))
          : unlessVetoed(seen, hit, scoreOfLogit(calibration.clear, logits[index]));
        if (score < lowestScore) return [];
        return {
          ...rescored(hit, score),
          filter: isCluttered ? clearestFilter(cpi, seen.backgrounds, hit) : undefined,
        };
      });
      const targets = hits.filter(({ score }) => score >= SHARED_CELL.score);
      return { hits: hits.filter((hit) => !isClutterOfTarget(seen, hit, targets)), backgrounds: seen.backgrounds };
    },
  };
}

/** A strong echo's own sidelobes turn the adaptive filter against it, so the plain one may measure it better. */
function clearestFilter(cpi: CompressedCpi, backgrounds: AdaptiveBackgrounds, { sample, cycles }: Hit): Float32Array {
  const [own, { offsets }] = [vectorAt(cpi, sample, new Float32Array(2 * cpi.width)), backgrounds.at(sample)];
  const clarityOf = (filter: Float32Array): number =>
    outputOf(filter, own) / medianOf(offsets.map((from) => outputOf(filter, cpi.iq, from)));
  const [adaptive, plain] = [backgrounds.filterAt(sample, cycles), tone(cpi.width, cycles)];
  return clarityOf(plain) > clarityOf(adaptive) ? plain : adaptive;
}
