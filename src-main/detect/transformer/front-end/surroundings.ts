import { clamp } from '@main/domain/axis';
import type { DopplerBank } from '@main/signal/pulse-doppler';
import { along, powerOf } from '../../classical/complex-vectors';
import { type ClutterMode, clutterModes } from './clutter-modes';
import { type Levels, levelsOf, withoutOutliers } from './levels';

/**
 * A stretch of range as compound-Gaussian clutter in white noise. Its cells share the clutter's modes, and each has a
 * texture of its own, which scales the modes' powers. Gates count from the start of the stretch.
 */
export interface Surroundings {
  firstGate: number;
  gates: number;
  gatesPerCell: number;
  modes: ClutterMode[];
  /** How much each gate counted towards the modes. */
  weights: Float64Array;
  /** For each mode, its share of each Doppler filter. */
  modeSpectra: Float32Array[];
  /** The power that the modes leave, in one pulse. */
  noise: Levels;
  texture: Levels;
  /** The mean logarithm of the textures: far under zero in spiky clutter. */
  meanLogTexture: number;
}

/** Keeps ratios finite where a recording holds only zeros, or a simulation no noise. */
const LEAST_POWER = 1e-70;
const LEAST_NOISE_SHARE = 1e-11;
const LEAST_TEXTURE = 0.01;

/** `iq` is [gate, pulse], I and Q in turn. */
export function surroundingsOf(
  iq: Float32Array,
  stretch: Pick<Surroundings, 'firstGate' | 'gates' | 'gatesPerCell'>,
  bank: DopplerBank,
): Surroundings {
  const { gates, gatesPerCell } = stretch;
  const size = iq.length / gates;
  const powers = new Float64Array(gates);
  let strongest = 0;
  for (let gate = 0, at = 0; gate < gates; gate++) {
    let power = 0;
    for (const end = at + size; at < end; at++) power += iq[at] * iq[at];
    powers[gate] = power;
    strongest = Math.max(strongest, power);
  }
  const weights = withoutOutliers(powers, gatesPerCell).map((capped, gate) => capped / powers[gate] || 0);
  const modes = clutterModes(iq, weights, gatesPerCell);
  const modePowers = modes.map(({ course }) => powers.map((_, gate) => powerOf(along(course, iq, gate * size))));
  const floor = Math.max(LEAST_POWER, LEAST_NOISE_SHARE * strongest);
  const residuals = powers.map((power, gate) => {
    let residual = power;
    for (const inMode of modePowers) residual -= inMode[gate];
    return Math.max(floor, residual / (size / 2 - modes.length));
  });
  const noise = levelsOf(withoutOutliers(residuals, gatesPerCell), gatesPerCell);
  const modeSpectra = modes.map(({ course }) => {
    const spectrum = new Float32Array(bank.bins);
    bank.powers(course, 0, spectrum);
    return spectrum;
  });
  return { ...stretch, modes, weights, modeSpectra, noise, ...texturesOf(modes, modePowers, noise, stretch) };
}

const NO_TEXTURE: Levels = { overall: 1, around: () => 1, beside: () => 1 };

function texturesOf(
  modes: ClutterMode[],
  modePowers: Float64Array[],
  noise: Levels,
  { gates, gatesPerCell }: Pick<Surroundings, 'gates' | 'gatesPerCell'>,
): Pick<Surroundings, 'texture' | 'meanLogTexture'> {
  if (modes.length === 0) return { texture: NO_TEXTURE, meanLogTexture: 0 };
  const inModes = new Float64Array(modes.length);
  const textures = new Float64Array(gates);
  let logSum = 0;
  for (let gate = 0; gate < gates; gate++) {
    for (let mode = 0; mode < modes.length; mode++) inModes[mode] = modePowers[mode][gate];
    textures[gate] = textureOf(modes, inModes, noise.around(gate));
    logSum += Math.log(textures[gate]);
  }
  return { texture: levelsOf(withoutOutliers(textures, gatesPerCell), gatesPerCell), meanLogTexture: logSum / gates };
}

/** One cell's texture, from its power in each mode. Weak modes, which a target could fill, hardly count. */
export function textureOf(modes: ClutterMode[], inModes: Float64Array, noise: number): number {
  let sum = 0;
  let weights = 0;
  for (let mode = 0; mode < modes.length; mode++) {
    const { power } = modes[mode];
    const share = clutterShare(power, noise);
    const weight = share * share * share * share * share * share;
    sum += (weight * (inModes[mode] - noise)) / power;
    weights += weight;
  }
  return Math.max(LEAST_TEXTURE, sum / weights || 0);
}

/** A compressed point spreads over a little more than one cell. */
const POINT_CELLS = 1.2;
const LEAST_OTHERS_SHARE = 0.1;

/** A mode's power, turned down if the cell at `gate` put most of it there: a target must not explain itself away. */
export function othersPower(around: Surroundings, gate: number, mode: number, inMode: number): number {
  const { modes, weights, gates, gatesPerCell } = around;
  const own = (inMode * weights[gate] * POINT_CELLS * gatesPerCell) / gates;
  const { power } = modes[mode];
  return clamp(2 * (power - own), LEAST_OTHERS_SHARE * power, power);
}

/** How much of a mode the Wiener filter takes out. */
export function clutterShare(clutterPower: number, noise: number): number {
  return clutterPower / (clutterPower + noise);
}
