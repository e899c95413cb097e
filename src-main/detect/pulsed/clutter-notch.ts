import type { Notch } from '@main/domain/detection/recipe';
import { fromDb } from '@main/domain/plane';
import { addScaled, along, orthonormal, tone } from './complex-vectors';

/** Filters pulses in place. */
export type Canceller = (pulses: Float32Array) => void;

const WEAKEST_COMPONENT = 0.05;
/** Clutter that needs more is wide enough for a window to deal with. */
const MOST_COMPONENTS = 12;
const BLIND_WIDTHS = 5;

/** For a recording whose clutter has not been measured. */
export function usualNotch(pulses: number): Notch {
  return { centre: 0, width: Math.min(1 / 75, 0.5 / pulses), depthDb: 30 };
}

/** What gets through the notch nearer to its centre than so many cycles a pulse is mostly clutter. */
export function blindCycles({ width }: Notch): number {
  return BLIND_WIDTHS * width;
}

/**
 * An MTI filter that loses no pulses. Slow clutter lies in the polynomials of low order, which are all but the
 * eigenvectors of its covariance; each is weakened by the clutter-to-noise ratio in it, as the optimum filter would.
 */
export function clutterNotch(pulses: number, { centre, width, depthDb }: Notch): Canceller {
  const byLag = Float64Array.from({ length: pulses }, (_, lag) => Math.exp(-2 * (Math.PI * width * lag) ** 2));
  const drift = tone(pulses, centre);
  const polynomials: Float32Array[] = [];
  const components: { course: Float32Array; removed: number }[] = [];
  let next = Float32Array.from({ length: 2 * pulses }, (_, at) => 1 - (at % 2));
  while (components.length < Math.min(pulses - 1, MOST_COMPONENTS)) {
    const polynomial = orthonormal([...polynomials, next].map((each) => each.slice()))[polynomials.length];
    const clutterToNoise = fromDb(depthDb) * powerIn(polynomial, byLag);
    if (clutterToNoise < WEAKEST_COMPONENT) break;
    polynomials.push(polynomial);
    const course = drift.map((part, at) => part * Math.sqrt(pulses) * polynomial[at & ~1]);
    components.push({ course, removed: clutterToNoise / (1 + clutterToNoise) });
    next = polynomial.map((part, at) => part * (at / 2 - (pulses - 1) / 2));
  }
  return (values) => {
    for (const { course, removed } of components) {
      const [real, imaginary] = along(course, values);
      addScaled(values, course, -removed * real, -removed * imaginary);
    }
  };
}

function powerIn(polynomial: Float32Array, byLag: Float64Array): number {
  let power = 0;
  for (let row = 0; row < byLag.length; row++) {
    for (let column = 0; column < byLag.length; column++)
      power += polynomial[2 * row] * polynomial[2 * column] * byLag[Math.abs(row - column)];
  }
  return power;
}
