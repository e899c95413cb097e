import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import { sinc } from '@main/signal/pulse-shape';
import { unitWindow } from '@main/signal/windows';
import { greatest, mean, range } from 'd3-array';
import { type AdaptiveBackground, type AdaptiveBackgrounds, adaptiveFilter } from '../../pulsed/adaptive-filter';
import { outputOf, tone } from '../../pulsed/complex-vectors';
import { dopplerCfar } from '../../pulsed/doppler-cfar';
import { type Hit, hitMaker } from '../../pulsed/hits';
import { rangeResponse } from '../../pulsed/range-response';
import { REFERENCE_CELLS } from '../../pulsed/reference-cells';
import { crossingsOf } from '../../pulsed/scan';
import type { Optics } from '../../pulsed/sightings';
import type { Swath } from '../../pulsed/swath';
import type { Whitener } from '../../pulsed/whitener';
import { chancesOf } from '../../score-law';
import { cellDescriber } from './description';
import type { Inputs, Questioned } from './inputs';
import { clearSnrOf } from './point-echoes';

export interface Candidate extends Questioned {
  hit: Hit;
  /** Its reference cells hold more than even, white noise. */
  isCluttered: boolean;
}

/** One channel or beam of a CPI, made ready for the network. */
export interface Look {
  backgrounds: AdaptiveBackgrounds;
  /** In white noise, only the hits that reach a score; by default the same as in clutter. */
  candidates(lowestInNoise?: number, isWanted?: (sample: number) => boolean): Candidate[];
  inputsAt(sample: number, cycles: number): Inputs;
  /** A hit's score as in white noise, if it is strong and its speed holds only a few point echoes; or else 0. */
  inTheClear(hit: Hit): number;
  /** A hit's own score, if its reference cells whiten to one level as Gaussian clutter does; or else 0. */
  inEvenClutter(hit: Hit): number;
  /** A hit's score against the higher side of a step in white noise; or else 0. */
  besideStep(hit: Hit): number;
  /** Of the tested samples. */
  clutteredShare(): number;
}

export interface WhitenedFrontEnd {
  optics: Optics;
  look(cpi: CompressedCpi, keptSnrs?: Float32Array): Look;
  /** The independent chances of a false alarm in one CPI: fewer than its samples, where they are alike. */
  chances: number;
  /** Of the reference cells, in samples. */
  reach: number;
}

/** What reference cells hold: white noise, clutter that whitens to one level as Gaussian clutter does, or any other. */
type Surroundings = 'noise' | 'even' | 'uneven';

/** The scores from which the two detectors propose a cell. In even clutter the AMF is about right, so few of its low scores rise. */
const PROPOSAL = { adaptive: 1.3, inEvenClutter: 2.5, windowed: 2.5 };
/** So few still show a strong target beside an edge of clutter, which hides it from the adaptive filter. */
const WINDOWED_REFERENCE_CELLS = 8;
/** With fewer, a window leaves next to nothing. */
const FEWEST_WINDOWED_PULSES = 8;
/** With fewer, a quarter of the reference cells may be spiky and still pass for even. */
const FEWEST_STEP_PULSES = 8;
/** A usual threshold, over the noise power. */
const USUAL_HEIGHT = 12;
/** In standard deviations of Bartlett's statistic. */
const UNEVEN = 3.5;

/** The adaptive matched filter and a windowed CA-CFAR propose cells, and each is described to the network. */
export function whitenedFrontEnd(swath: Swath): WhitenedFrontEnd {
  const { radar, chain, tested } = swath;
  const adaptive = adaptiveFilter(swath);
  const dopplerWindow = radar.pulses < 24 ? 'hamming' : 'blackman';
  const window = unitWindow(dopplerWindow, radar.pulses);
  const windowed =
    radar.pulses >= FEWEST_WINDOWED_PULSES
      ? dopplerCfar({
          ...swath,
          chain: {
            ...chain,
            dopplerWindow,
            referenceCells: WINDOWED_REFERENCE_CELLS,
            notch: undefined,
          },
        })
      : undefined;
  const optics = { swath, response: rangeResponse(swath) };
  const [hitsOf, describe] = [hitMaker(swath), cellDescriber(optics, adaptive)];
  const samples = { filters: tested.end - tested.first, correlation: sinc(1 / swath.cell) };

  function look(cpi: CompressedCpi, keptSnrs?: Float32Array): Look {
    const backgrounds = adaptive.find(cpi, keptSnrs);
    const known = new Map<AdaptiveBackground, Surroundings>();
    function surroundingsOf(sample: number): Surroundings {
      const background = backgrounds.at(sample);
      let answer = known.get(background);
      if (answer === undefined) known.set(background, (answer = surroundingsIn(background.whitener, radar.pulses)));
      return answer;
    }
    const isCluttered = (sample: number): boolean => surroundingsOf(sample) !== 'noise';
    const inputsAt = (sample: number, cycles: number): Inputs => describe(cpi, backgrounds.at(sample), sample, cycles);
    return {
      backgrounds,
      inputsAt,
      inTheClear(hit) {
        const snr = clearSnrOf(optics, cpi, hit, backgrounds.at(hit.sample), window);
        return snr === undefined ? 0 : adaptive.lawOf(0).score(snr);
      },
      inEvenClutter: ({ sample, score }) => (surroundingsOf(sample) === 'even' ? score : 0),
      besideStep({ sample, cycles }) {
        const level = higherLevelOf(backgrounds.at(sample), radar.pulses);
        if (level === undefined) return 0;
        const own = vectorAt(cpi, sample, new Float32Array(2 * radar.pulses));
        return adaptive.lawOf(0).score(outputOf(tone(radar.pulses, cycles), own) / level);
      },
      candidates(lowestInNoise = PROPOSAL.adaptive, isWanted = () => true) {
        const uneven = Math.min(lowestInNoise, PROPOSAL.adaptive);
        const lowest = { noise: lowestInNoise, even: Math.min(lowestInNoise, PROPOSAL.inEvenClutter), uneven };
        const crossings = crossingsOf(swath, cpi, backgrounds, (sample) =>
          isWanted(sample) ? lowest[surroundingsOf(sample)] : Infinity,
        );
        const more = windowed
          ? crossingsOf(swath, cpi, windowed(cpi), (sample) =>
              isWanted(sample) && isCluttered(sample) ? PROPOSAL.windowed : Infinity,
            )
          : [];
        return hitsOf(cpi, backgrounds.filterAt, crossings.concat(more)).map((hit) => ({
          hit,
          isCluttered: isCluttered(hit.sample),
          inputs: () => inputsAt(hit.sample, hit.cycles),
        }));
      },
      clutteredShare() {
        let count = 0;
        for (let sample = tested.first; sample < tested.end; sample++) count += Number(isCluttered(sample));
        return count / samples.filters;
      },
    };
  }
  return { optics, look, reach: adaptive.layout.reach, chances: chancesOf(samples, USUAL_HEIGHT) };
}

/**
 * The level of the highest quarter of the reference cells, if that is even noise, after Smith and Varshney's VI-CFAR (2000).
 * A half would often hold the step, which compression spreads over a pulse's length.
 */
function higherLevelOf({ whitener: { order, powers } }: AdaptiveBackground, pulses: number): number | undefined {
  if (order > 0 || pulses < FEWEST_STEP_PULSES || powers.length < REFERENCE_CELLS) return undefined;
  const quarters = range(4).map((at) => powers.slice((at * powers.length) / 4, ((at + 1) * powers.length) / 4));
  const higher = greatest(quarters, (quarter) => mean(quarter)) ?? [];
  return isOfOneLevel(higher, pulses) ? mean(higher) : undefined;
}

function surroundingsIn({ order, powers, residuals }: Whitener, pulses: number): Surroundings {
  if (order === 0 && isOfOneLevel(powers, pulses)) return 'noise';
  return isOfOneLevel(residuals, pulses - order) ? 'even' : 'uneven';
}

/** Bartlett's test for equal variances, on powers that are each the mean of so many pulses. */
function isOfOneLevel(powers: number[], pulses: number): boolean {
  const spread = Math.log(mean(powers) ?? 0) - (mean(powers, (power) => Math.log(power)) ?? 0);
  const [statistic, expected] = [(powers.length * pulses * spread) / (1 + 1 / (6 * pulses)), (powers.length - 1) / 2];
  return !(statistic > expected + UNEVEN * Math.sqrt(expected));
}
