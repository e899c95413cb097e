import type { Axis } from './axis';
import type { Reason, Spot } from './verdict';

/** False cells over empty cells, before neighbours are merged. */
export interface MeasuredPfa {
  /** Of the cells judged false. While some are undecided, the true figure can only be higher. */
  value: number;
  /** The 95 % interval. Its upper end allows for every undecided cell being false. */
  low: number;
  high: number;
}

/** A run at one threshold. Unreviewed and unsure detections are undecided: they count as neither kind. */
export interface OperatingPoint {
  pfa: number;
  targets: number;
  falseAlarms: number;
  undecided: number;
  falseAlarmsPerFrame: number;
  measuredPfa: MeasuredPfa;
  /** The share of the known targets that was found. */
  pd?: number;
  precision?: number;
}

export interface Histogram {
  axis: Axis;
  counts: number[];
}

export interface Miss extends Spot {
  source: 'truth' | 'label' | 'verdict';
  verdictId?: number;
}

export interface RunStatistics extends OperatingPoint {
  run: number;
  name: string;
  frames: number;
  hasTruth: boolean;
  knownTargets: number;
  missCount: number;
  /** The earliest of them. */
  misses: Miss[];
  reasons: Partial<Record<Reason, number>>;
  /** Where the false alarms gather. */
  gathering: Record<'range' | 'velocity' | 'time', Histogram>;
  /** From the loosest Pfa that the run kept to far stricter ones. */
  curve: OperatingPoint[];
}
