import { valueAt, type Axis, type Span } from '../axis';
import type { Plane } from '../plane';
import type { Detection, MovingObject } from '../run';
import type { Spot, Status, Zone } from '../verdict';
import type { Mark } from './marks';

export type RunStyle = Pick<Mark, 'shape' | 'colour'>;
export type DetectionMark = Mark & { detection?: Detection };
type Axes = Pick<Plane, 'rows' | 'columns'>;

// Shapes differ as well as colours, and no colour is one of the map's.
const RUN_STYLES: RunStyle[] = [
  { shape: 'circle', colour: '#ff9d3c' },
  { shape: 'diamond', colour: '#ff7ad9' },
  { shape: 'box', colour: '#6cc4ff' },
  { shape: 'cross', colour: '#ff6157' },
  { shape: 'circle', colour: '#b79bff' },
];
const STATUS_SIGNS: Partial<Record<Status, string>> = { target: '✓', 'false-alarm': '✕', unsure: '?' };
export const NEUTRAL_COLOUR = '#f2f2f2';

export function runStyle(position: number): RunStyle {
  return RUN_STYLES[position % RUN_STYLES.length];
}

/** Where a spot lies across a map whose rows are range. An echo spans all of a CPI's pulses, so there it is the middle. */
function acrossOf(columns: Axis, { frame, velocityMps, azimuthDeg }: Spot): number {
  const known: Record<string, number | null> = { Velocity: velocityMps, Azimuth: azimuthDeg, CPI: frame };
  return known[columns.name] ?? valueAt(columns, (columns.length - 1) / 2);
}

export function spotMark({ columns }: Axes, spot: Spot, look: Omit<Mark, 'x' | 'y'>): Mark {
  return { ...look, x: acrossOf(columns, spot), y: spot.rangeM };
}

export function detectionMark(axes: Axes, detection: Detection, style: RunStyle, isSelected = false): DetectionMark {
  const { status } = detection;
  const isDashed = status === 'false-alarm' || status === 'excluded';
  const colour = status === 'excluded' ? '#8b93a1' : style.colour;
  const text = style.shape === 'dot' ? undefined : STATUS_SIGNS[status];
  return { ...spotMark(axes, detection, { shape: style.shape, colour, text, isDashed, isSelected }), detection };
}

export function objectMark({ columns }: Axes, object: MovingObject, look: Pick<Mark, 'colour' | 'text'>): Mark {
  const [x, width] =
    columns.name === 'Azimuth'
      ? [object.azimuthDeg, object.azimuthExtentDeg]
      : [object.velocityMps, object.velocityExtentMps];
  return { ...look, shape: 'box', x, width, y: object.rangeM, height: object.rangeExtentM };
}

export function zoneMark({ rows, columns }: Axes, { name, bounds }: Zone): Mark {
  const whole = (axis: Axis): Span => ({ low: valueAt(axis, -0.5), high: valueAt(axis, axis.length - 0.5) });
  const spans: Record<string, Span | undefined> = { Velocity: bounds.velocityMps, Azimuth: bounds.azimuthDeg };
  const [across, up] = [spans[columns.name] ?? whole(columns), bounds.rangeM ?? whole(rows)];
  const [x, y] = [across, up].map(({ low, high }) => (low + high) / 2);
  const [width, height] = [across, up].map(({ low, high }) => high - low);
  return { shape: 'box', colour: NEUTRAL_COLOUR, isDashed: true, text: name, x, y, width, height };
}
