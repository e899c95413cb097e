import type { CompressedCpi } from '@main/signal/pulse-compression';
import { sinc } from '@main/signal/pulse-shape';
import { mean } from 'd3-array';
import { type AdaptiveBackground, type AdaptiveBackgrounds, adaptiveFilter } from '../../pulsed/adaptive-filter';
import { tone } from '../../pulsed/complex-vectors';
import { dopplerCfar } from '../../pulsed/doppler-cfar';
import { type Hit, hitMaker, rescored } from '../../pulsed/hits';
import { rangeResponse } from '../../pulsed/range-response';
import { REFERENCE_CELLS } from '../../pulsed/reference-cells';
import { crossingsOf } from '../../pulsed/scan';
import type { Swath } from '../../pulsed/swath';
import { chancesOf } from '../../score-law';
import { cellDescriber } from './description';
import type { Inputs, Questioned } from './inputs';
import { isAmongEchoes, loneSnrOf, pureSnrOf } from './lone-echoes';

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
  /** The hit with its score in white noise, if what passes for clutter at its speed is only a few strong echoes. */
  asLone(hit: Hit): Hit | undefined;
  isAmongEchoes(hit: Hit): boolean;
  /** Of the tested samples. */
  clutteredShare(): number;
}

export interface WhitenedFrontEnd {
  look(cpi: CompressedCpi, keptSnrs?: Float32Array): Look;
  /** The independent chances of a false alarm in one CPI: fewer than its samples, where they are alike. */
  chances: number;
  /** Of the reference cells, in samples. */
  reach: number;
}

/** The scores from which the two detectors propose a cell. */
const PROPOSAL = { adaptive: 1.3, windowed: 2.5 };
/** With fewer, a window leaves next to nothing. */
const FEWEST_WINDOWED_PULSES = 8;
/** It spares most hits in clutter the search for a lone echo. */
const LEAST_LONE_SCORE = 3;
/** A usual threshold, over the noise power. */
const USUAL_HEIGHT = 12;
/** In standard deviations of Bartlett's statistic. */
const UNEVEN = 3.5;

/** The adaptive matched filter and a windowed CA-CFAR propose cells, and each is described to the network. */
export function whitenedFrontEnd(swath: Swath): WhitenedFrontEnd {
  const { radar, chain, tested } = swath;
  const adaptive = adaptiveFilter(swath);
  const windowed =
    radar.pulses >= FEWEST_WINDOWED_PULSES
      ? dopplerCfar({
          ...swath,
          chain: {
            ...chain,
            dopplerWindow: radar.pulses < 24 ? 'hamming' : 'blackman',
            referenceCells: REFERENCE_CELLS,
            notch: undefined,
          },
        })
      : undefined;
  const [hitsOf, describe] = [hitMaker(swath), cellDescriber(swath, adaptive)];
  const optics = { swath, response: rangeResponse(swath) };
  const samples = { filters: tested.end - tested.first, correlation: sinc(1 / swath.cell) };

  function look(cpi: CompressedCpi, keptSnrs?: Float32Array): Look {
    const backgrounds = adaptive.find(cpi, keptSnrs);
    const known = new Map<AdaptiveBackground, boolean>();
    function isCluttered(sample: number): boolean {
      const background = backgrounds.at(sample);
      let answer = known.get(background);
      if (answer === undefined) known.set(background, (answer = !isEvenNoise(background, radar.pulses)));
      return answer;
    }
    const inputsAt = (sample: number, cycles: number): Inputs => describe(cpi, backgrounds.at(sample), sample, cycles);
    return {
      backgrounds,
      inputsAt,
      isAmongEchoes: (hit) => isAmongEchoes(cpi, backgrounds.at(hit.sample), hit),
      asLone(hit) {
        if (hit.score < LEAST_LONE_SCORE) return undefined;
        const background = backgrounds.at(hit.sample);
        const inNoise = loneSnrOf(optics, cpi, background, hit);
        const snr = inNoise ?? pureSnrOf(cpi, background, hit);
        if (snr === undefined) return undefined;
        const filter = inNoise === undefined ? undefined : tone(radar.pulses, hit.cycles);
        return { ...rescored(hit, adaptive.lawOf(0).score(snr)), filter };
      },
      candidates(lowestInNoise = PROPOSAL.adaptive, isWanted = () => true) {
        const inClutter = Math.min(lowestInNoise, PROPOSAL.adaptive);
        const crossings = crossingsOf(swath, cpi, backgrounds, (sample) =>
          !isWanted(sample) ? Infinity : isCluttered(sample) ? inClutter : lowestInNoise,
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
  return { look, reach: adaptive.layout.reach, chances: chancesOf(samples, USUAL_HEIGHT) };
}

/** White, and of one level by Bartlett's test for equal variances. */
function isEvenNoise({ whitener: { order, powers } }: AdaptiveBackground, pulses: number): boolean {
  if (order > 0) return false;
  const spread = Math.log(mean(powers) ?? 0) - (mean(powers, (power) => Math.log(power)) ?? 0);
  const [statistic, expected] = [(powers.length * pulses * spread) / (1 + 1 / (6 * pulses)), (powers.length - 1) / 2];
  return !(statistic > expected + UNEVEN * Math.sqrt(expected));
}
