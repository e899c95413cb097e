import type { Lattice, State } from './lattice';
import type { Cell, CellReader } from './likelihoods';

/** A state in one frame, at the end of the best path that leads to it. */
export interface Node extends State, Cell {
  frame: number;
  /** The path's log likelihood ratio. */
  score: number;
  parent?: Node;
}

/** Viterbi's algorithm over the few best states, from where the search found a target, forward or back in time. */
export interface Follower {
  /** The likeliest state now. */
  readonly top: Node;
  /** Takes the next frame in its direction. False once the target has gone. */
  step(frame: number, cellAt: CellReader): boolean;
  /** Up to where the evidence was highest, last first. `isCutOff` where the frames ran out before the target did. */
  path(isCutOff: boolean): Node[];
}

const KEPT = { states: 64, depth: 9 };
/** Noise takes this much from a path in about forty frames. */
const GONE = 15;
/** That a target ends just before the frames do is itself this unlikely. */
const ENDING = 5;

export function follower(lattice: Lattice, seeds: Node[]): Follower {
  const { beams, rows, gates, chances, travelAt } = lattice;
  const [stay, wander, turn, drift] = [chances.stay, chances.wander, chances.turn, chances.drift].map(Math.log);
  const moves = [
    [0, 0, 0, stay],
    ...[-1, 1].flatMap((way) => [
      [0, 0, way, wander],
      [0, way, 0, turn],
      [way, 0, 0, stay + drift],
    ]),
  ];
  let [kept, best] = [seeds, seeds[0]];
  return {
    get top() {
      return kept[0];
    },
    step(frame, cellAt) {
      const reached = new Map<number, Node>();
      for (const parent of kept) {
        const travelled = parent.gate + travelAt(frame, parent.row) - travelAt(parent.frame, parent.row);
        for (const [beamStep, rowStep, gateStep, logChance] of moves) {
          const [beam, row, gate] = [parent.beam + beamStep, parent.row + rowStep, travelled + gateStep];
          if (beam < 0 || beam >= beams || row < 0 || row >= rows || gate < 0 || gate >= gates.length) continue;
          const { level, logRatio } = cellAt({ beam, row, gate });
          const [key, score] = [(beam * rows + row) * gates.length + gate, parent.score + logChance + logRatio];
          if (score > (reached.get(key)?.score ?? -Infinity))
            reached.set(key, { frame, beam, row, gate, level, logRatio, score, parent });
        }
      }
      if (reached.size === 0) return false;
      const sorted = [...reached.values()].sort((a, b) => b.score - a.score);
      kept = sorted.slice(0, KEPT.states).filter(({ score }) => score > sorted[0].score - KEPT.depth);
      if (kept[0].score > best.score) best = kept[0];
      return kept[0].score > best.score - GONE;
    },
    path(isCutOff) {
      const nodes: Node[] = [];
      const last = isCutOff && kept[0].score + ENDING > best.score ? kept[0] : best;
      for (let node: Node | undefined = last; node; node = node.parent) nodes.push(node);
      return nodes;
    },
  };
}
