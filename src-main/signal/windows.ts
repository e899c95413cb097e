/** The symmetric Hann window without its two zero end points, so that short axes lose no samples. */
export function hann(length: number): Float32Array {
  return Float32Array.from({ length }, (_, index) => Math.sin((Math.PI * (index + 1)) / (length + 1)) ** 2);
}
