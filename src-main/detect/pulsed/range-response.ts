import { pulseSamples } from '@main/signal/pulse-axes';
import type { CompressedCpi } from '@main/signal/pulse-compression';
import { addShape, pulseShape } from '@main/signal/pulse-shape';
import { addScaled, type Complex } from './complex-vectors';
import { compressorOf, isWithin, type Swath } from './swath';

/** What compression makes of one point's echo, by the radar's description. */
export interface RangeResponse {
  /** How far its sidelobes matter, in samples. */
  reach: number;
  /** The peak of a whole echo of unit amplitude. */
  height: number;
  /** At every gate, I and Q in turn, for an echo of unit amplitude at any delay. `into` is an earlier result, to write over. */
  at(delay: number, into?: Float32Array): Float32Array;
  /** The most that an echo at `delay` can have so many samples away, over its own peak, in amplitude. */
  sidelobeAt(delay: number, away: number): number;
  /** The part of that which the description cannot foretell. */
  misfitAt(away: number): number;
}

const COMPRESSED_REACH_CELLS = 32;
/**
 * A transmitter's ripple makes paired echoes: 25 dB down for 6 degrees of it. Quicker ripple, whose echoes lie farther
 * out, is weaker. Filters ring on beyond the pulse. Nobody knows just where an eclipsed echo is cut.
 */
const MISFIT = { near: 0.056, nearCells: 16, far: 0.01, beyond: 0.002, eclipsed: 0.25 };
/** Room for the error of a peak's own height, as it is measured between samples. */
const HEADROOM = 1.25;
/** In resolution cells: the delays that one envelope covers. */
const OFFSETS = [-0.5, -0.25, 0, 0.25];

export function rangeResponse(swath: Swath): RangeResponse {
  const { radar, step, margin, cell, live, whole } = swath;
  const reach = Math.ceil(
    radar.waveform === 'compressed' ? COMPRESSED_REACH_CELLS * cell : pulseSamples(radar) + 2 * cell,
  );
  const onePulse = { ...radar, channels: 1, pulses: 1 };
  const compress = compressorOf({ ...swath, radar: onePulse });
  const samples = new Float32Array(2 * radar.samples);

  function at(delay: number, into?: Float32Array): Float32Array {
    addShape(samples.fill(0), pulseShape(onePulse, delay - margin), 1, 0);
    return compress(samples.fill(0, 0, 2 * live.first).fill(0, 2 * live.end), into).iq;
  }

  /** By gates away, on either side. Each takes in a cell either way, so that it has no nulls. */
  function envelopeOf(gate: number): Float32Array {
    const envelope = new Float32Array(Math.ceil(reach / step) + 1);
    const spread = Math.max(1, Math.round(cell / step / 2));
    for (const offset of OFFSETS) {
      const response = at(gate * step + offset * Math.max(step, cell / 2));
      const heights = Float32Array.from({ length: response.length / 2 }, (_, each) =>
        Math.hypot(response[2 * each], response[2 * each + 1]),
      );
      const peak = heights.reduce((most, height) => Math.max(most, height), Number.MIN_VALUE);
      heights.forEach((height, each) => {
        const away = Math.abs(each - gate);
        for (let near = Math.max(0, away - spread); near <= away + spread && near < envelope.length; near++)
          if (near <= away || away * step > cell) envelope[near] = Math.max(envelope[near], height / peak);
      });
    }
    return envelope;
  }

  const middleGate = Math.round((whole.first + whole.end) / 2 / step);
  const envelopes = new Map<number, Float32Array>();
  const misfitAt = (away: number): number =>
    away > reach ? MISFIT.beyond : Math.max(MISFIT.far, MISFIT.near * Math.min(1, (MISFIT.nearCells * cell) / away));
  return {
    reach,
    height: Math.hypot(...at(middleGate * step).subarray(2 * middleGate, 2 * middleGate + 2)),
    at,
    misfitAt,
    sidelobeAt(delay, away) {
      if (away > reach) return MISFIT.beyond;
      const isWhole = isWithin(whole, delay);
      const gate = isWhole ? middleGate : Math.round(delay / step);
      const envelope = envelopes.get(gate) ?? envelopeOf(gate);
      envelopes.set(gate, envelope);
      return HEADROOM * envelope[Math.round(away / step)] + (isWhole ? misfitAt(away) : MISFIT.eclipsed);
    },
  };
}

/** Adds an echo with this response along range and this course over the pulses to one channel of a compressed CPI. */
export function addEcho(
  cpi: CompressedCpi,
  response: Float32Array,
  course: Float32Array,
  [real, imaginary]: Complex,
): void {
  let peak = 0;
  for (let at = 0; at < response.length; at++) peak = Math.max(peak, Math.abs(response[at]));
  for (let gate = 0; gate < cpi.gates; gate++) {
    const inPhase = response[2 * gate];
    const quadrature = response[2 * gate + 1];
    // Past the pulse's reach there is only rounding.
    if (Math.abs(inPhase) + Math.abs(quadrature) < 1e-6 * peak) continue;
    addScaled(
      cpi.iq,
      course,
      real * inPhase - imaginary * quadrature,
      real * quadrature + imaginary * inPhase,
      2 * cpi.width * gate,
    );
  }
}

export interface Echo {
  delay: number;
  amplitude: number;
}

/** The most amplitude that the sidelobes of these echoes can put at a place. */
export function leakAt(response: RangeResponse, echoes: Echo[], place: number): number {
  return echoes.reduce(
    (sum, { delay, amplitude }) => sum + amplitude * response.sidelobeAt(delay, Math.abs(delay - place)),
    0,
  );
}
