import type { Axis } from '@main/domain/axis';
import type { Chain, Recipe } from '@main/domain/detection/recipe';
import type { Radar } from '@main/domain/radar';
import type { Frame } from '@main/domain/recording';
import type { RadCube } from '@main/signal/rad-cube';
import type { Stretch } from './fmcw/spurs';

/** One target: neighbouring cells and sidelobes are already merged into it. */
export interface Peak {
  rangeM: number;
  /** Within the Doppler limit, unless an FMCW radar's transmitters show it to be beyond. */
  velocityMps: number;
  /** Present where the radar has an array. */
  azimuthDeg?: number;
  /** Likewise, where it has antennas at several heights. Positive is up. */
  elevationDeg?: number;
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
  /** An FMCW frame's cube, so that clustering and cropping need not make it again. It lasts until the next frame. */
  cube?: RadCube;
  /** For track-before-detect, as `pulsed/evidence-layout.ts` describes it. */
  evidence?: Uint8Array;
}

/** A detector's view along range, for an A-scope. A cell is over the threshold where its statistic is the higher. */
export interface RangeTrace {
  range: Axis;
  statisticDb: Float32Array;
  thresholdDb: Float32Array;
}

/** Made for one radar. `pfa` is per tested cell. Await one frame before giving it the next. */
export interface Detector {
  /** Only one that scans with the adaptive filter can give evidence. */
  detect(frame: Frame, pfa: number, wantsEvidence?: boolean): Promise<FrameDetections>;
  trace(frame: Frame, pfa: number): Promise<RangeTrace>;
  close?(): Promise<void>;
}

/** `Model` is what a learned kind needs beside the radar, as plain data. */
export interface DetectorKind<Model = unknown> {
  /** As given to `--detector`. */
  name: string;
  title: string;
  /** When to choose it, in a sentence. */
  summary: string;
  suits(radar: Radar): boolean;
  /** Fills in what a recipe leaves open, from a few frames spread over `stretch`. Spurs show only in five or more. */
  choose(radar: Radar, frames: Frame[], recipe: Recipe, stretch?: Stretch): Chain | Promise<Chain>;
  create(radar: Radar, chain: Chain, model: Model): Detector | Promise<Detector>;
}
