import { sum } from 'd3-array';
import type { Geometry } from './geometry';
import { boundsOf, isInView, STROKE_PX, type Mark } from './marks';

/** Of the map, the most that marks may cover. */
const LARGEST_INK_SHARE = 0.08;
/** Any finer, and a mark could not be seen. */
const FINEST = 0.12;

/** The factor, at most 1, on the size of marks and their lines that leaves the map visible. Zooming in restores them. */
export function fineness(geometry: Geometry, marks: Mark[]): number {
  const inView = marks.map((mark) => boundsOf(geometry, mark)).filter((bounds) => isInView(geometry, bounds));
  const outlinesPx = sum(inView, ({ leftPx, rightPx, topPx, bottomPx }) => 2 * (rightPx - leftPx + bottomPx - topPx));
  const allowedPx = (LARGEST_INK_SHARE * geometry.area.widthPx * geometry.area.heightPx) / outlinesPx;
  const { line, rim, thinnest } = STROKE_PX;
  // Both the outline and its stroke shrink, so the ink goes with the square, until the line is at its thinnest.
  const shrinking = Math.sqrt(allowedPx / (line + rim));
  const atThinnest = (Math.sqrt(thinnest ** 2 + 4 * rim * allowedPx) - thinnest) / (2 * rim);
  return Math.max(FINEST, Math.min(1, shrinking, atThinnest));
}
