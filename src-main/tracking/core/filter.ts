// An extended Kalman filter for a state of any size (Bar-Shalom, Li and Kirubarajan, sections 6.2 and 10.3).

export interface Estimate {
  mean: number[];
  /** Row after row. */
  covariance: number[];
}

/** One step of a model of motion, from the state that it was asked about. Matrices run row after row. */
export interface Step {
  mean: number[];
  /** How the new state depends on the old. */
  transition: number[];
  noise: number[];
}

export type Motion = (mean: number[]) => Step;

/** One measured number, set against the state that the sensor was asked about. Errors must be independent. */
export interface Reading {
  gradient: number[];
  /** Measured less expected. */
  miss: number;
  /** A standard deviation. An infinite one stands for something that was not measured. */
  error: number;
}

/** What a reading did to the estimate. */
export interface Correction {
  gradient: number[];
  gain: number[];
  innovation: number;
  variance: number;
}

export interface Update {
  estimate: Estimate;
  /** The squared Mahalanobis distance of the readings, which is chi-squared if the model holds. */
  misfit: number;
  /** Of the readings, per unit of each. */
  logDensity: number;
  corrections: Correction[];
}

/**
 * Nearly constant velocity. The state is one place for each of `drifts`, then as many speeds.
 * A drift is the variance that its speed gains in a second. `stepS` is negative when going back in time.
 */
export function steadyStep(mean: number[], stepS: number, drifts: number[]): Step {
  const [size, moved] = [mean.length, mean.slice()];
  const [transition, noise] = [zeros(size * size), zeros(size * size)];
  for (let index = 0; index < size; index++) transition[index * size + index] = 1;
  drifts.forEach((drift, place) => {
    const [speed, gained] = [place + drifts.length, drift * Math.abs(stepS)];
    moved[place] += stepS * mean[speed];
    transition[place * size + speed] = stepS;
    noise[place * size + place] = (gained * stepS ** 2) / 3;
    noise[place * size + speed] = noise[speed * size + place] = (gained * stepS) / 2;
    noise[speed * size + speed] = gained;
  });
  return { mean: moved, transition, noise };
}

export function independent(mean: number[], errors: number[]): Estimate {
  const covariance = zeros(mean.length ** 2);
  errors.forEach((error, index) => (covariance[index * (mean.length + 1)] = error ** 2));
  return { mean, covariance };
}

export function advance({ covariance }: Estimate, { mean, transition, noise }: Step): Estimate {
  const moved = sandwich(transition, covariance, mean.length);
  for (let cell = 0; cell < moved.length; cell++) moved[cell] += noise[cell];
  return { mean, covariance: moved };
}

/** Independent errors can be taken one at a time, with no matrix to invert. */
export function correct(prior: Estimate, readings: Reading[]): Update {
  const [mean, covariance, size] = [prior.mean.slice(), prior.covariance.slice(), prior.mean.length];
  const update: Update = { estimate: { mean, covariance }, misfit: 0, logDensity: 0, corrections: [] };
  for (const { gradient, miss, error } of readings) {
    if (error === Infinity) continue;
    const gain = times(covariance, gradient);
    const variance = dot(gradient, gain) + error ** 2;
    const innovation = miss - (dot(gradient, mean) - dot(gradient, prior.mean));
    for (let row = 0; row < size; row++) gain[row] /= variance;
    for (let row = 0; row < size; row++) {
      mean[row] += gain[row] * innovation;
      for (let column = 0; column < size; column++)
        covariance[row * size + column] -= gain[row] * gain[column] * variance;
    }
    update.misfit += innovation ** 2 / variance;
    update.logDensity -= (innovation ** 2 / variance + Math.log(2 * Math.PI * variance)) / 2;
    update.corrections.push({ gradient, gain, innovation, variance });
  }
  return update;
}

const blanks: number[][] = [];

/** Copies a blank that holds fractions already. Filling an array, and converting it at its first fraction, takes far longer. */
export function zeros(length: number): number[] {
  return (blanks[length] ??= Array.from({ length }, () => 0.5).fill(0)).slice();
}

export function dot(a: number[], b: number[]): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += a[index] * b[index];
  return total;
}

export function times(matrix: number[], vector: number[]): number[] {
  const product = zeros(vector.length);
  for (let row = 0; row < vector.length; row++) {
    for (let column = 0; column < vector.length; column++)
      product[row] += matrix[row * vector.length + column] * vector[column];
  }
  return product;
}

/** Outer times inner times outer transposed. Zeros of the outer one, which is mostly zeros, are passed over. */
export function sandwich(outer: number[], inner: number[], size: number): number[] {
  const half = zeros(size * size);
  const whole = zeros(size * size);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const weight = outer[row * size + column];
      if (weight === 0) continue;
      for (let index = 0; index < size; index++) half[row * size + index] += weight * inner[column * size + index];
    }
  }
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const weight = outer[row * size + column];
      if (weight === 0) continue;
      for (let index = 0; index < size; index++) whole[index * size + row] += weight * half[index * size + column];
    }
  }
  return whole;
}
