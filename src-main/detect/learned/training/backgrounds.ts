import { fromDb } from '@main/domain/plane';
import type { PulsedRadar } from '@main/domain/radar';
import { dopplerSpanMps, pulseSamples, samplesPerCell } from '@main/signal/pulse-axes';
import { addShape, pulseRow, pulseShape, type PulseShape } from '@main/signal/pulse-shape';
import type { Random } from '@main/signal/random';
import { compressedPower, speckleMaker, unitGamma } from '@main/simulate/pulsed/clutter';
import { range } from 'd3-array';
import { chance, logUniform, oneOf } from './draws';

// The range of backgrounds that the shipped model learns from. Speeds are in cycles a pulse, and levels are over the noise
// in one compressed pulse.

/** Adds to each scatterer's pulses. */
type Field = (courses: Float32Array[], random: Random) => void;

/** Of a compressed echo's sinc, on either side. */
const SINC_CELLS = 8;
const LEAST_SPIKY = fromDb(8);

/** Draws the samples of one CPI without targets. `isPlain` makes it white noise. */
export function backgroundMaker(radar: PulsedRadar): (random: Random, isPlain?: boolean) => Float32Array {
  const { pulses, samples } = radar;
  const spacing = samplesPerCell(radar);
  const shapes = range(1 - pulseSamples(radar), samples, spacing).map((delay) => shapeAt(radar, delay));
  const scale = 1 / Math.sqrt(compressedPower(radar));
  return (random, isPlain = false) => {
    const iq = random.fillNormal(new Float32Array(2 * pulses * samples), Math.SQRT1_2);
    if (isPlain) return iq;
    const fields = [
      ...(chance(random, 0.9) ? [clutterField(radar, random)] : []),
      ...(chance(random, 0.2) ? [clutterField(radar, random)] : []),
      ...(chance(random, 0.1) ? [jamming] : []),
      ...(chance(random, 0.08) ? [impulses] : []),
    ];
    const courses = shapes.map(() => new Float32Array(2 * pulses));
    for (const field of fields) field(courses, random);
    for (let pulse = 0; pulse < pulses; pulse++) {
      const row = pulseRow(radar, iq, pulse);
      courses.forEach((course, at) =>
        addShape(row, shapes[at], scale * course[2 * pulse], scale * course[2 * pulse + 1]),
      );
    }
    // Unequal gains in I and Q mirror the spectrum.
    const imbalance = chance(random, 0.15) ? logUniform(random, 0.01, 0.2) : 0;
    for (let at = 0; imbalance > 0 && at < iq.length; at += 2) iq[at] *= 1 + imbalance;
    return iq;
  };
}

function shapeAt(radar: PulsedRadar, delay: number): PulseShape {
  const shape = pulseShape(radar, delay);
  if (radar.waveform !== 'compressed') return shape;
  const reach = Math.ceil(SINC_CELLS * (samplesPerCell(radar) - 1));
  const first = Math.max(0, Math.round(delay) - reach);
  return { first, iq: shape.iq.subarray(2 * first, 2 * (Math.round(delay) + reach + 1)) };
}

/** From ground to sea and rain: compound clutter, at times with skirts, speeds that differ by cell, bursts and spikes. */
function clutterField(radar: PulsedRadar, draws: Random): Field {
  const power = fromDb(chance(draws, 0.7) ? draws.uniform(5, 35) : draws.uniform(-12, 60));
  const centre = chance(draws, 0.4) ? draws.normal() * 0.01 : draws.uniform(-0.5, 0.5);
  const width = chance(draws, 0.75) ? logUniform(draws, 0.004, 0.07) : logUniform(draws, 0.0003, 0.004);
  const jitter = chance(draws, 0.35) ? width * logUniform(draws, 0.3, 2) : 0;
  const skirt = chance(draws, 0.35)
    ? { share: fromDb(draws.uniform(-35, -8)), memory: draws.uniform(0, 0.95) }
    : undefined;
  // A spike with only noise around it would be a target in all but name.
  const spikes = power > LEAST_SPIKY &&
    chance(draws, 0.3) && {
      rate: logUniform(draws, 0.004, 0.04),
      gain: fromDb(draws.uniform(5, 20)),
      offset: draws.uniform(-4, 4) * Math.max(width, 0.007),
      width: Math.max(0.006, width * draws.uniform(1, 3)),
    };
  const isBursty = chance(draws, 0.15);
  const speckleOf = (cycles: number, random: Random): (() => Float64Array) =>
    speckleMaker(radar, { widthMps: cycles * dopplerSpanMps(radar), driftMps: 0 }, random);
  return (courses, random) => {
    const [speckle, texture] = [speckleOf(width, random), textureOf(courses.length, random)];
    const covered = patchOf(courses.length, 0.35, random);
    courses.forEach((course, cell) => {
      const [level, cycles] = [power * covered(cell) * texture[cell], centre + jitter * random.normal()];
      if (level === 0) return;
      addTurning(course, isBursty ? inBursts(speckle(), random) : speckle(), level, cycles);
      if (skirt) addTurning(course, markov(radar.pulses, skirt.memory, random), level * skirt.share, cycles);
      if (spikes && chance(random, covered(cell) * spikes.rate))
        addTurning(course, speckleOf(spikes.width, random)(), power * spikes.gain, centre + spikes.offset);
    });
  };
}

/** With a mean of about 1: even, gamma or log-normal; alike over a few cells or not. */
function textureOf(cells: number, random: Random): number[] {
  const [shape, deviationDb] = [logUniform(random, 0.2, 5), random.uniform(2, 9)];
  const draw = oneOf(random, [
    () => 1,
    () => unitGamma(shape, random),
    () => unitGamma(shape, random),
    () => fromDb(deviationDb * (random.normal() - deviationDb / 8.7)),
  ]);
  const length = chance(random, 0.7) ? 1 : logUniform(random, 2, 12);
  const knots = range(Math.ceil(cells / length) + 2).map(draw);
  return range(cells).map((cell) => {
    const [knot, past] = [Math.floor(cell / length), (cell / length) % 1];
    return knots[knot] ** (1 - past) * knots[knot + 1] ** past;
  });
}

function patchOf(cells: number, probability: number, random: Random): (cell: number) => number {
  if (!chance(random, probability)) return () => 1;
  const [middle, half, edge] = [
    random.uniform(0, cells),
    logUniform(random, 4, cells / 2),
    logUniform(random, 0.05, 6),
  ];
  return (cell) => {
    const outside = (Math.abs(cell - middle) - half) / edge;
    return outside > 20 ? 0 : 1 / (1 + Math.exp(outside));
  };
}

/** Raised noise in a patch. */
const jamming: Field = (courses, random) => {
  const [covered, power] = [patchOf(courses.length, 1, random), fromDb(random.uniform(0, 25))];
  courses.forEach((course, cell) => addTurning(course, markov(course.length / 2, 0, random), power * covered(cell), 0));
};

/** Another radar's pulses, of a waveform so like ours that they are compressed. */
const impulses: Field = (courses, random) => {
  for (let count = 1 + random.integer(4); count > 0; count--) {
    const course = oneOf(random, courses);
    course[2 * random.integer(course.length / 2)] += Math.sqrt((course.length / 2) * fromDb(random.uniform(5, 35)));
  }
};

/** Of unit power, with a spectrum whose skirts fall slowly. */
function markov(pulses: number, memory: number, random: Random): Float32Array {
  const series = random.fillNormal(new Float32Array(2 * pulses), Math.SQRT1_2);
  for (let at = 2; at < series.length; at++)
    series[at] = memory * series[at - 2] + Math.sqrt(1 - memory ** 2) * series[at];
  return series;
}

function inBursts(series: Float64Array, random: Random): Float64Array {
  const [depth, turns, phase] = [random.uniform(0, 1.2), random.uniform(0.3, 1.5), random.uniform()];
  return series.map(
    (part, at) => part * Math.exp(depth * Math.sin(2 * Math.PI * ((turns * (at & ~1)) / series.length + phase))),
  );
}

function addTurning(course: Float32Array, series: ArrayLike<number>, power: number, cycles: number): void {
  const [cosine, sine] = [Math.cos(2 * Math.PI * cycles), Math.sin(2 * Math.PI * cycles)];
  for (let at = 0, real = Math.sqrt(power), imaginary = 0; at < course.length; at += 2) {
    course[at] += real * series[at] - imaginary * series[at + 1];
    course[at + 1] += real * series[at + 1] + imaginary * series[at];
    const next = real * cosine - imaginary * sine;
    imaginary = real * sine + imaginary * cosine;
    real = next;
  }
}
