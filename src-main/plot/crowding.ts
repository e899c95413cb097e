import { sum } from 'd3-array';
import type { Geometry } from './geometry';
import { boundsOf, isInView, type Mark } from './marks';

/** Of the map, the most that marks may cover. */
const LARGEST_INK_SHARE = 0.08;
const STROKE_WITH_RIM_PX = 3;
/** Any finer, and a mark could not be seen. */
const FINEST = 0.12;

/** The factor, at most 1, on the size of marks and their lines that leaves the map visible. Zooming in restores them. */
export function fineness(geometry: Geometry, marks: Mark[]): number {
  const inView = marks.map((mark) => boundsOf(geometry, mark)).filter((bounds) => isInView(geometry, bounds));
  const outlinesPx = sum(inView, ({ leftPx, rightPx, topPx, bottomPx }) => 2 * (rightPx - leftPx + bottomPx - topPx));
  const inkShare = (outlinesPx * STROKE_WITH_RIM_PX) / (geometry.area.widthPx * geometry.area.heightPx);
  // Both the outline and its stroke shrink, so the ink goes with the square.
  return Math.max(FINEST, Math.min(1, Math.sqrt(LARGEST_INK_SHARE / inkShare)));
}
