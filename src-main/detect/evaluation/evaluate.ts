import type { DetectionEvaluation, PdCurve, PfaPoint } from '@main/domain/detection-evaluation';
import { fromDb, toDb } from '@main/domain/plane';
import type { Report } from '@main/domain/progress';
import type { PulsedRadar } from '@main/domain/radar';
import { gateOf } from '@main/domain/transformer';
import { scoreOf } from '@main/domain/run';
import { randomFor } from '@main/learning/trainer';
import { pulsedRangeAxis } from '@main/signal/pulse-axes';
import { coherentGain } from '@main/signal/pulse-shape';
import type { Clutter } from '@main/simulate/pulsed/clutter';
import type { Swerling } from '@main/simulate/pulsed/point-target';
import { range, sum } from 'd3-array';
import { RD_TRANSFORMER } from '../transformer/kind';
import { type TrainedTransformer, transformerDetector } from '../transformer/model';
import { describeRadar } from '../transformer/radar-match';
import { baselines } from './baselines';
import { detectionLimit, energyDetectorPd } from './bounds';
import { countInterval, proportion, snr0Of } from './intervals';
import { type Alarms, type Bench, falseAlarms, hitScores, scoreAtMeasuredPfa, targetsPerCpi } from './trials';

export interface EvaluationRequest {
  swerlings: Swerling[];
  isPhaseRandom: boolean;
  pfas: number[];
  /** By default, those around the threshold. */
  snrsDb?: number[];
  trials: number;
  emptyCells: number;
  levelsDb: number[];
  clutter?: Clutter;
  speedsMps: [number, number];
  hasBaselines: boolean;
  k: number;
  seed: number;
}

/** After integration. */
const USUAL_SNRS_DB = [6, 8, 10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 25];
const ENERGY_SNRS_DB = range(-10, 25, 0.5);
/** In clutter a threshold is moved to a measured Pfa if so many cells should pass it. */
const ALARMS_TO_HOLD = 100;
/** Thresholds that are moved may move down this far. */
const HOLDING_ROOM = 10;
const LOOSEST_PFA = 0.03;

/** Figures 5 and 6 of the paper, by Monte Carlo, beside the classical detectors and the limit. */
export async function evaluateTransformer(
  radar: PulsedRadar,
  model: TrainedTransformer,
  request: EvaluationRequest,
  report: Report,
): Promise<DetectionEvaluation> {
  const { swerlings, trials, clutter, speedsMps, seed, k } = request;
  const gainDb = Math.round(toDb(coherentGain(radar)));
  const snrsDb = request.snrsDb?.toSorted((a, b) => a - b) ?? USUAL_SNRS_DB.map((snrDb) => snrDb - gainDb);
  const cpis = Math.ceil(request.emptyCells / pulsedRangeAxis(radar).length);
  const levelsDb = [...new Set([0, ...request.levelsDb])];
  const total =
    levelsDb.length * cpis + swerlings.length * snrsDb.length * Math.ceil(trials / targetsPerCpi(radar, clutter));
  const transformer = await transformerDetector(radar, model);
  const named = {
    [RD_TRANSFORMER.title]: transformer,
    ...(request.hasBaselines && baselines(radar, Math.max(0, speedsMps[0]), clutter)),
  };
  let done = 0;
  const onCpi = (): Promise<void> => report({ stage: 'Running trials', fraction: done++ / total });
  const bench = { radar, detectors: Object.values(named), clutter, speedsMps, onCpi };
  const plan = { ...request, snrsDb, levelsDb, cpis, titles: Object.keys(named) };
  try {
    const { pfaPoints, alarms } = await measurePfas(bench, plan, model);
    const emptyCells = alarms[0].cellsTested;
    const heldPfas = clutter ? request.pfas.filter((pfa) => pfa * emptyCells >= ALARMS_TO_HOLD) : [];
    const thresholdOf = (detector: number, pfa: number): number =>
      heldPfas.includes(pfa) ? scoreAtMeasuredPfa(alarms[detector], pfa) : scoreOf(pfa);
    const curves = [...(await measurePds(bench, plan, thresholdOf)), ...(clutter ? [] : boundCurves(radar, plan))];
    const pdCurves = curves.map((curve) => ({ ...curve, snr0Db: snr0Of(curve.points) }));
    const names = { model: model.name, radar: describeRadar(radar), background: describeBackground(clutter) };
    return { ...names, trials, seed, k, emptyCells, heldPfas, pdCurves, pfaPoints };
  } finally {
    await transformer.close?.();
  }
}

type Plan = EvaluationRequest & { snrsDb: number[]; cpis: number; titles: string[] };

function describeBackground(clutter?: Clutter): string {
  if (!clutter) return 'White noise';
  const { shape, clutterToNoiseDb, widthMps, driftMps } = clutter;
  return `K clutter of shape ${shape}, ${clutterToNoiseDb} dB, ${widthMps} m/s wide, drifting at ${driftMps} m/s`;
}

async function measurePfas(
  bench: Bench,
  { pfas, levelsDb, cpis, titles, clutter, k, seed }: Plan,
  { details: { calibration } }: TrainedTransformer,
): Promise<{ pfaPoints: PfaPoint[]; alarms: Alarms[] }> {
  const loosestPfa = Math.max(...pfas, clutter ? Math.min(LOOSEST_PFA, HOLDING_ROOM * Math.max(...pfas)) : 0);
  const between = range(scoreOf(Math.max(...pfas)), scoreOf(Math.min(...pfas)), 0.5).map((score) => 10 ** -score);
  const requested = [...new Set([...pfas, ...between].map((pfa) => Number(pfa.toPrecision(3))))].sort((a, b) => b - a);
  const byLevel: Alarms[][] = [];
  for (const levelDb of levelsDb) {
    const settings = { cpis, loosestPfa, gain: Math.sqrt(fromDb(levelDb)) };
    byLevel.push(await falseAlarms(bench, settings, randomFor(seed, 'empty', levelDb)));
  }
  const pointOf = ({ scores, cellsTested }: Alarms, detector: number, level: number, pfa: number): PfaPoint => {
    const counts = scores.map((cpi) => cpi.filter((score) => score >= Math.fround(scoreOf(pfa))).length);
    const { low, high } = countInterval({ cells: sum(counts), squaredCells: sum(counts, (count) => count ** 2) });
    return {
      detector: titles[detector],
      requestedPfa: pfa,
      levelDb: levelsDb[level],
      ...(detector === 0 && { gate: gateOf(clutter ? calibration.cluttered : calibration.clear, k, { pfa }).gate }),
      ...{ value: sum(counts) / cellsTested, low: low / cellsTested, high: high / cellsTested },
    };
  };
  const pfaPoints = byLevel.flatMap((alarms, level) =>
    alarms.flatMap((own, detector) => requested.map((pfa) => pointOf(own, detector, level, pfa))),
  );
  return { pfaPoints, alarms: byLevel[0] };
}

async function measurePds(
  bench: Bench,
  { swerlings, isPhaseRandom, pfas, snrsDb, trials, titles, seed }: Plan,
  thresholdOf: (detector: number, pfa: number) => number,
): Promise<PdCurve[]> {
  const thresholds = titles.map((_, detector) => pfas.map((pfa) => thresholdOf(detector, pfa)));
  const settings = { trials, loosestPfas: thresholds.map((own) => 10 ** -Math.min(...own)) };
  const curves: PdCurve[] = [];
  for (const swerling of swerlings) {
    const own = titles.map((detector) => pfas.map((pfa): PdCurve => ({ detector, swerling, pfa, points: [] })));
    for (const snrDb of snrsDb) {
      const random = randomFor(seed, 'targets', swerling, snrDb);
      const scores = await hitScores(bench, { snrDb, swerling, isPhaseRandom }, settings, random);
      own.forEach((byPfa, detector) =>
        byPfa.forEach(({ points }, index) => {
          const hits = scores[detector].filter((score) => score >= Math.fround(thresholds[detector][index]));
          points.push({ snrDb, ...proportion(hits.length, trials) });
        }),
      );
    }
    curves.push(...own.flat());
  }
  return curves;
}

function boundCurves(radar: PulsedRadar, { swerlings, isPhaseRandom, pfas, snrsDb, speedsMps, seed }: Plan): PdCurve[] {
  const random = randomFor(seed, 'limit');
  const limit = detectionLimit(radar, speedsMps, random);
  const limitSnrsDb = [snrsDb[0] - 2, snrsDb[0] - 1, ...snrsDb];
  return swerlings.flatMap((swerling) => {
    // With a new phase in every pulse, the coherent test is no limit.
    const hasLimit = !(isPhaseRandom && (swerling === 2 || swerling === 4));
    const pds = hasLimit ? limitSnrsDb.map((snrDb) => limit.pds({ snrDb, swerling }, pfas, random)) : [];
    return pfas.flatMap((pfa, index) => {
      const looks = radar.pulses * radar.channels;
      const energy = ENERGY_SNRS_DB.map((snrDb) => ({ snrDb, value: energyDetectorPd(looks, snrDb, pfa, swerling) }));
      const best = pds.map((byPfa, at) => ({ snrDb: limitSnrsDb[at], value: byPfa[index] }));
      return [
        ...(hasLimit ? [{ detector: 'Limit', swerling, pfa, points: best }] : []),
        {
          detector: 'Energy, no compression',
          swerling,
          pfa,
          points: energy.filter(({ value }) => value > 2 * pfa && value < 0.9995),
        },
      ];
    });
  });
}
