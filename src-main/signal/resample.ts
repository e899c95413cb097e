import { binOf, valueAt, wrap, type Axis } from '@main/domain/axis';
import { range, sum } from 'd3-array';

/** How one axis of an array is to be replaced. */
export interface Regridding {
  from: Axis;
  to: Axis;
  /** As Doppler does. */
  wraps?: boolean;
}

type Taps = { bin: number; weight: number }[];

/** A triangle for each new bin: linear interpolation, widened where bins merge so that no echo falls between them. */
function tapsOf({ from, to, wraps }: Regridding): Taps[] {
  return range(to.length).map((bin) => {
    const [low, centre, high] = [-0.5, 0, 0.5].map((offset) => binOf(from, valueAt(to, bin + offset)));
    if (!wraps && (centre < -0.5 || centre > from.length - 0.5)) return [];
    const reach = Math.max(1, Math.abs(high - low));
    const taps = range(Math.ceil(centre - reach), centre + reach)
      .map((at) => ({ bin: wraps ? wrap(at, from.length) : at, weight: 1 - Math.abs(at - centre) / reach }))
      .filter((tap) => tap.weight > 1e-6 && tap.bin >= 0 && tap.bin < from.length);
    const total = sum(taps, ({ weight }) => weight);
    return taps.map((tap) => ({ ...tap, weight: tap.weight / total }));
  });
}

function alongAxis(power: Float32Array, regridding: Regridding, inner: number, fill: number): Float32Array {
  const taps = tapsOf(regridding);
  const size = regridding.from.length * inner;
  const result = new Float32Array((power.length / size) * taps.length * inner);
  for (let block = 0, to = 0; block < power.length; block += size) {
    for (const own of taps) {
      if (own.length === 0) result.fill(fill, to, to + inner);
      for (const { bin, weight } of own)
        for (let at = 0, from = block + bin * inner; at < inner; at++) result[to + at] += weight * power[from + at];
      to += inner;
    }
  }
  return result;
}

/** Powers on other axes, given in the array's order. What the old ones do not cover is `fill`. */
export function resampled(power: Float32Array, axes: Regridding[], fill: number): Float32Array {
  let [result, inner] = [power, 1];
  for (const regridding of axes.toReversed()) {
    if (regridding.from !== regridding.to) result = alongAxis(result, regridding, inner, fill);
    inner *= regridding.to.length;
  }
  return result;
}
