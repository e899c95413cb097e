import { interpolatePeak } from '@main/signal/interpolate-peak';
import { energyOf } from '@main/signal/pulse-shape';
import { along, type Complex, powerOf, quotient } from './complex-vectors';
import type { Optics } from './sightings';
import type { Strand } from './strand';

export interface EchoFit {
  delay: number;
  amplitude: Complex;
  /** The response at that delay, at every gate. */
  shape: Float32Array;
  /** What it explains of the strand. */
  energy: number;
}

/** In resolution cells. Each step's parabola brings the delay some ten times nearer. */
const DELAY_STEPS = [0.3, 0.08];

/** The point echo that best fits the main lobe of a strand's peak. */
export function fitEcho({ swath, response }: Optics, { firstGate, iq }: Strand, roughDelay: number): EchoFit {
  const [first, end] = [-1, 1].map(
    (way) => Math.round((roughDelay + way * 1.5 * swath.cell) / swath.step) + (way + 1) / 2,
  );
  const [from, to] = [Math.max(first, firstGate), Math.min(end, firstGate + iq.length / 2)];
  let shape: Float32Array | undefined;
  function fitAt(delay: number): EchoFit {
    shape = response.at(delay, shape);
    const lobe = shape.subarray(2 * from, 2 * to);
    const [product, energy] = [along(lobe, iq, 2 * (from - firstGate)), energyOf(lobe)];
    return { delay, amplitude: quotient(product, [energy, 0]), shape, energy: powerOf(product) / energy };
  }
  let delay = roughDelay;
  for (const cells of DELAY_STEPS) {
    const step = cells * swath.cell;
    const energyAt = (way: number): number => fitAt(delay + way * step).energy;
    delay += step * interpolatePeak(energyAt(-1), energyAt(0), energyAt(1)).offset;
  }
  return fitAt(delay);
}
