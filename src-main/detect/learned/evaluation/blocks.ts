import { fromDb } from '@main/domain/plane';
import type { PulsedRadar } from '@main/domain/radar';
import { randomFor } from '@main/learning/trainer';
import { pulsedRangeAxis } from '@main/signal/pulse-axes';
import type { Clutter } from '@main/simulate/pulsed/clutter';
import type { Swerling } from '@main/simulate/pulsed/point-target';
import type { Hands } from '@main/domain/work';
import { cross, range } from 'd3-array';
import { RD_TRANSFORMER } from '../kind';
import { type TrainedTransformer, transformerDetector } from '../model';
import { baselines } from './baselines';
import { type Alarms, falseAlarms, hitScores, targetsPerCpi } from './trials';

// An evaluation's trials come in blocks. Each has its own seed, so any process can run any of them.

/** All that an evaluation needs, as plain data. */
export interface Experiment {
  radar: PulsedRadar;
  model: TrainedTransformer;
  swerlings: Swerling[];
  isPhaseRandom: boolean;
  pfas: number[];
  /** Rising. */
  snrsDb: number[];
  trials: number;
  emptyCells: number;
  /** The first is 0. */
  levelsDb: number[];
  clutter?: Clutter;
  speedsMps: [number, number];
  hasBaselines: boolean;
  k: number;
  seed: number;
}

type EmptyBlock = { levelDb: number; part: number; cpis: number };
type TargetBlock = { swerling: Swerling; snrDb: number; part: number; cpis: number; trials: number };
export type Block = EmptyBlock | TargetBlock;

/** `alarms` and `hits` are in the order of the detectors' `titles`. */
export type BlockResult = { titles: string[] } & (
  (EmptyBlock & { alarms: Alarms[] }) | (TargetBlock & { hits: number[][] })
);

const CPIS_PER_BLOCK = 200;
/** In clutter, thresholds are moved to a measured Pfa, and may move down this far. */
const HOLDING_ROOM = 10;
const LOOSEST_PFA = 0.03;

function partsOf(total: number, most: number): number[] {
  return range(0, total, most).map((done) => Math.min(most, total - done));
}

export function blocksOf({ radar, clutter, emptyCells, levelsDb, swerlings, snrsDb, trials }: Experiment): Block[] {
  const emptyParts = partsOf(Math.ceil(emptyCells / pulsedRangeAxis(radar).length), CPIS_PER_BLOCK);
  const perCpi = targetsPerCpi(radar, clutter);
  const targetParts = partsOf(trials, CPIS_PER_BLOCK * perCpi);
  return [
    ...levelsDb.flatMap((levelDb) => emptyParts.map((cpis, part) => ({ levelDb, part, cpis }))),
    ...cross(swerlings, snrsDb).flatMap(([swerling, snrDb]) =>
      targetParts.map((count, part) => ({ swerling, snrDb, part, trials: count, cpis: Math.ceil(count / perCpi) })),
    ),
  ];
}

export async function openTrials(experiment: Experiment): Promise<Hands<Block, BlockResult>> {
  const { radar, model, clutter, speedsMps, pfas, isPhaseRandom, seed } = experiment;
  const loosestPfa = Math.max(...pfas, clutter ? Math.min(LOOSEST_PFA, HOLDING_ROOM * Math.max(...pfas)) : 0);
  const transformer = await transformerDetector(radar, {}, model);
  const named = {
    [RD_TRANSFORMER.title]: transformer,
    ...(experiment.hasBaselines && (await baselines(radar, Math.max(0, speedsMps[0]), clutter))),
  };
  const titles = Object.keys(named);
  return {
    async run(block, onProgress) {
      let done = 0;
      const onCpi = (): Promise<void> => onProgress(done++ / block.cpis);
      const bench = { radar, detectors: Object.values(named), clutter, speedsMps, onCpi };
      if ('levelDb' in block) {
        const settings = { cpis: block.cpis, loosestPfa, gain: Math.sqrt(fromDb(block.levelDb)) };
        const random = randomFor(seed, 'empty', block.levelDb, block.part);
        return { ...block, titles, alarms: await falseAlarms(bench, settings, random) };
      }
      const { swerling, snrDb, part, trials } = block;
      const settings = { trials, loosestPfas: titles.map(() => loosestPfa) };
      const random = randomFor(seed, 'targets', swerling, snrDb, part);
      return { ...block, titles, hits: await hitScores(bench, { snrDb, swerling, isPhaseRandom }, settings, random) };
    },
    close: async () => transformer.close?.(),
  };
}
