import { fftLength, fftOf } from '@main/signal/fft';
import { seededRandom } from '@main/signal/random';
import { expect, test } from 'vitest';

test.each([16, 48, 80, 256])('an FFT of %i points equals the sum that defines it', (length) => {
  const input = seededRandom(length).fillNormal(new Float32Array(2 * length));
  const fft = fftOf(length);
  fft.buffer().set(input);
  fft.forward();
  for (let bin = 0; bin < length; bin++) {
    let [real, imaginary] = [0, 0];
    for (let n = 0; n < length; n++) {
      const angle = (-2 * Math.PI * bin * n) / length;
      real += input[2 * n] * Math.cos(angle) - input[2 * n + 1] * Math.sin(angle);
      imaginary += input[2 * n] * Math.sin(angle) + input[2 * n + 1] * Math.cos(angle);
    }
    expect(Math.hypot(fft.buffer()[2 * bin] - real, fft.buffer()[2 * bin + 1] - imaginary)).toBeLessThan(1e-4);
  }
  fft.inverse();
  input.forEach((value, index) => expect(fft.buffer()[index] / length).toBeCloseTo(value, 4));
});

test('lengths are padded to what the FFT takes', () => {
  expect([1, 10, 100, 255, 1000].map(fftLength)).toEqual([16, 16, 128, 256, 1024]);
  expect(() => fftOf(255)).toThrow('255');
});
