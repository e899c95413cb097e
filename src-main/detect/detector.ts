import type { Axis } from '@main/domain/axis';
import type { Report } from '@main/domain/progress';
import type { Radar } from '@main/domain/radar';
import type { Frame } from '@main/domain/recording';
import type { Library } from '@main/library/library';
import type { RadCube } from '@main/signal/rad-cube';
import type { TrainedTransformer } from './transformer/model';

/** One target: neighbouring cells and sidelobes are already merged into it. */
export interface Peak {
  rangeM: number;
  /** Within the Doppler limit. */
  velocityMps: number;
  /** Present where the radar has an array. */
  azimuthDeg?: number;
  /** After compression and integration, over the noise and clutter in its cell. */
  snrDb: number;
  /** -log10 of its cell's false-alarm probability: the peak passes any Pfa above 10^-score. */
  score: number;
}

export interface FrameDetections {
  /** Highest score first. */
  peaks: Peak[];
  /** Pulsed: range samples, each over all Doppler and angle. FMCW: range-Doppler cells. */
  cellsTested: number;
  /** The score of every cell over the threshold, before any are merged. */
  cellScores: Float32Array;
  /** Where those cells lie. A pulsed cell covers all speeds. */
  cellRangesM: Float32Array;
  cellVelocitiesMps?: Float32Array;
  /** An FMCW frame's cube, so that clustering and cropping need not make it again. */
  cube?: RadCube;
}

/** A detector's view along range, for an A-scope. A cell is over the threshold where its statistic is the higher. */
export interface RangeTrace {
  range: Axis;
  statisticDb: Float32Array;
  thresholdDb: Float32Array;
}

/** Made for one radar. `pfa` is per tested cell. Await one frame before giving it the next. */
export interface Detector {
  detect(frame: Frame, pfa: number): Promise<FrameDetections>;
  trace(frame: Frame, pfa: number): Promise<RangeTrace>;
  close?(): Promise<void>;
}

export interface DetectorContext {
  report: Report;
  /** Where a learned detector finds and keeps its models. */
  library?: Library;
  /** Run this model instead of the newest one for the radar. */
  modelId?: number;
  /** Run this one, which needs no library. */
  model?: TrainedTransformer;
}

export interface DetectorKind {
  /** As given to `--detector`. */
  name: string;
  title: string;
  /** When to choose it, in a sentence. */
  summary: string;
  suits(radar: Radar): boolean;
  /** May load or fit a model. */
  create(radar: Radar, context: DetectorContext): Detector | Promise<Detector>;
}
