import { cellSpectra } from '@main/detect/pulsed/cell-spectra';
import { referenceCell, referenceCells } from '@main/detect/pulsed/reference-cells';
import { swathOf } from '@main/detect/pulsed/swath';
import { seededRandom } from '@main/signal/random';
import { SAMPLE_SCENE, simulatePulsed } from '@main/simulate/pulsed/scene';
import { mean, range } from 'd3-array';
import { expect, test } from 'vitest';

test('the mean of the reference cells is the same in whatever order the blocks are visited', () => {
  const layout = referenceCells(swathOf(simulatePulsed(SAMPLE_SCENE).description.radar));
  const spectra = cellSpectra(layout, {
    bins: 2,
    searched: [1],
    powers: (iq, from, into) => into.set(iq.subarray(from, from + 2)),
  });
  const random = seededRandom(1);
  const up = [...layout.blocks.keys()];
  for (const order of [up, up.toReversed(), up.map(() => random.integer(up.length))]) {
    const iq = new Float32Array(layout.offsetOf(layout.cells)).map(() => random.uniform(1, 1000));
    spectra.load({ iq });
    for (const block of order.map((index) => layout.blocks[index])) {
      const plain = mean(range(layout.count), (index) => iq[layout.offsetOf(referenceCell(block, index)) + 1]);
      expect(spectra.average(block)).toBeCloseTo(plain, 8);
      expect(spectra.means[1]).toBeCloseTo(plain, 8);
    }
  }
});
