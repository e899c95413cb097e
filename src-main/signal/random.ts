import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** In the open interval from `low` to `high`. */
  uniform(low?: number, high?: number): number;
  /** From 0 to `count` - 1. */
  integer(count: number): number;
  normal(): number;
  fillNormal(values: Float32Array, deviation?: number): Float32Array;
  shuffle<Item>(items: Item[]): Item[];
}

// The generator's first outputs still resemble its seed.
const WARM_UP_DRAWS = 32;

/** MurmurHash3's finaliser. The generator is linear, so the streams of neighbouring seeds would be related. */
function scramble(seed: number): number {
  const first = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(scramble(seed));
  for (let draw = 0; draw < WARM_UP_DRAWS; draw++) generator.next();
  const uniform = (low = 0, high = 1): number => low + ((high - low) * ((generator.next() >>> 0) + 0.5)) / 2 ** 32;
  const integer = (count: number): number => Math.floor(uniform() * count);

  // Marsaglia's polar method, which yields two values a round.
  let spare = NaN;
  function normal(): number {
    if (!Number.isNaN(spare)) {
      const value = spare;
      spare = NaN;
      return value;
    }
    for (;;) {
      const x = uniform(-1, 1);
      const y = uniform(-1, 1);
      const radius2 = x * x + y * y;
      if (radius2 >= 1) continue;
      const scale = Math.sqrt((-2 * Math.log(radius2)) / radius2);
      spare = y * scale;
      return x * scale;
    }
  }

  return {
    uniform,
    integer,
    normal,
    fillNormal(values, deviation = 1) {
      for (let index = 0; index < values.length; index++) values[index] = normal() * deviation;
      return values;
    },
    shuffle(items) {
      for (let last = items.length - 1; last > 0; last--) {
        const pick = integer(last + 1);
        [items[last], items[pick]] = [items[pick], items[last]];
      }
      return items;
    },
  };
}
