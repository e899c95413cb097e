/** The symmetric Hann window without its two zero end points, so that short axes lose no samples. */
export function hann(length: number): Float32Array {
  return Float32Array.from({ length }, (_, index) => Math.sin((Math.PI * (index + 1)) / (length + 1)) ** 2);
}

/** Hann, scaled so that white noise keeps its power through an FFT. */
export function unitHann(length: number): Float32Array {
  const window = hann(length);
  const norm = Math.sqrt(window.reduce((energy, weight) => energy + weight * weight, 0));
  return window.map((weight) => weight / norm);
}
