import type { Random } from '@main/signal/random';
import { group, least, rollup, sum } from 'd3-array';

interface Classed {
  classId: number | null;
}

const ATTEMPTS = 20;
const LARGEST_SHARE = 0.6;
// Outweighs any error in the shares: a class that is missing from a split cannot be measured at all.
const MISSING_CLASS_COST = 1;

/** Items that share a key, directly or through others, form one unit. */
export function linkedUnits<Item>(items: Item[], keysOf: (item: Item) => string[]): Item[][] {
  const parents = [...items.keys()];
  function rootOf(index: number): number {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]];
    return index;
  }
  const firstWithKey = new Map<string, number>();
  items.forEach((item, index) => {
    for (const key of keysOf(item)) {
      const first = firstWithKey.get(key);
      if (first === undefined) firstWithKey.set(key, index);
      else parents[rootOf(index)] = rootOf(first);
    }
  });
  return [...group(items, (_, index) => rootOf(index)).values()];
}

function countByClass(items: Classed[]): Map<number | null, number> {
  return rollup(
    items,
    (members) => members.length,
    ({ classId }) => classId,
  );
}

/** Whole units that hold about `share` of every class, and always leave some of each class behind. */
export function holdOut<Item extends Classed>(units: Item[][], share: number, random: Random): Item[] {
  const totals = [...countByClass(units.flat())].filter(([classId]) => classId !== null);
  const sharesOfUnits = units
    .map(countByClass)
    .map((counts) => totals.map(([classId, total]) => (counts.get(classId) ?? 0) / total));
  const costOf = (shares: number[]): number =>
    sum(shares, (held) => (held > LARGEST_SHARE ? Infinity : held === 0 ? MISSING_CLASS_COST : (held - share) ** 2));

  function chooseGreedily(): { chosen: number[]; shares: number[] } {
    const chosen: number[] = [];
    let shares = totals.map(() => 0);
    for (const unit of random.shuffle([...units.keys()])) {
      const withUnit = shares.map((held, index) => held + sharesOfUnits[unit][index]);
      if (costOf(withUnit) >= costOf(shares)) continue;
      shares = withUnit;
      chosen.push(unit);
    }
    return { chosen, shares };
  }

  const best = least(Array.from({ length: ATTEMPTS }, chooseGreedily), ({ shares }) => costOf(shares));
  return best?.chosen.flatMap((unit) => units[unit]) ?? [];
}
