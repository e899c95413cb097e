import { wrapAroundZero } from '@main/domain/axis';
import { interpolatePeak } from '@main/signal/interpolate-peak';
import { type CompressedCpi, vectorAt } from '@main/signal/pulse-compression';
import { dopplerBank } from '@main/signal/pulse-doppler';
import { energyOf } from '@main/signal/pulse-shape';
import { outputOf, tone, withoutTone } from './complex-vectors';
import { cellsApart } from './doppler-filters';
import type { Swath } from './swath';

/** A range sample that is over the threshold at one speed. */
export interface Crossing {
  sample: number;
  /** The phase advance from pulse to pulse. */
  cycles: number;
  /** As in `Peak`. */
  score: number;
}

/** The best of the crossings within one resolution cell of each other. */
export interface Hit extends Crossing {
  /** All of them, itself included. */
  cells: Crossing[];
  /** Where it is best seen through another filter than its background's. */
  filter?: Float32Array;
}

type FilterAt = (sample: number, cycles: number) => Float32Array;

/** Of a cell's energy: a tone that holds this much rules it. */
const RULING_SHARE = 0.5;
/** A hit that keeps less of its power than this without that tone was only its leak. */
const LEAKED_SHARE = 0.25;
/** In Doppler cells: the step of the last refinement. */
const FINE_STEP = 0.05;

/** Groups crossings into hits. One that is the Doppler sidelobe of the tone that rules its cell moves to that tone. */
export function hitMaker(swath: Swath): (cpi: CompressedCpi, filterAt: FilterAt, crossings: Crossing[]) => Hit[] {
  const rulingTone = toneFinder(swath.radar.pulses);
  const vector = new Float32Array(2 * swath.radar.pulses);
  return (cpi, filterAt, crossings) => {
    const hits = grouped(
      swath,
      crossings.map((crossing) => ({ ...crossing, cells: [crossing] })),
    );
    for (const hit of hits) {
      const cycles = rulingTone(vectorAt(cpi, hit.sample, vector));
      if (cycles === undefined) continue;
      const filter = filterAt(hit.sample, hit.cycles);
      const left = outputOf(filter, withoutTone(vector, tone(cpi.width, cycles)));
      if (left < LEAKED_SHARE * outputOf(filter, vector)) hit.cycles = cycles;
    }
    return grouped(swath, hits);
  };
}

function grouped({ radar, cell }: Swath, hits: Hit[]): Hit[] {
  const leaders: Hit[] = [];
  const bySample = new Map<number, Hit[]>();
  const reach = Math.round(cell);
  function leaderOf({ sample, cycles }: Hit): Hit | undefined {
    for (let near = sample - reach; near <= sample + reach; near++) {
      const leader = bySample.get(near)?.find((other) => cellsApart(radar, other.cycles, cycles) < 1);
      if (leader) return leader;
    }
  }
  for (const hit of hits.sort((a, b) => b.score - a.score)) {
    const leader = leaderOf(hit);
    if (leader) leader.cells.push(...hit.cells);
    else {
      leaders.push(hit);
      bySample.set(hit.sample, [...(bySample.get(hit.sample) ?? []), hit]);
    }
  }
  return leaders;
}

function toneFinder(pulses: number): (vector: Float32Array) => number | undefined {
  const { bins, powers } = dopplerBank(pulses);
  const [spectrum, wave] = [new Float32Array(bins), new Float32Array(2 * pulses)];
  return (vector) => {
    if (pulses === 1) return undefined;
    powers(vector, 0, spectrum);
    let top = 0;
    for (let bin = 1, highest = spectrum[0]; bin < bins; bin++)
      if (spectrum[bin] > highest) highest = spectrum[(top = bin)];
    const { offset, gain } = interpolatePeak(
      spectrum[(top + bins - 1) % bins],
      spectrum[top],
      spectrum[(top + 1) % bins],
    );
    if (!(gain * spectrum[top] > RULING_SHARE * energyOf(vector))) return undefined;
    const [rough, step] = [(top + offset) / bins, FINE_STEP / pulses];
    const powerAt = (way: number): number => outputOf(tone(pulses, rough + way * step, wave), vector);
    return wrapAroundZero(rough + step * interpolatePeak(powerAt(-1), powerAt(0), powerAt(1)).offset, 1);
  };
}

/** The hit with another score. Its cells keep their distance under it. */
export function rescored(hit: Hit, score: number): Hit {
  const cells = hit.cells.map((cell) => ({ ...cell, score: cell.score + score - hit.score }));
  return { ...hit, score, cells };
}
