import type { EvidenceLayout } from '@main/detect/pulsed/evidence-layout';
import { clamp, wrap, type Axis } from '@main/domain/axis';
import type { Watch } from '../plots/watch';

export interface State {
  beam: number;
  row: number;
  gate: number;
}

/** The states of the search: in each beam, a row for each true speed and a column for each gate. */
export interface Lattice {
  beams: number;
  gates: Axis;
  bins: number;
  rows: number;
  /**
   * The chances, in one frame, of going one gate or one row further than expected, each way, and of doing neither;
   * and of drifting into each neighbouring beam.
   */
  chances: { wander: number; turn: number; stay: number; drift: number };
  speedOf(row: number): number;
  /** The bin in which a row's speed shows. */
  binAt(frame: number, row: number): number;
  /** Whole gates that a row has travelled by this frame. */
  travelAt(frame: number, row: number): number;
  /** The rows that show in the same bin, this one among them. */
  aliasesOf(frame: number, row: number): number[];
}

/** Folded speeds are searched up to this, but no further than one fold either way. */
const FASTEST_MPS = 350;
const CHANCE = { least: 0.03, most: 0.2 };
/** A target turns as hard as the tracker allows for only this share of the time. */
const TURNING_SHARE = 0.1;

export function latticeOf(watch: Watch, { beamsDeg, bins, gates }: EvidenceLayout): Lattice {
  const { periodS, isTimed, foldsAt, timeAt } = watch;
  const spanMps = foldsAt(0).velocityMps;
  const binMps = spanMps / bins;
  const reach = Math.ceil((isTimed ? clamp(FASTEST_MPS, spanMps / 2, 1.5 * spanMps) : spanMps / 2) / binMps);
  const rows = 2 * reach;
  const speedOf = (row: number): number => (row - reach) * binMps;
  const likely = (steps: number): number => clamp(steps, CHANCE.least, CHANCE.most);
  const wander = isTimed ? likely((binMps * periodS) / gates.step / 4) : CHANCE.most;
  const turn = likely((TURNING_SHARE * watch.accelerationMps2 * periodS) / binMps);
  return {
    beams: beamsDeg.length,
    gates,
    bins,
    rows,
    chances: { wander, turn, stay: 1 - 2 * wander - 2 * turn, drift: CHANCE.least },
    speedOf,
    binAt: (frame, row) => wrap(Math.round((speedOf(row) / foldsAt(frame).velocityMps) * bins), bins),
    travelAt: (frame, row) => Math.round((speedOf(row) * timeAt(frame)) / gates.step),
    aliasesOf(frame, row) {
      const turnRows = foldsAt(frame).velocityMps / binMps;
      return [-2, -1, 0, 1, 2].map((fold) => Math.round(row + fold * turnRows)).filter((one) => one >= 0 && one < rows);
    },
  };
}
