// Ready cubes and maps have no phases, so their powers are moved and added as they are.
import type { FrameRecipe, Patch } from '@main/domain/augmentation/frames';
import { binOf, binsWithin, spanAround, unwrappedBinsWithin, valueAt, wrap, type Axis } from '@main/domain/axis';
import { fromDb, noiseFloorOf } from '@main/domain/plane';
import type { CubeFrame, MapsFrame } from '@main/domain/recording';
import type { CubeAxes } from '@main/signal/rad-cube';
import type { Random } from '@main/signal/random';
import { quantile, range as integers } from 'd3-array';
import { SPILL_BINS } from './cut-scatterers';

export interface ReadyFrame {
  axes: CubeAxes;
  frame: CubeFrame | MapsFrame;
}

/** For each axis, pairs of a bin to read and the bin to add it to. */
type Pairing = Record<keyof CubeAxes, [from: number, to: number][]>;

const ARRAYS = {
  power: ['range', 'azimuth', 'velocity'],
  rangeDoppler: ['range', 'velocity'],
  rangeAzimuth: ['range', 'azimuth'],
} as const;
type ArrayName = keyof typeof ARRAYS;

/** The skirt of a beam lies outside most boxes, and would end in a step. */
const BEAM_SPILL_SHARE = 0.5;
/** Of the distance from the lower quartile to the median. Noise of one look passes that in one cell of 50. */
const CEILING_SPREADS = 8;
const SAMPLED_CELLS = 1009;

/** The multiple of its floor from which a cell holds an echo. Averaged maps have less spread than cubes. */
function ceilingOf(values: Float32Array, floor: number): number {
  const stride = Math.max(1, Math.floor(values.length / SAMPLED_CELLS)) | 1;
  const lowerQuartile = quantile(integers(0, values.length, stride), 0.25, (cell) => values[cell]) ?? floor;
  return 1 + CEILING_SPREADS * Math.max(0, 1 - lowerQuartile / floor);
}

function arraysOf({ frame }: ReadyFrame): [ArrayName, Float32Array][] {
  return Object.entries(frame).filter(([name]) => name in ARRAYS) as [ArrayName, Float32Array][];
}

/** Adds each array of `from`, cell by paired cell, to its like in `to`. `levelOf` takes and gives multiples of the floor. */
function addPaired(
  from: ReadyFrame,
  to: ReadyFrame,
  pairing: Pairing,
  levelOf: (overFloor: number, isEcho: boolean) => number,
  floors?: number[],
): void {
  const targets = new Map(arraysOf(to));
  arraysOf(from).forEach(([name, source], index) => {
    const target = targets.get(name) as Float32Array;
    const [fromFloor, toFloor] = [noiseFloorOf(source), floors?.[index] ?? noiseFloorOf(target)];
    const [axes, least] = [ARRAYS[name], fromFloor * ceilingOf(source, fromFloor)];
    function walk(depth: number, read: number, written: number): void {
      const [fromLength, toLength] = [from, to].map((one) => one.axes[axes[depth]].length);
      for (const [fromBin, toBin] of pairing[axes[depth]]) {
        const [fromAt, toAt] = [read * fromLength + fromBin, written * toLength + toBin];
        if (depth + 1 < axes.length) walk(depth + 1, fromAt, toAt);
        else target[toAt] += toFloor * levelOf(source[fromAt] / fromFloor, source[fromAt] > least);
      }
    }
    if (fromFloor > 0) walk(0, 0, 0);
  });
}

function pairingBy(axes: CubeAxes, pairsOf: (name: keyof CubeAxes) => [number, number][]): Pairing {
  const within = (name: keyof CubeAxes): [number, number][] =>
    pairsOf(name).flatMap(([from, to]): [number, number][] => {
      const { length } = axes[name];
      if (name === 'velocity') return [[wrap(from, length), wrap(to, length)]];
      return Math.min(from, to) >= 0 && Math.max(from, to) < length ? [[from, to]] : [];
    });
  return { range: within('range'), azimuth: within('azimuth'), velocity: within('velocity') };
}

/** Adds what stands over the donor's noise. The two frames have the same axes. */
export function addPatch(host: ReadyFrame, donor: ReadyFrame, { from, to, gainDb }: Patch): void {
  const { range, azimuth, velocity } = host.axes;
  const spilt = (axis: Axis, extent: number): number => extent + 2 * SPILL_BINS * Math.abs(axis.step);
  const taken = {
    range: binsWithin(range, spanAround(from.rangeM, spilt(range, from.rangeExtentM))),
    azimuth: binsWithin(azimuth, spanAround(from.azimuthDeg, from.azimuthExtentDeg * (1 + 2 * BEAM_SPILL_SHARE))),
    velocity: unwrappedBinsWithin(velocity, spanAround(from.velocityMps, spilt(velocity, from.velocityExtentMps))),
  };
  const pairing = pairingBy(host.axes, (name) => {
    const key = ({ range: 'rangeM', azimuth: 'azimuthDeg', velocity: 'velocityMps' } as const)[name];
    const shift = Math.round(binOf(host.axes[name], to[key]) - binOf(host.axes[name], from[key]));
    return integers(taken[name].first, taken[name].first + taken[name].count).map((bin) => [bin, bin + shift]);
  });
  const gain = fromDb(gainDb);
  addPaired(donor, host, pairing, (overFloor, isEcho) => (isEcho ? gain * (overFloor - 1) : 0));
}

function copyOf({ axes, frame }: ReadyFrame, fill: (values: Float32Array) => Float32Array): ReadyFrame {
  return {
    axes,
    frame: { ...frame, ...Object.fromEntries(arraysOf({ axes, frame }).map(([name, values]) => [name, fill(values)])) },
  };
}

export const ownCopyOf = (ready: ReadyFrame): ReadyFrame => copyOf(ready, (values) => values.slice());

/** The new noise is the frame's own from other ranges, which has the texture that its makers' windows gave it. */
export function withReadyChanges(ready: ReadyFrame, recipe: FrameRecipe, random: Random): ReadyFrame {
  const { axes } = ready;
  const floors = arraysOf(ready).map(([, values]) => noiseFloorOf(values));
  const changed = copyOf(ready, ({ length }) => new Float32Array(length));
  const sourceOf = {
    range: (rangeM: number) => rangeM,
    azimuth: (azimuthDeg: number) => (recipe.isMirrored ? -azimuthDeg : azimuthDeg),
    velocity: (mps: number) => (recipe.isReversed ? -mps : mps) - recipe.shiftMps,
  };
  // An axis with a bin at zero has one at an end with no mirror image, which then stands for itself.
  const pairsOf = (name: keyof CubeAxes, roll = 0): [number, number][] =>
    integers(axes[name].length).map((bin) => {
      const source = Math.round(binOf(axes[name], sourceOf[name](valueAt(axes[name], bin))));
      return [wrap(source + roll, axes[name].length), bin];
    });
  addPaired(ready, changed, pairingBy(axes, pairsOf), (overFloor) => overFloor, floors);
  const [roll, share] = [Math.round(axes.range.length * random.uniform(0.25, 0.75)), fromDb(recipe.noiseDb) - 1];
  const rolled = pairingBy(axes, (name) => pairsOf(name, name === 'range' ? roll : 0));
  addPaired(ready, changed, rolled, (overFloor, isEcho) => share * (isEcho ? 1 : overFloor), floors);
  return changed;
}
