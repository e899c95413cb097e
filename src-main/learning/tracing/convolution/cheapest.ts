import { least } from 'd3-array';
import { costOf } from '../cost';
import { placeholder } from '../node';
import { shapesOf, type Geometry, type Method } from './geometry';
import { byTiles } from './tiles';
import { byWindows } from './windows';

export function methodsFor(geometry: Geometry): Method[] {
  const methods = [byWindows(geometry), byTiles(geometry, 'large'), byTiles(geometry, 'small')];
  return methods.filter((method) => method !== undefined);
}

/** Judges a convolution with both its gradients, so that all three take the same method and share their work. */
function choose(geometry: Geometry): Method {
  const [large, small, filter] = Object.entries(shapesOf(geometry)).map(([name, shape]) =>
    placeholder(name, shape, 'float32'),
  );
  return least(methodsFor(geometry), ({ shrink, grow, filterGradient }) =>
    costOf([shrink(large, filter), grow(small, filter), filterGradient(large, small)]),
  ) as Method;
}

const chosen = new Map<string, Method>();

export function cheapestMethod(geometry: Geometry): Method {
  const key = JSON.stringify(geometry);
  const method = chosen.get(key) ?? choose(geometry);
  chosen.set(key, method);
  return method;
}
