import type { AxisName } from '@main/domain/radar-file';
import type { ArraySummary } from '../format';

/** For each axis of the array, its name; null for one of length 1 that the radar file leaves out. */
export type Naming = (AxisName | null)[];

const MIN_SAMPLES = 4;
const MAX_RANK = 10;
const CAN_BE_SINGLE: AxisName[] = ['frame', 'tx', 'rx', 'channel', 'azimuth', 'velocity'];
/** Which axes a squeezed array has lost, the likeliest first. */
const LIKELY_ABSENT: AxisName[][] = [
  ['frame', 'tx'],
  ['frame', 'tx', 'rx', 'channel'],
];

export interface NamingRules {
  dropsTrailingAxes: boolean;
  /** The array is one file of a series, so a 'frame' axis that it lacks is the series itself. */
  isOneOfSeries: boolean;
}

/** Every sensible way to lay `axes` over the array. More than one means that the user must choose. */
export function namingsOf({ shape, isComplex }: ArraySummary, axes: AxisName[], rules: NamingRules): Naming[] {
  if (shape.length > MAX_RANK) return [];
  const withIq = (names: AxisName[]): AxisName[][] =>
    isComplex || names.includes('iq') ? [names] : [names, [...names, 'iq']];
  const without = (absent: AxisName[]): AxisName[] => axes.filter((name) => !absent.includes(name));
  const withoutFrame = withIq(without(['frame']));
  const lacking = axes.slice(shape.length);
  const mayBeTrimmed = rules.dropsTrailingAxes && lacking.every((name) => CAN_BE_SINGLE.includes(name));
  const trimmed = mayBeTrimmed ? [axes.slice(0, shape.length)] : [];
  const preferences = [
    ...withIq(axes).map((names) => [names]),
    ...(rules.isOneOfSeries ? [withoutFrame, trimmed] : [[...withoutFrame, ...trimmed]]),
    ...LIKELY_ABSENT.flatMap((absent) => withIq(without(absent)).map((names) => [names])),
  ];
  for (const options of preferences) {
    const sound = options
      .flatMap((names) => layOver(shape, names))
      .filter((naming) => isSound(naming, shape, isComplex));
    const likely = sound.filter((naming) =>
      naming.every((name, axis) => !name || shape[axis] > 1 || CAN_BE_SINGLE.includes(name)),
    );
    const byMeaning = new Map(
      (likely.length > 0 ? likely : sound).map((naming) => [
        naming.filter((_, axis) => shape[axis] > 1).join(),
        naming,
      ]),
    );
    if (byMeaning.size > 0) return [...byMeaning.values()];
  }
  return [];
}

/** Where the array lacks an axis and could as well have lacked another, says how it is read. */
export function namingDoubts(naming: Naming, shape: number[], axes: AxisName[], rules: NamingRules): string[] {
  const absent = axes.filter((name) => !naming.includes(name) && !(name === 'frame' && rules.isOneOfSeries));
  const isTrimmed = rules.dropsTrailingAxes && naming.every((name, axis) => name === axes[axis]);
  const hasRival = naming.some((name, axis) => name && shape[axis] > 1 && CAN_BE_SINGLE.includes(name));
  if (absent.length === 0 || isTrimmed || !hasRival) return [];
  const reading = naming.flatMap((name, axis) => (name ? [`${name} ${shape[axis]}`] : [])).join(', ');
  return [
    `The array has fewer axes than the radar file names, and is read as ${reading}, without ${absent.join(' and ')}. If it lacks another axis instead, leave that one out of "axes".`,
  ];
}

function layOver(shape: number[], names: AxisName[]): Naming[] {
  if (shape.length <= names.length) return shape.length === names.length ? [names] : [];
  const rest = shape.slice(1);
  const named = names.length > 0 ? layOver(rest, names.slice(1)).map((naming) => [names[0], ...naming]) : [];
  const skipped = shape[0] === 1 ? layOver(rest, names).map((naming) => [null, ...naming]) : [];
  return [...named, ...skipped];
}

function isSound(naming: Naming, shape: number[], isComplex: boolean): boolean {
  return naming.every((name, axis) => {
    if (name === 'iq') return !isComplex && shape[axis] === 2;
    return name !== 'sample' || shape[axis] >= MIN_SAMPLES;
  });
}
