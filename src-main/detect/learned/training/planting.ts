import { wrapAroundZero } from '@main/domain/axis';
import { fromDb } from '@main/domain/plane';
import { pulsedRangeAxis } from '@main/signal/pulse-axes';
import type { CompressedCpi } from '@main/signal/pulse-compression';
import type { Random } from '@main/signal/random';
import { fluctuation, type Signature } from '@main/simulate/pulsed/point-target';
import { bisect, cumsum, greatest, range } from 'd3-array';
import { type AdaptiveBackgrounds, noiseOf } from '../../pulsed/adaptive-filter';
import { tone } from '../../pulsed/complex-vectors';
import { cellsApart } from '../../pulsed/doppler-filters';
import { addEcho } from '../../pulsed/range-response';
import type { Optics } from '../../pulsed/sightings';
import { whiten } from '../../pulsed/whitener';
import type { Candidate } from '../front-end/whitened';
import { chance, oneOf } from './draws';
import type { Member } from './formations';

export interface Planted {
  /** In samples. */
  delay: number;
  /** Absent where each pulse has a phase of its own. */
  cycles?: number;
}

/** The odds of a target in one chance of a false alarm that every logit assumes. */
export const PRIOR_ODDS = 1 / 32;

/** A copy of one channel of a CPI with simulated targets in it. `backgrounds` are the CPI's own. A point has no signature. */
export function plant(
  { swath, response }: Optics,
  background: CompressedCpi,
  backgrounds: AdaptiveBackgrounds,
  members: Member[],
  random: Random,
  signatures: (Signature | undefined)[] = [undefined],
): { cpi: CompressedCpi; targets: Planted[] } {
  const { radar } = swath;
  const cpi = { ...background, iq: background.iq.slice() };
  const metresPerSample = pulsedRangeAxis(radar).step;
  const targets = members.map(({ place, snrDb, cycles: given }): Planted => {
    const delay = chance(random, 0.3) ? Math.round(place) : place;
    const { whitener, gains } = backgrounds.at(Math.round(delay));
    const cycles = radar.pulses === 1 ? 0 : wrapAroundZero(given ?? drawCycles(gains, random), 1);
    const wave = tone(radar.pulses, cycles);
    const gain = whiten(whitener, wave, 0, new Float32Array(wave.length));
    const amplitude = gain > 0 ? Math.sqrt(fromDb(snrDb) / gain) / response.height : 0;
    const { changes, isCoherent } = drawChanges(radar.pulses, random);
    const course = product(wave, changes);
    const signature = oneOf(random, signatures);
    if (!signature?.length) addEcho(cpi, response.at(delay), course, [amplitude, 0]);
    for (const { offsetM, gains } of signature ?? [])
      addEcho(cpi, response.at(delay + offsetM / metresPerSample), product(course, gains), [amplitude, 0]);
    return { delay, ...(isCoherent && { cycles }) };
  });
  return { cpi, targets };
}

/** Slow targets are common, and the hardest to learn. */
const NEAR_CLUTTER_SHARE = 0.3;

/** Any speed; or one drawn by how many decibels of clutter it has. */
function drawCycles(gains: Float32Array, random: Random): number {
  const noise = noiseOf(gains);
  const ends = cumsum(gains, (gain) => Math.max(0, -Math.log(noise * gain) - 1e-6));
  const total = ends[ends.length - 1];
  if (!(total > 0) || !chance(random, NEAR_CLUTTER_SHARE)) return random.uniform(-0.5, 0.5);
  return (bisect(ends, random.uniform(0, total)) + random.uniform(-0.5, 0.5)) / gains.length;
}

function product(course: Float32Array, gains: ArrayLike<number>): Float32Array {
  return course.map((part, at) =>
    at % 2 === 0
      ? part * gains[at] - course[at + 1] * gains[at + 1]
      : part * gains[at - 1] + course[at - 1] * gains[at],
  );
}

/**
 * What a target does to a tone: mostly nothing; or it accelerates, fluctuates, passes through the beam or the cell, wanders
 * in phase or keeps none.
 */
function drawChanges(pulses: number, random: Random): { changes: number[]; isCoherent: boolean } {
  const kind = random.uniform();
  const swerling = kind < 0.1 ? oneOf(random, [2, 4] as const) : 0;
  const sweepCells = kind > 0.1 && kind < 0.2 ? random.normal() : 0;
  const [slope, bend] = kind > 0.2 && kind < 0.3 ? [random.normal() / 2, random.uniform(0, 1.5)] : [0, 0];
  const isCoherent = kind < 0.99;
  const wander = !isCoherent ? 1 : kind > 0.96 ? random.uniform(0.1, 0.5) / Math.sqrt(pulses) : 0;
  let turns = random.uniform();
  const changes = range(pulses).flatMap((pulse) => {
    const time = pulse / pulses - 0.5;
    turns += wander * random.normal() + (sweepCells * time) / pulses;
    const size = Math.sqrt(fluctuation(swerling, random)) * Math.exp(slope * time - bend * time ** 2);
    return [size * Math.cos(2 * Math.PI * turns), size * Math.sin(2 * Math.PI * turns)];
  });
  return { changes, isCoherent };
}

/** The best candidate within a resolution cell of a target. */
export function candidateOf(
  { swath }: Optics,
  candidates: Candidate[],
  { delay, cycles }: Planted,
): Candidate | undefined {
  const near = candidates.filter(
    ({ hit }) =>
      Math.abs(hit.sample - delay) <= swath.cell &&
      (cycles === undefined || cellsApart(swath.radar, hit.cycles, cycles) < 1),
  );
  return greatest(near, ({ hit }) => hit.score);
}
