import { range } from 'd3-array';
import type { CaptureLayout } from '@main/domain/radar-file';

export interface Profile {
  id: number;
  startHz: number;
  slopeHzPerS: number;
  idleS: number;
  /** From the start of the ramp to the first sample. */
  adcStartS: number;
  rampS: number;
  samples: number;
  sampleRateHz: number;
  /** What each transmitter's phase shifter is set to, in the file's own unit. */
  phases?: number[];
}

/** Chirps are numbered from 0, and both ends count. */
export interface ChirpSpan {
  first: number;
  last: number;
}

export interface ChirpRun extends ChirpSpan {
  profile: number;
  txMask: number;
  /** It departs from its profile's frequency, slope or timing. */
  isVaried: boolean;
}

/** Its chirps, `loops` times over, are one burst. An ordinary frame is one subframe of one burst. */
export interface Subframe extends ChirpSpan {
  loops: number;
  periodS: number;
  /** Where it has several. Each may begin `chirpOffset` chirps further on than the last. */
  bursts?: { count: number; periodS: number; chirpOffset: number };
  /** In place of the chirps' own. */
  profile?: number;
}

/** What a configuration says of the board. Lists run over its receivers, transmitter after transmitter. */
export interface StatedAntennas {
  rxPerTx: number;
  /** In half wavelengths, or where `isMetric` in metres. */
  places?: { across: number; up: number }[];
  isMetric?: boolean;
  /** I and Q. */
  gains?: [number, number][];
  rangeBiasM?: number;
}

/** What the chip was told, whichever file recorded it. Of two profiles or chirps with one number, the later counts. */
export interface Setup {
  device?: string;
  rxMask: number;
  /** 0, 1 and 2 for 12, 14 and 16 bits. */
  bitsCode: number;
  /** 0 real, 1 complex 1x, 2 complex 2x. */
  formatCode: number;
  isQFirst: boolean;
  layout?: CaptureLayout;
  profiles: Profile[];
  chirps: ChirpRun[];
  /** The transmitters that send with their sign flipped (BPM). */
  flips?: (ChirpSpan & { txMask: number })[];
  /** In addition to the profile's `phases`. */
  shifts?: (ChirpSpan & { phases: number[] })[];
  subframes: Subframe[];
  /** 0 for no end. */
  frames: number;
  antennas?: StatedAntennas;
  /** Why its capture cannot be read. An array that someone made of it can. */
  streamFault?: string;
  warnings?: string[];
}

export const BY_RADAR_FILE = 'Describe one block of equal chirps in a radar file, with "headerBytes" and "frameBytes".';
const MOST_ANTENNAS = 16;

/** The antennas that a mask enables, from 0. */
export function bitsOf(mask: number): number[] {
  return range(MOST_ANTENNAS).filter((bit) => (mask >> bit) & 1);
}

export function maskOf(flags: number[]): number {
  return flags.reduce((mask, flag, bit) => (flag ? mask | (1 << bit) : mask), 0);
}

/** The chip takes a byte for each transmitter. */
export function phasesIn(packed: number): number[] {
  return range(4).map((place) => (packed >>> (8 * place)) & 0xff);
}

/** Interleaved receivers go sample by sample, which takes four lanes. */
export function layoutByInterleaving(isPlanar: number | undefined): CaptureLayout | undefined {
  return isPlanar === undefined ? undefined : isPlanar === 0 ? 'four-lane' : 'two-lane';
}

/** Every kind of file gives a subframe's numbers in this order, with its periods in `unitS`. */
export function subframeOf(numbers: number[], isProfileForced: boolean, unitS: number): Subframe {
  const [profile, first, chirpCount, loops, burstPeriod, chirpOffset, burstCount, burstLoops, period] = numbers;
  const count = burstCount * burstLoops;
  return {
    first,
    last: first + chirpCount - 1,
    loops,
    periodS: period * unitS,
    ...(count !== 1 && {
      bursts: { count, periodS: burstPeriod * unitS, chirpOffset: burstCount > 1 ? chirpOffset : 0 },
    }),
    ...(isProfileForced && { profile }),
  };
}
