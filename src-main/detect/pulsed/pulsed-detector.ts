import { valueAt } from '@main/domain/axis';
import { scoreOf } from '@main/domain/detection/run';
import { toDb } from '@main/domain/plane';
import type { PulsedRadar } from '@main/domain/radar';
import { cpiOf, pulsedRangeAxis, velocityOf } from '@main/signal/pulse-axes';
import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import { greatest } from 'd3-array';
import type { Detector, Peak } from '../detector';
import type { AdaptiveBackgrounds } from './adaptive-filter';
import { azimuthOf } from './array-beams';
import { outputOf } from './complex-vectors';
import { evidenceKeeper, type EvidenceKeeper } from './evidence';
import { extractorOf, type Target } from './extraction';
import type { Backgrounds, Scan, Scanner } from './scan';
import type { Swath } from './swath';

/** Where there is no noise at all, float32 rounding stands in for it. */
const HIGHEST_SNR_DB = 140;

/** A whole detector around a scanner, which gives one measured peak for each target. */
export function pulsedDetector(swath: Swath, scanner: Scanner): Detector {
  const { radar, chain, margin, tested } = swath;
  const extract = extractorOf(swath, scanner);
  const range = pulsedRangeAxis(radar);
  let keeper: EvidenceKeeper | undefined;
  const fastEnough = (ofCpi: PulsedRadar, targets: Target[]): Target[] =>
    targets.filter(({ cycles }) => Math.abs(velocityOf(ofCpi, cycles)) >= (chain.slowestMps ?? 0));

  function peakOf(ofCpi: PulsedRadar, { delay, cycles, direction, power, noisePower, score }: Target): Peak {
    return {
      rangeM: valueAt(range, delay - margin),
      velocityMps: velocityOf(ofCpi, cycles),
      ...(direction !== undefined && { azimuthDeg: azimuthOf(ofCpi, direction) }),
      snrDb: Math.min(HIGHEST_SNR_DB, toDb(power) - toDb(noisePower)),
      score,
    };
  }

  return {
    async detect(frame, pfa, wantsEvidence) {
      const [cpi, lowestScore] = [cpiOf(radar, frame), Math.fround(scoreOf(pfa))];
      const evidence = wantsEvidence ? (keeper ??= evidenceKeeper(swath)) : undefined;
      const byBeam: Backgrounds[] = [];
      const found = await extract(cpi.iq, lowestScore, {
        snrsOf: ({ beam, walk }) => (walk === 0 ? evidence?.snrsOf(beam) : undefined),
        onScan: ({ walk }, _, { backgrounds }) => void (walk === 0 && byBeam.push(backgrounds)),
      });
      const targets = fastEnough(cpi.radar, found);
      const cells = [...cellScoresOf(targets, lowestScore)].sort(([a], [b]) => a - b);
      return {
        peaks: targets.map((target) => peakOf(cpi.radar, target)).sort((a, b) => b.score - a.score),
        cellsTested: tested.end - tested.first,
        cellScores: Float32Array.from(cells, ([, score]) => score),
        cellRangesM: Float32Array.from(cells, ([sample]) => valueAt(range, sample - margin)),
        evidence: evidence?.levelsOf(byBeam as AdaptiveBackgrounds[]),
      };
    },

    async trace(frame, pfa) {
      const [raw, lowestScore] = [cpiOf(radar, frame), Math.fround(scoreOf(pfa))];
      const best = new Map<number, Look>();
      const targets = await extract(raw.iq, lowestScore, {
        onScan: (_, cpi, scan) => keepBest(swath, cpi, scan, best),
      });
      const reported = cellScoresOf(fastEnough(raw.radar, targets), lowestScore);
      // In noise, a Doppler search's threshold over the noise power is close to this.
      const heightOf = (score: number): number => score * Math.LN10 + Math.log(radar.pulses + 1);
      const [statisticDb, thresholdDb] = [0, 1].map(() => new Float32Array(range.length).fill(NaN));
      for (const [sample, { power, score }] of best) {
        // The threshold rides over the cells that are not reported, such as sidelobes.
        const shown = reported.get(sample) ?? Math.min(score, 0.9 * lowestScore);
        statisticDb[sample - margin] = toDb(power);
        thresholdDb[sample - margin] = toDb(power) - toDb(heightOf(shown) / heightOf(lowestScore));
      }
      return { range, statisticDb, thresholdDb };
    },
  };
}

/** By sample. A cell counts once, with the best score that it has at any speed. */
function cellScoresOf(targets: Target[], lowestScore: number): Map<number, number> {
  const scores = new Map<number, number>();
  for (const { sample, score } of targets.flatMap(({ cells }) => cells))
    if (score >= Math.max(lowestScore, scores.get(sample) ?? 0)) scores.set(sample, score);
  return scores;
}

/** A sample through its best filter. */
interface Look {
  power: number;
  score: number;
}

function keepBest({ tested }: Swath, cpi: CompressedCpi, { backgrounds }: Scan, best: Map<number, Look>): void {
  const vector = new Float32Array(2 * cpi.width);
  for (let sample = tested.first; sample < tested.end; sample++) {
    const { law, peaks } = backgrounds.at(sample);
    const { cycles = 0, statistic = 0 } =
      greatest(peaks(vectorAt(cpi, sample, vector), 0, 0), (peak) => peak.statistic) ?? {};
    const look = { power: outputOf(backgrounds.filterAt(sample, cycles), vector), score: law.score(statistic) };
    if (look.score >= (best.get(sample)?.score ?? 0)) best.set(sample, look);
  }
}
