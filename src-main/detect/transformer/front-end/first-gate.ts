import type { DopplerBank } from '@main/signal/pulse-doppler';
import { interpolatePeak } from '@main/signal/interpolate-peak';
import { addScaled, along, powerOf } from '../../classical/complex-vectors';
import { clutterShare, type Surroundings, textureOf } from './surroundings';

/** An adaptive matched filter whose notch is as deep as each cell's own clutter. It keeps its latest result. */
export interface FirstGate {
  /** Tests the pulses from `iq[from]` on, which lie at `gate` of the stretch. Returns the best filter's SINR. */
  test(around: Surroundings, gate: number, iq: Float32Array, from: number): number;
  /** The phase advance that the best filter is matched to. */
  cycles(): number;
  texture(): number;
}

/** A cell far stronger than this is more likely a target than clutter, and must not deepen its own notch. */
const MOST_TEXTURE_OVER_AROUND = 4;
const SHRINKAGE = 0.2;
/** What float32 resolves of a notch. */
export const LEAST_GAIN = 1e-5;

export function firstGate(pulses: number, bank: DopplerBank): FirstGate {
  const { bins } = bank;
  const filtered = new Float32Array(2 * pulses);
  const [ratios, gains] = [new Float32Array(bins), new Float32Array(bins)];
  const [inModes, amplitudes] = [new Float64Array(pulses), new Float64Array(2 * pulses)];
  let best = 0;
  let texture = 1;

  function removeClutter({ modes, modeSpectra, texture: levels }: Surroundings, gate: number, noise: number): void {
    for (let mode = 0; mode < modes.length; mode++) {
      const amplitude = along(modes[mode].course, filtered);
      amplitudes[2 * mode] = amplitude[0];
      amplitudes[2 * mode + 1] = amplitude[1];
      inModes[mode] = powerOf(amplitude) * noise;
    }
    const expected = levels.around(gate);
    const own = (1 - SHRINKAGE) * textureOf(modes, inModes, noise, expected) + SHRINKAGE * expected;
    texture = Math.min(own, MOST_TEXTURE_OVER_AROUND * Math.max(1, expected));
    gains.fill(1);
    for (let mode = 0; mode < modes.length; mode++) {
      const share = clutterShare(texture * modes[mode].power, noise);
      addScaled(filtered, modes[mode].course, -share * amplitudes[2 * mode], -share * amplitudes[2 * mode + 1]);
      const spectrum = modeSpectra[mode];
      for (let bin = 0; bin < bins; bin++) gains[bin] -= share * spectrum[bin];
    }
  }

  return {
    test(around, gate, iq, from) {
      const noise = around.noise.around(gate);
      const scale = 1 / Math.sqrt(noise);
      for (let at = 0; at < filtered.length; at++) filtered[at] = scale * iq[from + at];
      const isCluttered = around.modes.length > 0;
      texture = 1;
      if (isCluttered) removeClutter(around, gate, noise);
      bank.powers(filtered, 0, ratios);
      if (isCluttered) for (let bin = 0; bin < bins; bin++) ratios[bin] /= Math.max(LEAST_GAIN, gains[bin]);
      let top = 0;
      for (let bin = 1; bin < bins; bin++) if (ratios[bin] > ratios[top]) top = bin;
      best = top;
      return ratios[top];
    },
    cycles() {
      const { offset } = interpolatePeak(ratios[(best + bins - 1) % bins], ratios[best], ratios[(best + 1) % bins]);
      return bank.cyclesPerPulse(best + offset);
    },
    texture: () => texture,
  };
}

/** The score of an SINR in noise, by Rice's count of the crossings along Doppler. It is rough, and only used when low. */
export function gateScore(sinr: number, pulses: number): number {
  const crossings = Math.sqrt((Math.PI * sinr * (pulses ** 2 - 1)) / 3);
  return Math.max(0, (sinr - Math.log(1 + crossings)) / Math.LN10);
}
