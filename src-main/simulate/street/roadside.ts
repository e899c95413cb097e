import type { GroundPoint } from '@main/domain/place';
import type { Random } from '@main/signal/random';
import { SIDES } from './actor';

/** Three lanes, of which the radar has the middle one to itself; then pavements and house fronts. */
export const LANE_M = 3.3;
export const KERB_M = 1.5 * LANE_M;
export const HOUSE_FRONT_M = 9.5;
/** How far down the street the camera sees. */
export const SIGHT_M = 160;

export interface House {
  side: number;
  fromM: number;
  toM: number;
  storeys: number;
  style: number;
}

export interface Prop extends GroundPoint {
  kind: 'tree' | 'lamp';
  style: number;
}

export interface Roadside {
  houses: House[];
  props: Prop[];
  /** What the radar sees of them. */
  reflectors: (GroundPoint & { rcsM2: number })[];
}

export function makeRoadside(lengthM: number, random: Random): Roadside {
  const roadside: Roadside = { houses: [], props: [], reflectors: [] };
  for (const side of SIDES) {
    for (let fromM = 0; fromM < lengthM;) {
      const toM = fromM + random.uniform(8, 15);
      roadside.houses.push({ side, fromM, toM, storeys: 2 + random.integer(3), style: random.uniform() });
      fromM = toM;
    }
    for (let forwardM = random.uniform(6, 12), count = 0; forwardM < lengthM; forwardM += random.uniform(9, 13)) {
      const prop: Prop = {
        kind: count++ % 2 ? 'lamp' : 'tree',
        rightM: side * (KERB_M + 0.5),
        forwardM,
        style: random.uniform(),
      };
      roadside.props.push(prop);
      roadside.reflectors.push({ rightM: prop.rightM, forwardM, rcsM2: prop.kind === 'lamp' ? 1.5 : 0.4 });
    }
    // Door frames, sills and drainpipes: a flat wall itself mirrors the beam away.
    for (let forwardM = 0; forwardM < lengthM; forwardM += random.uniform(0.5, 3)) {
      roadside.reflectors.push({ rightM: side * HOUSE_FRONT_M, forwardM, rcsM2: 10 ** random.uniform(-1.7, 0) });
    }
  }
  return roadside;
}
