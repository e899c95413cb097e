import { fromDb } from '../plane';
import type { Detection, Run, RunSettings } from './run';
import type { Frames, Reason, Spot, Status } from './verdict';

/** What a point rests on: a detection, evidence from under the threshold, or only the points around it. */
export const BASES = ['detected', 'faint', 'carried'] as const;
export type Basis = (typeof BASES)[number];

/** Smoothed, with range and speed unfolded. */
export interface TrackPoint extends Spot {
  basis: Basis;
}

/** One target of a run, with a point in each of its frames. */
export interface Track extends Frames {
  id: number;
  /** From 1 in each run, in the order in which they begin. */
  number: number;
  /** Counts of its points. */
  detected: number;
  faint: number;
  /** The mean over its detections. */
  snrDb: number | null;
}

/** With its middle point. */
export interface ReviewedTrack extends Track, Omit<Spot, 'frame'> {
  status: Status;
}

/** A track's way through some frames, to be drawn. */
export interface Trail {
  number: number;
  points: TrackPoint[];
}

/** The detections outside all tracks that have one likely cause. */
export interface Group {
  cause: Reason;
  count: number;
  unreviewed: number;
  /** Unreviewed while any of them is; then that of most. */
  status: Status;
  /** From 0 to 1: how well the cause explains them. */
  certainty: number;
  /** The least certain, first. */
  examples: Detection[];
}

/** In each frame. */
const FALSE_TRACK_RATE = 1e-3;

/** The search for faint targets and the tracker share a run's false tracks. */
export function rateOfEachStage({ falseTrackRate = FALSE_TRACK_RATE }: RunSettings): number {
  return falseTrackRate / 2;
}

/** A track takes so many detections. */
export const FEWEST_HITS = 3;
const UNLIKELY_NOISE = 0.01;

/** Noise would hardly give such a score anywhere in the run. */
export function isBeyondNoise({ cellsTested }: Run, { score }: Detection): boolean {
  return cellsTested * 10 ** -score < UNLIKELY_NOISE;
}

/** The usual SNR of a faint point. */
const FAINT_SNR = 2;

/** The SNR of all its points together, which is lowest for the least certain track. */
export function strengthOf({ detected, faint, snrDb }: Track): number {
  return detected * fromDb(snrDb ?? 0) + faint * FAINT_SNR;
}

/** Most of what shows it lies under the threshold. */
export function isFaint({ detected, faint }: Track): boolean {
  return faint > detected;
}
