import type { AxisName, RadarFile } from '@main/domain/radar-file';
import { counted } from '@main/domain/wording';
import { type Block, describeArray, type NdArray, product, stridesOf, type Walk } from '../containers/nd-array';
import { MAX_FRAMES } from '../limits';
import { type Naming, namingDoubts, type NamingRules, namingsOf } from './axes';

/** How the frames lie in an array. */
export interface Layout {
  frameCount: number;
  /** The axes of one frame. One that is absent has length 1. */
  lengths: Partial<Record<AxisName, number>>;
  isComplex: boolean;
  warnings: string[];
  readFrame(index: number): FrameBlock;
}

export interface FrameBlock extends Omit<Block, 'strides'> {
  walk(axis: AxisName): Walk;
}

/** The radar file and the array disagree. Whoever knows the file's name turns this into a question for the user. */
export class Misfit extends Error {}

const FARTHEST_HINT = 4096;

const COUNT_FIELDS = {
  sample: 'samples',
  loop: 'loops',
  pulse: 'pulses',
  tx: 'txCount',
  rx: 'rxCount',
  channel: 'channels',
} as const;

type Counts = Partial<Record<(typeof COUNT_FIELDS)[keyof typeof COUNT_FIELDS], number>>;

export function layoutOf(array: NdArray, file: RadarFile, rules: NamingRules): Layout {
  const isVector = array.shape.filter((length) => length > 1).length === 1;
  const isFolded = file.kind !== 'processed' && isVector && (file.samples !== undefined || array.shape.length === 1);
  const layout =
    isFolded && (file.axes.length > 1 || file.samples) ? foldedLayout(array, file) : shapedLayout(array, file, rules);
  if (layout.frameCount > MAX_FRAMES) {
    throw new Misfit(`read this way it has ${layout.frameCount} frames, past the limit of ${MAX_FRAMES}.`);
  }
  return layout;
}

function statedCount(file: RadarFile, axis: AxisName): number | undefined {
  const counts: Counts = file.kind === 'processed' ? {} : file;
  if (axis === 'channel' && counts.txCount && counts.rxCount) return counts.txCount * counts.rxCount;
  return axis === 'iq' ? 2 : counts[COUNT_FIELDS[axis as keyof typeof COUNT_FIELDS]];
}

function shapedLayout(array: NdArray, file: RadarFile, rules: NamingRules): Layout {
  const { shape, cutShort } = array;
  const promised = { ...array, shape: cutShort ? shape.with(cutShort.axis, cutShort.promised) : shape };
  const namings = namingsOf(promised, file.axes, rules);
  if (namings.length !== 1) {
    const relation = namings.length === 0 ? 'do not fit' : 'can be laid in several ways over';
    const remedy = 'Name one axis for each length, in the order shown.';
    throw new Misfit(`the axes ${file.axes.join(', ')} ${relation} ${describeArray(promised)}. ${remedy}`);
  }
  const [naming] = namings;
  const lengths = lengthsOf(naming, promised.shape);
  for (const axis of file.axes) {
    const [stated, found] = [statedCount(file, axis), lengths[axis] ?? 1];
    if (stated && stated !== found)
      throw new Misfit(`its ${axis} axis is ${found} long, but the radar file says ${stated}.`);
  }
  const frameAxis = naming.indexOf('frame');
  const frameCount = shape[frameAxis] ?? 1;
  if (cutShort && cutShort.axis !== frameAxis) {
    throw new Misfit('the file is truncated, and no frame in it is whole. Copy or save it again.');
  }
  const warnings = namingDoubts(naming, shape, file.axes, rules);
  if (cutShort)
    warnings.push(
      `The file is truncated: ${frameCount} of its ${cutShort.promised} frames are whole, and the rest are dropped.`,
    );
  return {
    frameCount,
    lengths,
    isComplex: array.isComplex || naming.includes('iq'),
    warnings,
    readFrame: (index) =>
      frameBlock(array.read(frameAxis < 0 ? undefined : { axis: frameAxis, start: index, count: 1 }), naming, lengths),
  };
}

/** A long vector, folded by the counts in the radar file. Its first axis varies slowest. */
function foldedLayout(array: NdArray, file: RadarFile): Layout {
  if (file.axes.indexOf('frame') > 0) throw new Misfit('in a stream of samples, "frame" must be the first axis.');
  if (array.isComplex && file.axes.includes('iq')) throw new Misfit('its samples are complex, so it has no iq axis.');
  const naming = streamNaming(file.axes, array.parameters?.channels);
  const counts = naming.map(
    (axis) => statedCount(file, axis) ?? (axis === 'rx' ? array.parameters?.channels : undefined),
  );
  const missing = naming
    .filter((_, axis) => !counts[axis])
    .map((axis) => COUNT_FIELDS[axis as keyof typeof COUNT_FIELDS]);
  if (missing.length > 0) {
    throw new Misfit(`a stream of samples has no shape of its own. Give ${missing.join(' and ')} in the radar file.`);
  }
  const shape = counts as number[];
  const [total, frameSize] = [product(array.shape), product(shape)];
  const frameCount = Math.floor(total / frameSize);
  const size = `${shape.join(' × ')} = ${frameSize} samples`;
  if (frameCount === 0) throw new Misfit(`it holds ${counted(total, 'sample')}, less than one frame of ${size}.`);

  const lengths = lengthsOf(naming, shape);
  const longAxis = array.shape.indexOf(total);
  const rest = total % frameSize;
  const hints = rest > 0 ? fittingCounts(total, lengths).map((hint) => ` It would fit exactly with ${hint}.`) : [];
  return {
    frameCount,
    lengths,
    isComplex: array.isComplex || naming.includes('iq'),
    warnings: rest > 0 ? [`The last frame is partial (${rest} of ${size}) and is dropped.${hints.join('')}`] : [],
    readFrame(index) {
      const block = array.read({ axis: longAxis, start: index * frameSize, count: frameSize });
      return frameBlock({ ...block, strides: stridesOf(shape, false, block.strides[longAxis]) }, naming, lengths);
    },
  };
}

/** A container that interleaves its channels has them fastest, wherever the radar file names them. */
function streamNaming(axes: AxisName[], interleavedChannels = 1): AxisName[] {
  const naming = axes.filter((axis) => axis !== 'frame');
  if (interleavedChannels === 1 || naming.includes('iq')) return naming;
  const fastest = naming.includes('rx') ? 'rx' : 'channel';
  return [...naming.filter((axis) => axis !== fastest), fastest];
}

/** For each axis, the nearest other count that leaves nothing over, if one lies within a factor of two. */
export function fittingCounts(total: number, lengths: Layout['lengths']): string[] {
  const frameSize = product(Object.values(lengths));
  return Object.entries(COUNT_FIELDS).flatMap(([axis, field]) => {
    const length = lengths[axis as AxisName];
    for (let change = 1; length && change <= Math.min(length, FARTHEST_HINT); change++) {
      const fitting = [length - change, length + change].find(
        (count) => 2 * count >= length && total % ((frameSize / length) * count) === 0,
      );
      if (fitting) return [`${field} = ${fitting}`];
    }
    return [];
  });
}

function lengthsOf(naming: Naming, shape: number[]): Layout['lengths'] {
  return Object.fromEntries(naming.flatMap((name, axis) => (name && name !== 'frame' ? [[name, shape[axis]]] : [])));
}

function frameBlock(
  { values, strides, imaginaryStride }: Block,
  naming: Naming,
  lengths: Layout['lengths'],
): FrameBlock {
  return {
    values,
    imaginaryStride: imaginaryStride ?? strides[naming.indexOf('iq')],
    walk: (axis) => ({ length: lengths[axis] ?? 1, stride: strides[naming.indexOf(axis)] ?? 0 }),
  };
}
