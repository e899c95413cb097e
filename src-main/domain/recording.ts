import { InputError } from './errors';
import type { Radar } from './radar';
import type { Room } from './room';

/** FMCW samples as [channel, loop, sample], or a pulsed CPI as [channel, pulse, sample]; I and Q in turn. */
export interface SampleFrame {
  kind: 'samples';
  iq: Float32Array;
  /** Set where a pulsed radar changes its interval from CPI to CPI. */
  priS?: number;
}

/** Linear power as [range, azimuth, velocity]. */
export interface CubeFrame {
  kind: 'cube';
  power: Float32Array;
}

/** Linear power as [range, velocity] and [range, azimuth], where the cube behind them was not kept. */
export interface MapsFrame {
  kind: 'maps';
  rangeDoppler: Float32Array;
  rangeAzimuth: Float32Array;
}

export type Frame = SampleFrame | CubeFrame | MapsFrame;

export interface RecordingDescription {
  radar: Radar;
  frameCount: number;
  framePeriodS?: number;
  /** Only where frames are missing: when each of the others was taken, in frame periods after the first. */
  ticks?: number[];
  /** Of a pulsed radar's antenna, CPI by CPI. The list repeats. */
  bearingsDeg?: number[];
  /** Its frames are augmented ones that RadarDesk exported. */
  isSynthetic?: boolean;
}

export function bearingOf(
  { bearingsDeg }: Pick<RecordingDescription, 'bearingsDeg'>,
  frame: number,
): number | undefined {
  return bearingsDeg?.[frame % bearingsDeg.length];
}

/** When a frame was taken, in frame periods after the first. */
export function tickOf({ ticks }: Pick<RecordingDescription, 'ticks'>, frame: number): number {
  return ticks?.[frame] ?? frame;
}

/** Seconds after the first frame, where the frame period is known. */
export function timeOf(description: Omit<RecordingDescription, 'radar'>, frame: number): number | undefined {
  const { framePeriodS } = description;
  return frame === 0 ? 0 : framePeriodS && Number((tickOf(description, frame) * framePeriodS).toPrecision(12));
}

export interface ReadOptions {
  /** For a caller whose FFTs show NaN and infinite samples for free: a reader need not look for them. */
  isUnchecked?: boolean;
  /** Where a reader may put the frame, and what it makes it from. */
  room?: Room;
}

/** The one interface that every file format stands behind. */
export interface Recording {
  readonly description: RecordingDescription;
  readFrame(index: number, options?: ReadOptions): Promise<Frame>;
  close(): void;
}

/** 'fmcw' covers ready cubes and maps too; 'crops' is a set of ready crops with no frames behind them. */
export type RecordingKind = 'fmcw' | 'pulsed' | 'crops';

/** What people call one frame of it. */
export function frameNoun(kind?: RecordingKind): string {
  return kind === 'pulsed' ? 'CPI' : 'frame';
}

export function requireFrame({ name, frameCount }: { name?: string; frameCount: number }, index: number): void {
  if (Number.isInteger(index) && index >= 0 && index < frameCount) return;
  const subject = name === undefined ? 'This recording' : `"${name}"`;
  throw new InputError(`${subject} has no frame ${index}. Its frames are 0 to ${frameCount - 1}.`);
}

/** Numbers in one frame, I and Q counted apart: 256 MiB as float32. */
export const MAX_FRAME_VALUES = 2 ** 26;
