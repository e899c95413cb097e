// The layout of a `SlottedFft`'s spectra: four bins' I, then their Q. Hot loops bind these names locally, since the test
// runner reaches every import through a getter.

/** How far a slot's Q lies behind its I. */
export const SLOT_Q = 4;

/** Rows a power of two apart would all compete for the same cache lines when read down a column. */
export const ROW_PADDING = 16;

export function powerInSlot(floats: Float32Array, at: number): number {
  const real = floats[at | 0];
  const imaginary = floats[(at + SLOT_Q) | 0];
  return real * real + imaginary * imaginary;
}
