import { BLIND, IN_CLUTTER, powerOfLevel, type EvidenceLayout } from '@main/detect/pulsed/evidence-layout';
import { clamp, valueAt, wrap, wrapAroundZero } from '@main/domain/axis';
import { toDb } from '@main/domain/plane';
import { extent, sum } from 'd3-array';
import { WIDEST_BEAM_DEG } from '../plots/across-beam';
import type { Plot } from '../plots/pieces';
import type { Watch } from '../plots/watch';
import { follower, type Follower, type Node } from './follower';
import { latticeOf, type State } from './lattice';
import { cellReader, weigher, type Evidence } from './likelihoods';
import { pathTotals } from './totals';

/** Takes consecutive frames. Each call gives the plots of the paths that have ended. */
export interface FaintSearch {
  step(frame: number, levels: Uint8Array): Plot[];
  finish(): Plot[];
}

/** How far back a path is followed. */
const HISTORY = { bytes: 2 ** 25, fewestFrames: 32, mostFrames: 256 };
/** Around a target that is being followed, which takes in its first sidelobes. */
const CLAIMED_CELLS = 2.2;
const TRAVELLED_CELLS = 4;

interface Found {
  earlier: Node[];
  onward: Follower;
}

export function faintSearch(watch: Watch, layout: EvidenceLayout, falseTrackRate: number): FaintSearch {
  const lattice = latticeOf(watch, layout);
  const { beams, bins, rows, gates } = lattice;
  const gatesPerCell = watch.grid.cell.rangeM / gates.step;
  const [weigh, totals] = [weigher(beams * bins, gates.length, gatesPerCell), pathTotals(lattice)];
  const threshold = (beams * rows * gates.length) / falseTrackRate;
  const historyFrames = clamp(HISTORY.bytes / (beams * bins * gates.length), HISTORY.fewestFrames, HISTORY.mostFrames);
  const [gateReach, rowReach] = [gatesPerCell, bins / watch.radar.pulses].map((per) => Math.ceil(CLAIMED_CELLS * per));
  const history: Evidence[] = [];
  let found: Found[] = [];

  function claim({ frame, row, gate }: Node): void {
    for (const alias of lattice.aliasesOf(frame, row))
      for (let near = Math.max(0, alias - rowReach); near <= Math.min(rows - 1, alias + rowReach); near++)
        totals.clear(near, gate - gateReach, gate + gateReach + 1);
  }

  function begin(evidence: Evidence, state: State): Found {
    const [{ frame }, cell] = [evidence, cellReader(lattice, evidence)(state)];
    const rowsAlike = new Set([state.row, ...lattice.aliasesOf(frame, state.row)]);
    const seeds = [...rowsAlike].map((row) => ({ ...state, ...cell, frame, row, score: 0 }));
    const back = follower(lattice, seeds);
    const isCutOff = history
      .toReversed()
      .every((older, age) => age === 0 || back.step(older.frame, cellReader(lattice, older)));
    return { earlier: back.path(isCutOff).slice(0, -1), onward: follower(lattice, seeds) };
  }

  /** In metres. A path also wanders from gate to gate through clutter, so only what its speed explains counts. */
  function travelOf(nodes: Node[]): number {
    const [nearest = 0, furthest = 0] = extent(nodes, ({ gate }) => gate);
    const bySpeedM = watch.periodS * sum(nodes, ({ row }) => Math.abs(lattice.speedOf(row)));
    return Math.min((furthest - nearest) * gates.step, watch.isTimed ? bySpeedM : Infinity);
  }

  function isTarget(nodes: Node[]): boolean {
    const evidenceOf = (some: Node[]): number => sum(some, ({ logRatio }) => logRatio);
    // An echo from beyond the unambiguous range lines up in the CPIs of one PRF only.
    const byPrf = Map.groupBy(nodes, ({ frame }) => watch.foldsAt(frame).rangeM);
    if ([...byPrf.values()].some((own) => evidenceOf(own) < 0)) return false;
    // What a turning antenna sees for longer than its beam lasts has come through its sidelobes.
    const [firstFrame = 0, lastFrame = 0] = extent(nodes, ({ frame }) => frame);
    if ((lastFrame - firstFrame) * watch.scanStepDeg > WIDEST_BEAM_DEG) return false;
    // A wave or a gust lasts for many CPIs, as a target does, but does not get far.
    if (travelOf(nodes) >= TRAVELLED_CELLS * watch.grid.cell.rangeM) return true;
    return evidenceOf(nodes.filter(({ level }) => level < IN_CLUTTER)) >= Math.log(threshold);
  }

  function azimuthOf(frame: number, beamDeg: number): number | null {
    if (watch.radar.scanStepDeg !== undefined) return wrap(watch.bearingAt(frame) + beamDeg, 360);
    return beams > 1 ? beamDeg : null;
  }

  function plotsOf({ earlier, onward }: Found, isCutOff: boolean): Plot[] {
    const nodes = [...earlier, ...onward.path(isCutOff).reverse()].filter(({ level }) => level !== BLIND);
    if (!isTarget(nodes)) return [];
    return nodes.map(({ frame, beam, row, gate, level }) => ({
      frame,
      rangeM: valueAt(gates, gate),
      velocityMps: wrapAroundZero(lattice.speedOf(row), watch.foldsAt(frame).velocityMps),
      azimuthDeg: azimuthOf(frame, layout.beamsDeg[beam]),
      snrDb: toDb(powerOfLevel(level)),
      ids: [],
    }));
  }

  return {
    step(frame, levels) {
      const evidence = weigh(frame, levels);
      if (history.push(evidence) > historyFrames) history.shift();
      const passed = totals.advance(evidence, threshold);
      const gone = found.filter(({ onward }) => !onward.step(frame, cellReader(lattice, evidence)));
      found = found.filter((one) => !gone.includes(one));
      for (const { onward } of found) claim(onward.top);
      for (const state of passed) {
        if (totals.at(state) < threshold) continue;
        found.push(begin(evidence, state));
        claim(found[found.length - 1].onward.top);
      }
      return gone.flatMap((one) => plotsOf(one, false));
    },
    finish: () => found.flatMap((one) => plotsOf(one, true)),
  };
}
