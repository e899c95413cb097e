import { ticks } from 'd3-array';
import { shownAxis, type Units } from '@main/domain/units';
import { COLOUR_MAPS, type ColourMapName, type Levels } from './colour-map';
import { fromScreen, toScreen, type Geometry } from './geometry';
import type { Painter } from './painter';

const TICK_PX = 4;
const TICK_SPACING_PX = { across: 60, up: 38 };
const COLOUR_BAR = { gapPx: 8, widthPx: 8 };

/** Round values, less those that would crowd their neighbour nearer to zero, as on the squeezed ends of a sine axis. */
function spacedTicks(
  from: number,
  to: number,
  lengthPx: number,
  spacingPx: number,
  pixelOf: (value: number) => number,
): number[] {
  const kept: number[] = [];
  for (const value of ticks(from, to, Math.max(2, lengthPx / spacingPx)).sort((a, b) => Math.abs(a) - Math.abs(b))) {
    if (kept.every((other) => Math.abs(pixelOf(other) - pixelOf(value)) >= spacingPx * 0.45)) kept.push(value);
  }
  return kept;
}

export function paintAxes(painter: Painter, geometry: Geometry, units?: Units): void {
  const { area, rows, columns } = geometry;
  const [across, up] = [shownAxis(columns, units), shownAxis(rows, units)];
  const bottomPx = area.yPx + area.heightPx;
  const low = fromScreen(geometry, { xPx: area.xPx, yPx: bottomPx });
  const high = fromScreen(geometry, { xPx: area.xPx + area.widthPx, yPx: area.yPx });
  const xPxOf = (x: number): number => Math.round(toScreen(geometry, { x: x / across.scale, y: low.y }).xPx);
  const yPxOf = (y: number): number => Math.round(toScreen(geometry, { x: low.x, y: y / up.scale }).yPx);

  Object.assign(painter, { textAlign: 'center', textBaseline: 'top' });
  for (const x of spacedTicks(
    low.x * across.scale,
    high.x * across.scale,
    area.widthPx,
    TICK_SPACING_PX.across,
    xPxOf,
  )) {
    painter.fillRect(xPxOf(x), bottomPx, 1, TICK_PX);
    painter.fillText(String(x), xPxOf(x), bottomPx + TICK_PX + 2);
  }
  painter.fillText(across.title, area.xPx + area.widthPx / 2, bottomPx + 20);

  painter.save();
  painter.translate(area.xPx - 47, area.yPx + area.heightPx / 2);
  painter.rotate(-Math.PI / 2);
  painter.fillText(up.title, 0, 0);
  painter.restore();

  Object.assign(painter, { textAlign: 'right', textBaseline: 'middle' });
  for (const y of spacedTicks(low.y * up.scale, high.y * up.scale, area.heightPx, TICK_SPACING_PX.up, yPxOf)) {
    painter.fillRect(area.xPx - TICK_PX, yPxOf(y), TICK_PX, 1);
    painter.fillText(String(y), area.xPx - TICK_PX - 2, yPxOf(y));
  }
}

export function paintColourBar(
  painter: Painter,
  { area }: Geometry,
  { lowDb, highDb }: Levels,
  name: ColourMapName,
): void {
  const leftPx = area.xPx + area.widthPx + COLOUR_BAR.gapPx;
  Object.assign(painter, { textAlign: 'left', textBaseline: 'middle' });
  painter.fillText('dB', leftPx - 2, area.yPx - 9);
  for (const levelDb of ticks(lowDb, highDb, Math.max(2, area.heightPx / 50))) {
    const yPx = area.yPx + (area.heightPx * (highDb - levelDb)) / (highDb - lowDb);
    painter.fillText(String(levelDb), leftPx + COLOUR_BAR.widthPx + 4, Math.max(yPx, area.yPx + 4));
  }
  for (let line = 0; line < area.heightPx; line += 2) {
    painter.fillStyle = COLOUR_MAPS[name](1 - line / area.heightPx);
    painter.fillRect(leftPx, area.yPx + line, COLOUR_BAR.widthPx, Math.min(2, area.heightPx - line));
  }
}
