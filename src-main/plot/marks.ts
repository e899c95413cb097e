import { least } from 'd3-array';
import { lab } from 'd3-color';
import { clamp } from '@main/domain/axis';
import { toScreen, type Geometry, type MapPoint, type ScreenPoint } from './geometry';
import { PLOT_FONT, type Painter } from './painter';

/** Something drawn over a map: a detection, an object, a label, or the cursor of another view. */
export interface Mark extends MapPoint {
  shape: 'box' | 'circle' | 'diamond' | 'cross' | 'dot' | 'crosshair' | 'line' | 'guide';
  colour: string;
  /** A box's full size, in the axes' units. A crosshair leaves out the line whose coordinate is NaN. */
  width?: number;
  height?: number;
  /** Of a line or guide, or of a turned box, whose `width` and `height` are those of the upright one around it. */
  corners?: MapPoint[];
  /** In place of the shape's usual size. */
  radiusPx?: number;
  text?: string;
  /** What marks of its kind are called in a saved figure's legend. */
  legend?: string;
  isSelected?: boolean;
  isDashed?: boolean;
  /** Clicks pass through it. */
  isDecoration?: boolean;
}

const RADIUS_PX = { box: 5, circle: 7, diamond: 6, cross: 4, dot: 1.5, crosshair: 0, line: 7, guide: 7 };
export const STROKE_PX = { line: 1.5, rim: 1.5, thinnest: 0.75, selected: 2.5 };
const TAG = { heightPx: 14, paddingPx: 4 };
const PICKING_REACH_PX = 10;
// A dark rim keeps marks readable on every colour of the map.
const RIM_COLOUR = 'rgba(0, 0, 0, 0.65)';

export interface ScreenBox {
  leftPx: number;
  topPx: number;
  rightPx: number;
  bottomPx: number;
}

const radiusOf = ({ radiusPx, shape }: Mark): number => radiusPx ?? RADIUS_PX[shape];

export function boundsOf(geometry: Geometry, mark: Mark): ScreenBox {
  const { x, y, width = 0, height = 0 } = mark;
  const centre = toScreen(geometry, { x, y });
  const low = toScreen(geometry, { x: x - width / 2, y: y - height / 2 });
  const high = toScreen(geometry, { x: x + width / 2, y: y + height / 2 });
  return {
    leftPx: Math.min(low.xPx, high.xPx, centre.xPx - radiusOf(mark)),
    rightPx: Math.max(low.xPx, high.xPx, centre.xPx + radiusOf(mark)),
    topPx: Math.min(low.yPx, high.yPx, centre.yPx - radiusOf(mark)),
    bottomPx: Math.max(low.yPx, high.yPx, centre.yPx + radiusOf(mark)),
  };
}

/** Of the marks within reach of the pointer, the one whose centre is nearest. */
export function markAt<Kind extends Mark>(
  geometry: Geometry,
  marks: Kind[],
  { xPx, yPx }: ScreenPoint,
): Kind | undefined {
  const distancePx = (mark: Kind): number => {
    const centre = toScreen(geometry, mark);
    return Math.hypot(centre.xPx - xPx, centre.yPx - yPx);
  };
  const isInReach = (mark: Kind): boolean => {
    const box = boundsOf(geometry, mark);
    const isWithin = xPx >= box.leftPx && xPx <= box.rightPx && yPx >= box.topPx && yPx <= box.bottomPx;
    return mark.shape !== 'crosshair' && !mark.isDecoration && (isWithin || distancePx(mark) <= PICKING_REACH_PX);
  };
  return marks.filter(isInReach).sort((a, b) => distancePx(a) - distancePx(b))[0];
}

function outline(painter: Painter, geometry: Geometry, mark: Mark): void {
  const { xPx, yPx } = toScreen(geometry, mark);
  const { leftPx, topPx, rightPx, bottomPx } = boundsOf(geometry, mark);
  const { area } = geometry;
  const line = (...points: [number, number][]): void =>
    points.forEach((point, index) => (index === 0 ? painter.moveTo(...point) : painter.lineTo(...point)));
  const corners = mark.corners
    ?.map((corner) => toScreen(geometry, corner))
    .map((at): [number, number] => [at.xPx, at.yPx]);
  painter.beginPath();
  switch (mark.shape) {
    case 'box':
      if (!corners || Math.max(rightPx - leftPx, bottomPx - topPx) <= 2 * radiusOf(mark) + 1)
        return painter.rect(leftPx, topPx, rightPx - leftPx, bottomPx - topPx);
      line(...corners);
      return painter.closePath();
    case 'line':
    case 'guide':
      return corners ? line(...corners) : line([leftPx, yPx], [rightPx, yPx]);
    case 'circle':
    case 'dot':
      return painter.arc(xPx, yPx, radiusOf(mark), 0, 2 * Math.PI);
    case 'diamond':
      line([leftPx, yPx], [xPx, topPx], [rightPx, yPx], [xPx, bottomPx]);
      return painter.closePath();
    case 'cross':
      line([leftPx, topPx], [rightPx, bottomPx]);
      return line([leftPx, bottomPx], [rightPx, topPx]);
    case 'crosshair':
      // A canvas skips points that are NaN.
      line([xPx, area.yPx], [xPx, area.yPx + area.heightPx]);
      return line([area.xPx, yPx], [area.xPx + area.widthPx, yPx]);
  }
}

export function paintMark(painter: Painter, geometry: Geometry, mark: Mark, fineness = 1): void {
  const { line, rim, thinnest, selected } = STROKE_PX;
  const usualPx = mark.isSelected ? selected : mark.shape === 'crosshair' || mark.shape === 'guide' ? thinnest : line;
  const widthPx = Math.max(thinnest, fineness * usualPx);
  const hasHalo = mark.isSelected && mark.shape !== 'box';
  outline(painter, geometry, { ...mark, radiusPx: fineness * radiusOf(mark) });
  painter.setLineDash(mark.isDashed && !hasHalo ? [4, 3] : []);
  painter.strokeStyle = hasHalo ? '#fff' : RIM_COLOUR;
  painter.lineWidth = widthPx + fineness * (hasHalo ? selected : rim);
  painter.stroke();
  painter.strokeStyle = mark.colour;
  painter.lineWidth = widthPx;
  painter.stroke();
}

/**
 * Each mark's text on a tab of its colour, kept on the map, on the side where it hides the fewest small marks. A tab
 * that would cover an earlier one on every side is left out.
 */
export function paintTags(painter: Painter, geometry: Geometry, marks: Mark[]): void {
  const map = mapBox(geometry);
  const painted: ScreenBox[] = [];
  const small = marks
    .filter(({ shape }) => shape !== 'crosshair')
    .map((mark) => boundsOf(geometry, mark))
    .filter(({ topPx, bottomPx }) => bottomPx - topPx < 3 * TAG.heightPx);
  const hidden = (tab: ScreenBox): number => small.filter((bounds) => overlap(tab, bounds)).length;
  Object.assign(painter, { font: PLOT_FONT, textAlign: 'left', textBaseline: 'middle' });
  for (const mark of marks) {
    if (!mark.text) continue;
    const bounds = boundsOf(geometry, mark);
    const lengthPx = painter.measureText(mark.text).width + 2 * TAG.paddingPx;
    const tabs = [
      [bounds.leftPx - 1, bounds.topPx - TAG.heightPx - 1],
      [bounds.leftPx - 1, bounds.bottomPx + 1],
      [bounds.rightPx + 1, bounds.topPx - 1],
      [bounds.leftPx - lengthPx - 1, bounds.topPx - 1],
    ].map(([wantedLeftPx, wantedTopPx]) => {
      const leftPx = clamp(wantedLeftPx, map.leftPx, map.rightPx - lengthPx);
      const topPx = clamp(wantedTopPx, map.topPx, map.bottomPx - TAG.heightPx);
      return { leftPx, topPx, rightPx: leftPx + lengthPx, bottomPx: topPx + TAG.heightPx };
    });
    const tab = least(
      tabs.filter((one) => !painted.some((other) => overlap(one, other))),
      hidden,
    );
    if (!tab || !overlap(bounds, map)) continue;
    const { leftPx, topPx } = tab;
    painted.push(tab);
    painter.fillStyle = mark.colour;
    painter.fillRect(leftPx, topPx, lengthPx, TAG.heightPx);
    painter.fillStyle = lab(mark.colour).l > 50 ? '#10141a' : '#fff';
    painter.fillText(mark.text, leftPx + TAG.paddingPx, topPx + TAG.heightPx / 2 + 0.5);
  }
}

function mapBox({ area: { xPx, yPx, widthPx, heightPx } }: Geometry): ScreenBox {
  return { leftPx: xPx, topPx: yPx, rightPx: xPx + widthPx, bottomPx: yPx + heightPx };
}

export function isInView(geometry: Geometry, bounds: ScreenBox): boolean {
  return overlap(bounds, mapBox(geometry));
}

function overlap(a: ScreenBox, b: ScreenBox): boolean {
  return a.leftPx < b.rightPx && b.leftPx < a.rightPx && a.topPx < b.bottomPx && b.topPx < a.bottomPx;
}
