import { foldOnto, valueAt, wholeSpan, type Axis, type Span } from '@main/domain/axis';
import type { ObjectClass } from '@main/domain/labels/classes';
import type { TruthObject } from '@main/domain/labels/truth';
import type { Plane } from '@main/domain/plane';
import { runTitle, type Detection, type MovingObject, type Run } from '@main/domain/detection/run';
import type { Spot, Status, Zone } from '@main/domain/detection/verdict';
import { percent } from '@main/domain/wording';
import type { Mark } from './marks';

export type RunStyle = Pick<Mark, 'shape' | 'colour' | 'legend'>;
export type DetectionMark = Mark & { detection?: Detection };
type Axes = Pick<Plane, 'rows' | 'columns'>;

// Shapes differ as well as colours, and no colour is one of the map's.
const RUN_STYLES: RunStyle[] = [
  { shape: 'circle', colour: '#ff9d3c' },
  { shape: 'diamond', colour: '#ff7ad9' },
  { shape: 'box', colour: '#6cc4ff' },
  { shape: 'cross', colour: '#ff6157' },
  { shape: 'circle', colour: '#b79bff' },
  { shape: 'diamond', colour: '#d9a679' },
  { shape: 'box', colour: '#ff7ad9' },
  { shape: 'cross', colour: '#6cc4ff' },
  { shape: 'diamond', colour: '#ff9d3c' },
  { shape: 'box', colour: '#b79bff' },
];
/** The detectors that have a style of their own, in the order of the styles. */
const STYLED_DETECTORS = ['rd-transformer', 'ca-cfar', 'os-cfar', 'mti', 'amf', 'anmf'];
const STATUS_SIGNS: Partial<Record<Status, string>> = { target: '✓', 'false-alarm': '✕', unsure: '?' };
const MOST_FULL_MARKS = 50;
const FEW_CPIS = 16;
const UNDERLYING_DOT_PX = 3;
export const NEUTRAL_COLOUR = '#f2f2f2';

/** A detector's first run has that detector's style on every recording. Its later ones take the spare styles. */
export function runStyles(runs: Run[], legendOf = (run: Run) => runTitle(run, runs)): (runId: number) => RunStyle {
  const styles = new Map<number, RunStyle>();
  const seen = new Set<string>();
  let spares = 0;
  for (const run of runs.toSorted((a, b) => a.id - b.id)) {
    const own = seen.has(run.detector) ? -1 : STYLED_DETECTORS.indexOf(run.detector);
    const position = own >= 0 ? own : (STYLED_DETECTORS.length + spares++) % RUN_STYLES.length;
    seen.add(run.detector);
    styles.set(run.id, { ...RUN_STYLES[position], legend: legendOf(run) });
  }
  return (runId) => styles.get(runId) ?? RUN_STYLES[0];
}

/** Where a spot lies across a map whose rows are range. An echo spans all of a CPI's pulses, so there it is the middle. */
function acrossOf(columns: Axis, { frame, velocityMps, azimuthDeg }: Spot): number {
  const known: Record<string, number | null> = {
    Velocity: foldOnto(columns, velocityMps),
    Azimuth: azimuthDeg,
    CPI: frame,
  };
  return known[columns.name] ?? valueAt(columns, (columns.length - 1) / 2);
}

export function spotMark({ columns }: Axes, spot: Spot, look: Omit<Mark, 'x' | 'y'>): Mark {
  return { ...look, x: acrossOf(columns, spot), y: spot.rangeM };
}

/** Dashed rings, wide enough to go round a detection. Against time, each target is a line of dots that is named once. */
export function truthMarks(axes: Axes, targets: (Spot & { truth?: TruthObject })[]): Mark[] {
  const named = new Set<number>();
  return targets.flatMap(({ truth, ...spot }) => {
    if (!truth) return [];
    const text = named.has(truth.track) || truth.class ? undefined : (truth.name ?? `Truth ${truth.track}`);
    named.add(truth.track);
    const shape =
      axes.columns.name === 'CPI' && axes.columns.length > FEW_CPIS
        ? ({ shape: 'dot', radiusPx: 3.5 } as const)
        : ({ shape: 'circle', radiusPx: 12, isDashed: true } as const);
    return spotMark(axes, spot, { ...shape, colour: NEUTRAL_COLOUR, text, legend: 'Truth', isDecoration: true });
  });
}

function peakMark(axes: Axes, detection: Detection, style: RunStyle, isSelected = false): DetectionMark {
  const { status } = detection;
  const colour = status === 'excluded' ? '#8b93a1' : style.colour;
  const text = style.shape === 'dot' || detection.verdictId === null ? undefined : STATUS_SIGNS[status];
  return {
    ...spotMark(axes, detection, { shape: style.shape, colour, legend: style.legend, text, isSelected }),
    detection,
  };
}

function objectMark({ columns }: Axes, object: MovingObject, look: Pick<Mark, 'colour' | 'text'>): Mark {
  const [x, width] =
    columns.name === 'Azimuth'
      ? [object.azimuthDeg, object.azimuthExtentDeg]
      : [foldOnto(columns, object.velocityMps), object.velocityExtentMps];
  return { ...look, shape: 'box', x, width, y: object.rangeM, height: object.rangeExtentM };
}

/** An object takes its class's colour and name, once it has been classified. */
export function objectLook(
  { classId, confidence = 1 }: MovingObject,
  classes: ObjectClass[],
): Pick<Mark, 'colour' | 'text'> {
  const known = classes.find(({ id }) => id === classId);
  return { colour: known?.colour ?? NEUTRAL_COLOUR, text: known && `${known.name} ${percent(confidence)}` };
}

export interface Overlaid {
  styleOf(runId: number): RunStyle;
  classes: ObjectClass[];
  selectedId?: number;
}

/** Peaks, and their objects' boxes. Where there are too many to leave the map visible, all but the selected are dots. */
export function detectionMarks(
  axes: Axes,
  detections: Detection[],
  { styleOf, classes, selectedId }: Overlaid,
): DetectionMark[] {
  const objectCount = detections.filter(({ object }) => object).length;
  // Where runs agree, the dots of the one drawn first would vanish under the others'.
  const underneath = detections.some(({ runId }) => runId !== detections[0].runId) ? detections[0].runId : undefined;
  return detections.flatMap((detection) => {
    const { id, runId, object } = detection;
    const isSelected = id === selectedId;
    if (!isSelected && (object ? objectCount : detections.length) > MOST_FULL_MARKS) {
      const radiusPx = runId === underneath ? UNDERLYING_DOT_PX : undefined;
      return [{ ...peakMark(axes, detection, { ...styleOf(runId), shape: 'dot' }), radiusPx }];
    }
    const peak = peakMark(axes, detection, styleOf(runId), isSelected);
    return object ? [{ ...objectMark(axes, object, objectLook(object, classes)), detection }, peak] : [peak];
  });
}

/** Left off a map that has none of the axes that bound it. */
export function zoneMarks({ rows, columns }: Axes, { name, bounds }: Zone): Mark[] {
  const spans: Record<string, Span | undefined> = { Velocity: bounds.velocityMps, Azimuth: bounds.azimuthDeg };
  if (!spans[columns.name] && !bounds.rangeM) return [];
  const [across, up] = [spans[columns.name] ?? wholeSpan(columns), bounds.rangeM ?? wholeSpan(rows)];
  const [x, y] = [across, up].map(({ low, high }) => (low + high) / 2);
  const [width, height] = [across, up].map(({ low, high }) => high - low);
  return [
    { shape: 'box', colour: NEUTRAL_COLOUR, isDashed: true, legend: 'Exclusion zone', text: name, x, y, width, height },
  ];
}
