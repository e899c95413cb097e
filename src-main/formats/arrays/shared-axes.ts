import { cross, range } from 'd3-array';
import type { AxisName } from '@main/domain/radar-file';
import { product } from '../containers/nd-array';
import type { Lengths } from './grouping';

/** A capture's order, as scripts cut it up: whole, with each receiver apart, or with each virtual channel apart. */
const STREAMS: AxisName[][][] = [
  [['frame', 'loop', 'tx', 'rx', 'sample']],
  [['frame', 'loop', 'tx', 'sample'], ['rx']],
  [
    ['frame', 'loop', 'sample'],
    ['tx', 'rx'],
  ],
];

/** Every way to cut a list into runs. */
function cutsOf(names: AxisName[]): AxisName[][][] {
  if (names.length === 0) return [[]];
  return range(1, names.length + 1).flatMap((end) =>
    cutsOf(names.slice(end)).map((rest) => [names.slice(0, end), ...rest]),
  );
}

/**
 * The orders of names for an array whose axes each hold a run of a capture's order, as in samples by the chirps of all
 * frames by receivers. They are written as `mergedGroupings` reads them.
 */
export function ordersSharingAxes(shape: number[], counts: Lengths): AxisName[][] {
  function fits(run: AxisName[], length: number): boolean {
    const size = product(run.map((name) => counts[name] ?? 1));
    return run[0] === 'frame' ? length % size === 0 : length === size;
  }
  function laid(runs: AxisName[][], [length, ...rest]: number[]): AxisName[][][] {
    if (length === undefined) return runs.length === 0 ? [[]] : [];
    return runs.flatMap((run, at) =>
      fits(run, length) ? laid(runs.toSpliced(at, 1), rest).map((after) => [run, ...after]) : [],
    );
  }
  const orders = STREAMS.flatMap((parts) => {
    const [main, apart = [[]]] = parts.map((names) => cutsOf(names.filter((name) => counts[name] !== 1)));
    return cross(main, apart, (runs, others) => laid([...runs, ...others], shape)).flat();
  }).map((runs) => {
    const placeOf = (name: AxisName): number => runs.findIndex((run) => run.includes(name));
    const isFastestFirst = placeOf('sample') < placeOf('loop');
    return runs.flatMap((run) => (isFastestFirst ? run.toReversed() : run));
  });
  return [...new Map(orders.map((names) => [names.join(), names])).values()];
}
