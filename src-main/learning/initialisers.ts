import type { Random } from '@main/signal/random';
import { sizeOf } from './tracing/node';

export type Initialiser = (shape: number[], random: Random) => Float32Array;

export function filledWith(value: number): Initialiser {
  return (shape) => new Float32Array(sizeOf(shape)).fill(value);
}

export const zeros = filledWith(0);
export const ones = filledWith(1);

export function normal(deviation = 1): Initialiser {
  return (shape, random) => random.fillNormal(new Float32Array(sizeOf(shape)), deviation);
}

export function uniform(low = 0, high = 1): Initialiser {
  return (shape, random) => {
    const values = new Float32Array(sizeOf(shape));
    for (let index = 0; index < values.length; index++) values[index] = random.uniform(low, high);
    return values;
  };
}

/** Glorot and Bengio (2010), equation 16, for weights of shape [outputs, inputs, ...window]. */
export const glorot: Initialiser = (shape, random) => {
  const [outputs, inputs, ...window] = shape;
  const limit = Math.sqrt(6 / ((inputs + outputs) * sizeOf(window)));
  return uniform(-limit, limit)(shape, random);
};
