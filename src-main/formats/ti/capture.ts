import type { Bytes } from '../bytes';
import { blockBytes, type Packing } from './chirps';

/** Where the frames lie in a capture's stream, and how they are packed. */
export interface Reading extends Packing {
  headerBytes: number;
  /** From one frame to the next, where other blocks follow the one that is read. */
  frameBytes?: number;
}

export function strideOf(reading: Reading): number {
  return reading.frameBytes ?? blockBytes(reading);
}

export function frameCountOf({ size }: Bytes, reading: Reading): number {
  return Math.max(0, Math.floor((size - reading.headerBytes - blockBytes(reading)) / strideOf(reading)) + 1);
}

/** How many bytes from the first frame's start are chirps of the same kind. */
export function unbrokenBytes({ size }: Bytes, reading: Reading): number {
  const present = Math.max(0, size - reading.headerBytes);
  return strideOf(reading) > blockBytes(reading) ? Math.min(present, blockBytes(reading)) : present;
}
