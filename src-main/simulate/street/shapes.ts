import { mean } from 'd3-array';
import type { Vector } from './actor';

/** A flat polygon or, given a radius, a round-ended rod through its points. */
export interface Shape {
  points: Vector[];
  /** As #rrggbb or #rrggbbaa. */
  colour: string;
  radiusM?: number;
  /** A polygon with a normal is lit by the sun, and seen only from that side. */
  normal?: Vector;
}

export function pick<Item>(items: Item[], style: number): Item {
  return items[Math.floor(style * 997) % items.length];
}

export function rod(colour: string, radiusM: number, ...points: Vector[]): Shape {
  return { points: points.length > 1 ? points : [points[0], points[0]], colour, radiusM };
}

/** From and to. */
type Stretch = [number, number];

/** A rectangle on the ground. */
export function patch(colour: string, [left, right]: Stretch, [back, front]: Stretch, up = 0): Shape {
  return {
    colour,
    points: [
      [left, back, up],
      [right, back, up],
      [right, front, up],
      [left, front, up],
    ],
  };
}

/** An upright rectangle that faces ahead (1) or back (-1). */
export function endPanel(
  colour: string,
  facing: number,
  ahead: number,
  [left, right]: Stretch,
  [low, high]: Stretch,
): Shape {
  return {
    colour,
    normal: [0, facing, 0],
    points: [
      [left, ahead, low],
      [right, ahead, low],
      [right, ahead, high],
      [left, ahead, high],
    ],
  };
}

/** An upright rectangle that faces right (1) or left (-1). */
export function sidePanel(
  colour: string,
  facing: number,
  side: number,
  [back, front]: Stretch,
  [low, high]: Stretch,
): Shape {
  return {
    colour,
    normal: [facing, 0, 0],
    points: [
      [side, back, low],
      [side, front, low],
      [side, front, high],
      [side, back, high],
    ],
  };
}

/** An upright circle that runs along the body. */
export function circle([side, ahead, up]: Vector, radiusM: number): Vector[] {
  return Array.from({ length: 16 }, (_, step) => [
    side,
    ahead + radiusM * Math.cos((step * Math.PI) / 8),
    up + radiusM * Math.sin((step * Math.PI) / 8),
  ]);
}

/** A convex solid from its right-hand outline, mirrored about `middle`: the two flanks, then a face for each edge. */
export function solid(colour: string, outline: Vector[], middle = 0): Shape[] {
  const mirrored = outline.map(([side, ahead, up]): Vector => [2 * middle - side, ahead, up]);
  const centre = centreOfPoints(outline);
  const edges = outline.map((point, index): Shape => {
    const next = (index + 1) % outline.length;
    const [ahead, up] = [outline[next][2] - point[2], point[1] - outline[next][1]];
    const outward = Math.sign(ahead * (point[1] - centre[1]) + up * (point[2] - centre[2])) / Math.hypot(ahead, up);
    return {
      colour,
      normal: [0, ahead * outward, up * outward],
      points: [point, outline[next], mirrored[next], mirrored[index]],
    };
  });
  return [{ colour, normal: [1, 0, 0], points: outline }, { colour, normal: [-1, 0, 0], points: mirrored }, ...edges];
}

export function box(colour: string, halfWidth: number, [back, front]: Stretch, heights: Stretch): Shape[] {
  return solid(colour, sidePanel(colour, 1, halfWidth, [back, front], heights).points);
}

/** A smaller copy of a face, such as its window. */
export function inset(face: Shape, colour: string, scale: number): Shape {
  const centre = centreOfPoints(face.points);
  const shrink = (point: Vector, axis: number): number => centre[axis] + scale * (point[axis] - centre[axis]);
  return {
    ...face,
    colour,
    points: face.points.map((point) => [shrink(point, 0), shrink(point, 1), shrink(point, 2)]),
  };
}

export function centreOfPoints(points: Vector[]): Vector {
  const along = (axis: number): number => mean(points, (point) => point[axis]) ?? 0;
  return [along(0), along(1), along(2)];
}
