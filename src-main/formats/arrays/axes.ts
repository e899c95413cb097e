import type { AxisName } from '@main/domain/radar-file';
import type { ArraySummary } from '../format';

/** For each axis of the array, its name; null for one of length 1 that the radar file leaves out. */
export type Naming = (AxisName | null)[];

const MIN_SAMPLES = 4;
const MAX_RANK = 10;
const CAN_BE_SINGLE: AxisName[] = ['frame', 'tx', 'rx', 'channel', 'azimuth', 'velocity'];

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
  const withoutFrame = withIq(axes.filter((name) => name !== 'frame'));
  const lacking = axes.slice(shape.length);
  const mayBeTrimmed = rules.dropsTrailingAxes && lacking.every((name) => CAN_BE_SINGLE.includes(name));
  const trimmed = mayBeTrimmed ? [axes.slice(0, shape.length)] : [];
  const preferences = [
    ...withIq(axes).map((names) => [names]),
    ...(rules.isOneOfSeries ? [withoutFrame, trimmed] : [[...withoutFrame, ...trimmed]]),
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
