// Labels as the public sets keep them. Each function is the inverse of that set's reader in formats/public.
import { binOf, clamp, DEGREES_PER_RADIAN, foldOnto, wrapAroundZero, type Axis } from '@main/domain/axis';
import { cornersOf, footprintOf, type Footprint } from '@main/domain/labels/footprint';
import { toGround, type RadarBox } from '@main/domain/place';
import type { ProcessedRadar } from '@main/domain/radar';
import { numbered } from '@main/domain/wording';
import { extent, group } from 'd3-array';
import { pickled } from './pickle';

/** Its class has the set's own name. */
export interface SetLabel extends RadarBox, Partial<Footprint> {
  /** The number by which the set knows its frame. */
  frame: number;
  className: string;
  track?: number;
}

/** A box with no heading is taken to lie along its line of sight. */
function bodyOf(label: SetLabel): Footprint {
  const widthM = (label.rangeM * label.azimuthExtentDeg) / DEGREES_PER_RADIAN;
  return footprintOf(label) ?? { lengthM: label.rangeExtentM, widthM, headingDeg: label.azimuthDeg };
}

/** The size of the upright box around it in the top view. */
function uprightOf(label: SetLabel): { acrossM: number; aheadM: number } {
  const corners = cornersOf(toGround(label), bodyOf(label));
  const [acrossM, aheadM] = (['rightM', 'forwardM'] as const).map((way) => {
    const [low = 0, high = 0] = extent(corners, (corner) => corner[way]);
    return high - low;
  });
  return { acrossM, aheadM };
}

/** The fractional bins of a box's two ends. */
function endsOf(axis: Axis, centre: number, size: number): number[] {
  return [centre - size / 2, centre + size / 2].map((end) => binOf(axis, axis.isSine ? clamp(end, -90, 90) : end));
}

/** The pickle of one frame. Its loader finds a box's cell from its centre, which must therefore lie in the cube. */
export function raddetTruth(labels: SetLabel[], { range, azimuth, velocity }: ProcessedRadar): Buffer {
  const within = (axis: Axis, value: number): number => clamp(binOf(axis, value), 0, axis.length - 1);
  const boxes = labels.map((label) => {
    const [left, right] = endsOf(azimuth, label.azimuthDeg, label.azimuthExtentDeg);
    return [
      range.length - 1 - within(range, label.rangeM),
      within(azimuth, label.azimuthDeg),
      velocity.length - 1 - within(velocity, foldOnto(velocity, label.velocityMps)),
      label.rangeExtentM / range.step,
      right - left,
      Math.min(velocity.length, label.velocityExtentMps / velocity.step),
    ];
  });
  // The top view has the cube's range bins as its cells, and the radar in the middle of its last row.
  const topViews = labels.map((label) => {
    const [{ rightM, forwardM }, { acrossM, aheadM }] = [toGround(label), uprightOf(label)];
    const [row, column] = [-forwardM, rightM].map((metres) => Math.max(0, range.length - 1 + metres / range.step));
    return [row, column, aheadM / range.step, acrossM / range.step];
  });
  return pickled({
    classes: labels.map(({ className }) => className),
    boxes: { columns: 6, rows: boxes },
    cart_boxes: { columns: 4, rows: topViews },
  });
}

export function cruwLines(labels: SetLabel[]): string {
  const line = ({ frame, rangeM, azimuthDeg, className }: SetLabel): string =>
    `${frame} ${rangeM.toFixed(4)} ${(azimuthDeg / DEGREES_PER_RADIAN).toFixed(4)} ${className}\n`;
  return labels.map(line).join('');
}

export const CARRADA_VIEWS = ['range_doppler', 'range_angle'] as const;
export type CarradaView = (typeof CARRADA_VIEWS)[number];

/** The first and the last of the whole bins that come nearest to a box. */
function binsOf(axis: Axis, centre: number, size: number): number[] {
  const [low, high] = endsOf(axis, centre, size);
  const count = Math.max(1, Math.round(high - low));
  const first = Math.round((low + high - count + 1) / 2);
  return [first, first + count - 1].map((bin) => clamp(bin, 0, axis.length - 1));
}

/** On each view: its first row and column, then its last. */
export function carradaBoxes(label: RadarBox, radar: ProcessedRadar): Record<CarradaView, number[]> {
  const { range, azimuth, velocity } = radar;
  const turned = (axis: Axis, bins: number[]): number[] => bins.map((bin) => axis.length - 1 - bin).reverse();
  const [near, far] = binsOf(range, label.rangeM, label.rangeExtentM);
  const [top, bottom] = turned(range, [near, far]);
  const [left, right] = binsOf(azimuth, label.azimuthDeg, label.azimuthExtentDeg);
  const speeds = binsOf(velocity, foldOnto(velocity, label.velocityMps), label.velocityExtentMps);
  const [first, last] = turned(velocity, speeds);
  return { range_doppler: [near, first, far, last], range_angle: [top, left, bottom, right] };
}

/** One sequence's part of the set's annotations, and its own file of boxes for each view. A class's code is its place in `classes`, from 1. */
export function carradaAnnotations(
  labels: SetLabel[],
  radar: ProcessedRadar,
  classes: string[],
): { instances: object; files: [string, string][] } {
  const coded = labels.map((label, index) => ({
    frame: numbered(label.frame),
    instance: label.track === undefined ? `untracked-${index}` : numbered(label.track),
    code: classes.indexOf(label.className) + 1,
    boxes: carradaBoxes(label, radar),
  }));
  const byFrame = (describe: (own: typeof coded) => object): object =>
    Object.fromEntries([...group(coded, ({ frame }) => frame)].map(([frame, own]) => [frame, describe(own)]));
  const viewsOf = ({ code, boxes }: (typeof coded)[number]): object =>
    Object.fromEntries(
      CARRADA_VIEWS.map((view) => [view, { label: code, box: [boxes[view].slice(0, 2), boxes[view].slice(2)] }]),
    );
  return {
    instances: byFrame((own) => Object.fromEntries(own.map((one) => [one.instance, viewsOf(one)]))),
    files: CARRADA_VIEWS.map((view) => [
      `annotations/box/${view}_light.json`,
      JSON.stringify(
        byFrame((own) => ({ boxes: own.map(({ boxes }) => boxes[view]), labels: own.map(({ code }) => code) })),
      ),
    ]),
  };
}

/** The table of one frame: track, class, place and size. Its boxes have no heading, and its classes are codes. */
export function uwLines(labels: SetLabel[]): string {
  const line = (label: SetLabel): string => {
    const [{ rightM, forwardM }, { acrossM, aheadM }] = [toGround(label), uprightOf(label)];
    const metres = [rightM, forwardM, acrossM, aheadM].map((value) => value.toFixed(4));
    return `${[label.track, label.className, ...metres].join()}\n`;
  };
  return labels.map(line).join('');
}

/** By object, with a box or an empty list for each scan from the first. Boxes are in pixels of the top view. */
export function radiateAnnotations(labels: SetLabel[], { range }: ProcessedRadar, lastScan: number): string {
  const [cellM, centre] = [range.step, range.length];
  function boxOf(label: SetLabel | undefined): object {
    if (!label) return [];
    const [{ rightM, forwardM }, { lengthM, widthM, headingDeg }] = [toGround(label), bodyOf(label)];
    const corner = [centre + (rightM - widthM / 2) / cellM, centre - (forwardM + lengthM / 2) / cellM];
    return { position: [...corner, widthM / cellM, lengthM / cellM], rotation: wrapAroundZero(-headingDeg, 360) };
  }
  return JSON.stringify(
    Array.from(
      group(labels, ({ track }) => track),
      ([id, own]) => {
        const byScan = new Map(own.map((label) => [label.frame, label]));
        const bboxes = Array.from({ length: lastScan }, (_, index) => boxOf(byScan.get(index + 1)));
        return { id, class_name: own[0].className, bboxes };
      },
    ),
  );
}
