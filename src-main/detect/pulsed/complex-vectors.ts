import { energyOf } from '@main/signal/pulse-shape';

// Vectors hold I and Q in turn.

export type Complex = [real: number, imaginary: number];

/** Of unit length, advancing by so many cycles from each element to the next. */
export function tone(
  length: number,
  cycles: number,
  vector: Float32Array = new Float32Array(2 * length),
): Float32Array {
  const cosine = Math.cos(2 * Math.PI * cycles);
  const sine = Math.sin(2 * Math.PI * cycles);
  let real = 1 / Math.sqrt(length);
  let imaginary = 0;
  for (let at = 0; at < vector.length; at += 2) {
    vector[at] = real;
    vector[at + 1] = imaginary;
    const next = real * cosine - imaginary * sine;
    imaginary = real * sine + imaginary * cosine;
    real = next;
  }
  return vector;
}

/** A filter of unit length that weights a tone's pulses by a window. */
export function windowedFilter(
  wave: Float32Array,
  window: Float32Array,
  into: Float32Array = new Float32Array(wave.length),
): Float32Array {
  for (let at = 0; at < wave.length; at++) into[at] = wave[at] * window[at >> 1];
  return toUnitLength(into);
}

/** The conjugate of `direction`, times as many values from `values[from]` on. */
export function along(direction: Float32Array, values: Float32Array, from = 0): Complex {
  let real = 0;
  let imaginary = 0;
  for (let at = 0, own = from | 0; at < direction.length; at = (at + 2) | 0, own = (own + 2) | 0) {
    const inPhase = values[own];
    const quadrature = values[(own + 1) | 0];
    real += direction[at] * inPhase + direction[at | 1] * quadrature;
    imaginary += direction[at] * quadrature - direction[at | 1] * inPhase;
  }
  return [real, imaginary];
}

/** `along` from each of some offsets, into `products`. Four at a time share the loads of `direction`. */
export function alongEach(
  direction: Float32Array,
  values: Float32Array,
  offsets: number[],
  products: Float32Array,
): Float32Array {
  const last = offsets.length - 1;
  for (let first = 0; first <= last; first += 4) {
    // prettier-ignore
    const second = Math.min(first + 1, last), third = Math.min(first + 2, last), fourth = Math.min(first + 3, last);
    // prettier-ignore
    const a = offsets[first] | 0, b = offsets[second] | 0, c = offsets[third] | 0, d = offsets[fourth] | 0;
    // prettier-ignore
    let aI = 0, aQ = 0, bI = 0, bQ = 0, cI = 0, cQ = 0, dI = 0, dQ = 0;
    for (let at = 0; at < direction.length; at = (at + 2) | 0) {
      const real = direction[at];
      const imaginary = direction[at | 1];
      aI += real * values[(a + at) | 0] + imaginary * values[(a + at) | 1];
      aQ += real * values[(a + at) | 1] - imaginary * values[(a + at) | 0];
      bI += real * values[(b + at) | 0] + imaginary * values[(b + at) | 1];
      bQ += real * values[(b + at) | 1] - imaginary * values[(b + at) | 0];
      cI += real * values[(c + at) | 0] + imaginary * values[(c + at) | 1];
      cQ += real * values[(c + at) | 1] - imaginary * values[(c + at) | 0];
      dI += real * values[(d + at) | 0] + imaginary * values[(d + at) | 1];
      dQ += real * values[(d + at) | 1] - imaginary * values[(d + at) | 0];
    }
    writeComplex(products, first, aI, aQ);
    writeComplex(products, second, bI, bQ);
    writeComplex(products, third, cI, cQ);
    writeComplex(products, fourth, dI, dQ);
  }
  return products;
}

function writeComplex(values: Float32Array, index: number, real: number, imaginary: number): void {
  values[2 * index] = real;
  values[2 * index + 1] = imaginary;
}

export function powerOf(value: Complex): number {
  return value[0] * value[0] + value[1] * value[1];
}

/** Adds `vector`, times a complex factor, to as many values from `values[from]` on. */
export function addScaled(values: Float32Array, vector: Float32Array, real: number, imaginary: number, from = 0): void {
  for (let at = 0, own = from | 0; at < vector.length; at = (at + 2) | 0, own = (own + 2) | 0) {
    const inPhase = vector[at];
    const quadrature = vector[at | 1];
    values[own] += real * inPhase - imaginary * quadrature;
    values[(own + 1) | 0] += real * quadrature + imaginary * inPhase;
  }
}

/** The power that comes through a filter. */
export function outputOf(filter: Float32Array, values: Float32Array, from = 0): number {
  return powerOf(along(filter, values, from));
}

export function quotient([real, imaginary]: Complex, by: Complex): Complex {
  const power = powerOf(by);
  return [(real * by[0] + imaginary * by[1]) / power, (imaginary * by[0] - real * by[1]) / power];
}

/** A copy of the values without as much of a tone as a filter finds in them. */
export function withoutTone(values: Float32Array, wave: Float32Array, filter = wave): Float32Array {
  const [real, imaginary] = quotient(along(filter, values), along(filter, wave));
  const rest = values.slice();
  addScaled(rest, wave, -real, -imaginary);
  return rest;
}

export function toUnitLength(vector: Float32Array): Float32Array {
  return scale(vector, 1 / Math.sqrt(energyOf(vector)));
}

/** Takes out of the values from `values[from]` on all that orthonormal directions explain. */
function removeAlong(basis: Float32Array[], values: Float32Array, from = 0): void {
  for (const direction of basis) {
    const [real, imaginary] = along(direction, values, from);
    addScaled(values, direction, -real, -imaginary, from);
  }
}

/** What is left of a vector beyond this share of its energy is rounding. */
const DEPENDENT_SHARE = 1e-8;

/** Gram and Schmidt's process, in place. It drops vectors that add nothing to those before them. */
export function orthonormal(vectors: Float32Array[]): Float32Array[] {
  const basis: Float32Array[] = [];
  for (const vector of vectors) {
    const whole = energyOf(vector);
    removeAlong(basis, vector);
    const energy = energyOf(vector);
    if (energy > DEPENDENT_SHARE * whole) basis.push(scale(vector, 1 / Math.sqrt(energy)));
  }
  return basis;
}

export function scale(values: Float32Array, factor: number): Float32Array {
  for (let at = 0; at < values.length; at++) values[at] *= factor;
  return values;
}
