// A crop's signature is its strongest cells over its mean, in order: no shift, mirror or gain changes it.
import { stack } from '@main/datasets/batches';
import { spreadOver } from '@main/domain/select';
import { bisect, maxIndex, range, variance } from 'd3-array';
import { dot } from './likeness';

const CELLS = 16;
const POINTS_A_LEAF = 32;

export function signatureOf(valuesDb: Float32Array): Float32Array {
  const rising = new Float32Array(Math.min(CELLS, valuesDb.length)).fill(-Infinity);
  let totalDb = 0;
  for (let cell = 0; cell < valuesDb.length; cell++) {
    const level = valuesDb[cell];
    totalDb += level;
    if (level <= rising[0]) continue;
    let rank = 0;
    for (; rank + 1 < rising.length && rising[rank + 1] < level; rank++) rising[rank] = rising[rank + 1];
    rising[rank] = level;
  }
  const meanDb = totalDb / valuesDb.length;
  return rising.map((level) => level - meanDb);
}

/** A k-d tree (Bentley 1975). A leaf holds the points at its positions, one after the other. */
type Tree = { axis: number; cut: number; lower: Tree; upper: Tree } | { positions: number[]; points: Float32Array };

/** The orthonormal cosine transform keeps distances, and gathers the differences of smooth signatures on a few axes. */
function rotation(size: number): (signature: Float32Array) => Float32Array {
  const waves = range(size).map((axis) =>
    Float32Array.from(
      range(size),
      (cell) => Math.sqrt((axis === 0 ? 1 : 2) / size) * Math.cos((Math.PI * axis * (cell + 0.5)) / size),
    ),
  );
  return (signature) => signature.map((_, axis) => dot(waves[axis], signature));
}

function treeOf(points: Float32Array[], positions: number[]): Tree {
  if (positions.length <= POINTS_A_LEAF) return { positions, points: stack(positions.map((at) => points[at])) };
  const some = spreadOver(positions, POINTS_A_LEAF);
  const axis = maxIndex(points[0].keys(), (each) => variance(some, (at) => points[at][each]));
  const ordered = positions.toSorted((a, b) => points[a][axis] - points[b][axis]);
  const half = ordered.length >> 1;
  const [lower, upper] = [ordered.slice(0, half), ordered.slice(half)].map((part) => treeOf(points, part));
  return { axis, cut: points[ordered[half]][axis], lower, upper };
}

/** The squared distance to the point that starts at `first`, or as much of it as passes the limit. */
function distanceUpTo(limit: number, point: Float32Array, points: Float32Array, first: number): number {
  let distance = 0;
  for (let axis = 0; axis < point.length && distance < limit; axis++) {
    const difference = point[axis] - points[first + axis];
    distance += difference * difference;
  }
  return distance;
}

function nearestIn(root: Tree, point: Float32Array, count: number): number[] {
  const [positions, distances]: number[][] = [[], []];
  // From the point to the box that is being visited, squared, along each axis (Arya and Mount 1993).
  const gaps = new Float64Array(point.length);
  let limit = Infinity;
  function visit(tree: Tree, least: number): void {
    if ('positions' in tree) {
      for (let at = 0; at < tree.positions.length; at++) {
        const distance = distanceUpTo(limit, point, tree.points, at * point.length);
        if (distance >= limit) continue;
        const rank = bisect(distances, distance);
        positions.splice(rank, 0, tree.positions[at]);
        distances.splice(rank, 0, distance);
        limit = distances[count - 1] ?? Infinity;
      }
      return;
    }
    const { axis, cut, lower, upper } = tree;
    visit(point[axis] < cut ? lower : upper, least);
    const gap = gaps[axis];
    gaps[axis] = (point[axis] - cut) ** 2;
    const beyond = least - gap + gaps[axis];
    if (beyond < limit) visit(point[axis] < cut ? upper : lower, beyond);
    gaps[axis] = gap;
  }
  visit(root, 0);
  return positions.slice(0, count);
}

/** Returns a function that gives the positions of the `count` nearest of these signatures, nearest first. */
export function signatureSearch(signatures: Float32Array[], count: number): (signature: Float32Array) => number[] {
  const rotate = rotation(signatures[0]?.length ?? CELLS);
  const tree = treeOf(signatures.map(rotate), range(signatures.length));
  return (signature) => nearestIn(tree, rotate(signature), count);
}
