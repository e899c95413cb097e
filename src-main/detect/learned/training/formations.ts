import type { Random } from '@main/signal/random';
import { range } from 'd3-array';
import type { Swath } from '../../pulsed/swath';
import { chance, logUniform, oneOf } from './draws';

/** A target that is to be planted. */
export interface Member {
  /** In samples. */
  place: number;
  /** After the adaptive filter, over the noise and clutter at its own speed. */
  snrDb: number;
  /** Left out, it is drawn from any speed. */
  cycles?: number;
}

const SNR_DB = { lowest: 6, usual: 30, strong: 70 };

const placesOf = ({ tested, whole }: Swath): [number, number] => [Math.max(tested.first, whole.first), tested.end - 1];
const usualSnrDb = (random: Random): number => random.uniform(SNR_DB.lowest, SNR_DB.usual);

/** Unrelated targets. `strongShare` of them are so strong that their sidelobes change their surroundings. */
export function evenlySpaced(swath: Swath, spacingCells: number, strongShare: number, random: Random): Member[] {
  const [[first, end], spacing] = [placesOf(swath), spacingCells * swath.cell];
  return range(first + random.uniform(0, spacing), end, spacing).map((place) => ({
    place,
    snrDb: chance(random, strongShare) ? random.uniform(SNR_DB.usual, SNR_DB.strong) : usualSnrDb(random),
  }));
}

const CROWD = { snrDb: [22, 48], spreadDb: 8, usualShare: 0.2, spacingCells: [14, 60] } as const;

/** Strong targets in each other's reference cells: a convoy at one speed, traffic within a band of speeds, or any. */
export function crowd(swath: Swath, random: Random): Member[] {
  const [first, end] = placesOf(swath);
  const count = Math.ceil((end - first) / swath.cell / logUniform(random, ...CROWD.spacingCells));
  const [snrDb, cycles] = [random.uniform(...CROWD.snrDb), random.uniform(-0.5, 0.5)];
  const band = oneOf(random, [0, logUniform(random, 0.01, 0.5), random.uniform(0.2, 1)]);
  return range(count).map(() => ({
    place: random.uniform(first, end),
    snrDb: chance(random, CROWD.usualShare) ? usualSnrDb(random) : snrDb + CROWD.spreadDb * random.uniform(-1, 1),
    cycles: cycles + band * random.uniform(-0.5, 0.5),
  }));
}
