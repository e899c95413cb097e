import type { Field } from '@main/protocol/field';
import { FMCW_AXES, PROCESSED_AXES, PULSED_AXES, type AxisName, type RadarFile } from '@main/domain/radar-file';
import type { Inspection } from '@main/operations/import';

export type RadarKind = RadarFile['kind'];
export type ArraySummary = NonNullable<Inspection['found'][number]['array']>;
export type RadarHints = Extract<Inspection['question'], { needs: 'radar' | 'parameters' }>['hints'];
/** A radar file while it is being edited. */
export type RadarDraft = { kind: RadarKind; axes: AxisName[] } & Record<string, unknown>;

interface KindForm {
  title: string;
  axes: readonly AxisName[];
  /** By the array's rank: the order that most people save. */
  usualAxes: AxisName[][];
  /** The rank that a stream of samples usually has. */
  streamRank: number;
  /** The fields that are not folded away. */
  main: string[];
  /** Likewise for a file of bare samples, whose counts are not stored in it. */
  counts: string[];
}

export const RADAR_KINDS: Record<RadarKind, KindForm> = {
  fmcw: {
    title: 'FMCW samples',
    axes: FMCW_AXES,
    usualAxes: [
      ['sample'],
      ['loop', 'sample'],
      ['frame', 'loop', 'sample'],
      ['frame', 'loop', 'channel', 'sample'],
      ['frame', 'loop', 'tx', 'rx', 'sample'],
    ],
    streamRank: 5,
    main: ['startHz', 'slopeHzPerS', 'sampleRateHz', 'loopPeriodS', 'framePeriodS'],
    counts: ['samples', 'loops', 'txCount', 'rxCount', 'dataType'],
  },
  pulsed: {
    title: 'Pulsed I/Q',
    axes: PULSED_AXES,
    usualAxes: [['sample'], ['pulse', 'sample'], ['frame', 'pulse', 'sample'], ['frame', 'channel', 'pulse', 'sample']],
    streamRank: 2,
    main: [
      'carrierHz',
      'sampleRateHz',
      'bandwidthHz',
      'pulseWidthS',
      'priS',
      'firstSampleDelayS',
      'waveform',
      'pulses',
      'overlapPulses',
    ],
    counts: ['dataType', 'samples'],
  },
  processed: {
    title: 'Ready cubes or maps',
    axes: PROCESSED_AXES,
    usualAxes: [
      ['range'],
      ['range', 'velocity'],
      ['range', 'azimuth', 'velocity'],
      ['frame', 'range', 'azimuth', 'velocity'],
    ],
    streamRank: 4,
    main: ['scale', 'rangeStepM', 'velocityStepMps', 'azimuthStepDeg', 'framePeriodS'],
    counts: [],
  },
};

/** A starting point with only the physical parameters that the file itself holds: they are never guessed. */
export function blankRadar(kind: RadarKind, array?: ArraySummary, hints?: RadarHints): RadarDraft {
  const { usualAxes, streamRank } = RADAR_KINDS[kind];
  const hasIq = array !== undefined && !array.isComplex && array.shape.at(-1) === 2;
  const rank = array && array.shape.length > 1 ? array.shape.length - Number(hasIq) : streamRank;
  const usual = usualAxes[Math.min(rank, usualAxes.length) - 1];
  const axes =
    hints?.isMatlab && kind !== 'processed' && array && array.shape.length > 1 ? inMatlabOrder(usual) : usual;
  const own = Object.entries(hints?.parameters ?? {}).filter(([key]) => RADAR_KINDS[kind].main.includes(key));
  return { ...Object.fromEntries(own), kind, axes: hasIq ? [...axes, 'iq'] : axes };
}

/** Samples down, chirps or pulses across, then the channels, and the frames last. */
function inMatlabOrder(axes: AxisName[]): AxisName[] {
  return (['sample', 'loop', 'pulse', 'rx', 'tx', 'channel', 'frame'] as const).filter((name) => axes.includes(name));
}

/** The sample types of raw files that recorders usually write. */
export const USUAL_DATA_TYPES = [
  'ci16_le',
  'cf32_le',
  'cf64_le',
  'ci32_le',
  'ci8',
  'cu8',
  'ci16_be',
  'cf32_be',
  'ri16_le',
  'rf32_le',
];

const MICROSECONDS = { unit: 'µs', size: 1e-6 };

/** Radar files are in SI units; people think in these. */
const USUAL_UNITS: Record<string, { unit: string; size: number } | undefined> = {
  startHz: { unit: 'GHz', size: 1e9 },
  carrierHz: { unit: 'GHz', size: 1e9 },
  slopeHzPerS: { unit: 'MHz/µs', size: 1e12 },
  sampleRateHz: { unit: 'MHz', size: 1e6 },
  bandwidthHz: { unit: 'MHz', size: 1e6 },
  framePeriodS: { unit: 'ms', size: 1e-3 },
  loopPeriodS: MICROSECONDS,
  chirpPeriodS: MICROSECONDS,
  pulseWidthS: MICROSECONDS,
  priS: MICROSECONDS,
  firstSampleDelayS: MICROSECONDS,
};

export function inUsualUnits(field: Field): Field {
  const usual = USUAL_UNITS[field.key];
  return usual ? { ...field, title: field.title.replace(/ \(.*\)$/, ''), unit: usual.unit } : field;
}

/** `power` is 1 from usual units to SI, and -1 back. The rounding undoes the binary error of the product. */
export function convert(key: string, value: unknown, power: 1 | -1): unknown {
  if (Array.isArray(value)) return value.map((item) => convert(key, item, power));
  const size = USUAL_UNITS[key]?.size;
  return size && typeof value === 'number' ? Number((value * size ** power).toPrecision(power === 1 ? 14 : 8)) : value;
}
