import { burgStages, errorPowers, lagSumsOf, raised } from '@main/detect/pulsed/burg';
import { seededRandom } from '@main/signal/random';
import { range, sum } from 'd3-array';
import { expect, test } from 'vitest';

const times = ([a, b], [c, d]) => [a * c - b * d, a * d + b * c];
const conjugate = ([a, b]) => [a, -b];
const plus = ([a, b], [c, d]) => [a + c, b + d];
const power = ([a, b]) => a * a + b * b;

test.each([
  [4, 1],
  [13, 30],
  [64, 1e4],
])("lagged sums give the lattice's own reflections and errors, for %i pulses under a tone of %d", (pulses, size) => {
  const [random, weights, mostOrder] = [seededRandom(pulses), [1, 0.3, 1, 0.05, 1], Math.min(12, pulses - 1)];
  const iq = Float32Array.from(
    range(2 * pulses * weights.length),
    (at) => random.normal() + size * (at % 2 ? Math.sin : Math.cos)(0.7 * (at >> 1)),
  );
  const [lags, offsets] = [lagSumsOf(iq, pulses, mostOrder), weights.map((_, cell) => 2 * pulses * cell)];
  const reflectionOf = burgStages(mostOrder)(lags, offsets, weights);
  let forward = offsets.map((from) => range(pulses).map((at) => [iq[from + 2 * at], iq[from + 2 * at + 1]]));
  let [backward, taps] = [forward, [1, 0]];
  for (let order = 1; order <= mostOrder; order++) {
    const pairs = forward.map((own, cell) => own.slice(1).map((ahead, at) => [ahead, backward[cell][at]]));
    const total = (valueOf) => sum(pairs, (own, cell) => weights[cell] * sum(own, valueOf));
    const energy = total(([ahead, behind]) => power(ahead) + power(behind));
    const wanted = [0, 1].map(
      (part) => (-2 * total(([ahead, behind]) => times(ahead, conjugate(behind))[part])) / energy,
    );
    const reflection = reflectionOf(taps);
    expect(reflection).toEqual(wanted.map((part) => expect.closeTo(part, 4)));
    forward = pairs.map((own) => own.map(([ahead, behind]) => plus(ahead, times(reflection, behind))));
    backward = pairs.map((own) => own.map(([ahead, behind]) => plus(behind, times(conjugate(reflection), ahead))));
    taps = raised(taps, reflection);
    expect(errorPowers(lags, offsets, taps)).toEqual(
      forward.map((own) => expect.closeTo(sum(own, power) / own.length, 3)),
    );
  }
});
