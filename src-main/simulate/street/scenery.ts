import { range } from 'd3-array';
import { SIDES } from './actor';
import { HOUSE_FRONT_M, type House, KERB_M, LANE_M, type Prop, SIGHT_M } from './roadside';
import { endPanel, patch, pick, rod, type Shape, sidePanel } from './shapes';

// These shapes are in the street's own frame.

const WALLS = ['#d9b99b', '#b5654a', '#e8dcc5', '#a9b4bd', '#c98f65', '#d8c37f', '#9c5a4c'];
const SHOPS = ['#27496d', '#7b2d26', '#2d6a4f', '#3d3d46'];
const LEAVES = ['#3f7436', '#4d8a3d', '#62a049'];
const STOREY_M = 3.1;
const DASH_M = 6;
const SLAB_M = 1.5;
const HORIZON_M = 2000;

/** The road and its pavements, from `fromM` on. */
export function roadShapes(fromM: number): Shape[] {
  const ahead: [number, number] = [fromM, fromM + HORIZON_M];
  const every = (stepM: number, reachM: number): number[] =>
    range(Math.floor(fromM / stepM) * stepM, fromM + reachM, stepM);
  const strips = SIDES.flatMap((side) => {
    const across = (innerM: number, outerM: number): [number, number] => [side * innerM, side * outerM];
    return [
      patch('#b7b2a8', across(KERB_M, HORIZON_M), ahead),
      ...every(SLAB_M, 40).map((atM) => patch('#a39e94', across(KERB_M, HOUSE_FRONT_M), [atM, atM + 0.04])),
      patch('#d6d3cc', across(KERB_M, KERB_M + 0.2), ahead),
      patch('#3c3f44', across(KERB_M - 0.12, KERB_M), ahead),
      ...[-0.8, 0.8].map((offsetM) =>
        patch('#00000010', across(LANE_M + offsetM - 0.25, LANE_M + offsetM + 0.25), ahead),
      ),
      ...every(DASH_M, SIGHT_M).map((atM) =>
        patch('#ecebe4', across(LANE_M / 2 - 0.07, LANE_M / 2 + 0.07), [atM, atM + DASH_M / 2]),
      ),
    ];
  });
  return [patch('#5b5f66', [-KERB_M, KERB_M], ahead), ...strips];
}

export function houseShapes({ side, fromM, toM, storeys, style }: House): Shape[] {
  const frontM = side * HOUSE_FRONT_M;
  const heightM = storeys * STOREY_M + 0.8;
  const panel = (colour: string, along: [number, number], up: [number, number]): Shape =>
    sidePanel(colour, -side, frontM, along, up);
  const bays = Math.round((toM - fromM) / 2.8);
  const bayM = (toM - fromM) / bays;
  const openings = range(bays).flatMap((bay) => {
    const middleM = fromM + (bay + 0.5) * bayM;
    const around = (halfM: number): [number, number] => [middleM - halfM, middleM + halfM];
    const windows = range(1, storeys).flatMap((storey) => {
      const sillM = storey * STOREY_M + 0.8;
      return [
        panel('#f3efe6', around(0.68), [sillM - 0.12, sillM + 1.7]),
        panel('#4d6a85', around(0.55), [sillM, sillM + 1.58]),
      ];
    });
    return [
      bay === 1 ? panel('#43302a', around(0.6), [0, 2.3]) : panel('#5d7a92', around(1.05), [0.6, 2.3]),
      ...windows,
    ];
  });
  return [
    endPanel(pick(WALLS, style), -1, fromM, [frontM, frontM + side * 12], [0, heightM]),
    panel(pick(WALLS, style), [fromM, toM], [0, heightM]),
    panel('#00000038', [fromM, toM], [heightM - 0.35, heightM]),
    panel('#00000028', [fromM, toM], [0, 0.4]),
    panel(pick(SHOPS, style), [fromM + 0.3, toM - 0.3], [2.5, 3.1]),
    ...openings,
  ];
}

export function propShapes({ kind, rightM, forwardM, style }: Prop): Shape[] {
  if (kind === 'lamp') {
    const tipM = rightM - Math.sign(rightM) * 1.3;
    return [
      rod('#3b4148', 0.06, [rightM, forwardM, 0], [rightM, forwardM, 6], [tipM, forwardM, 6.4]),
      rod('#e9ecef', 0.1, [tipM - 0.2, forwardM, 6.35], [tipM + 0.2, forwardM, 6.35]),
    ];
  }
  const crown = range(18).map((clump) => {
    const [turnRad, reachM] = [2.4 * clump + 9 * style, 1.05 * Math.sqrt(1 - clump / 17)];
    return rod(LEAVES[Math.floor(clump / 6)], 0.62 - clump / 70, [
      rightM + reachM * Math.cos(turnRad),
      forwardM,
      4.8 + style + reachM * Math.sin(turnRad),
    ]);
  });
  return [rod('#5a4434', 0.11, [rightM, forwardM, 0.05], [rightM, forwardM, 4.8]), ...crown];
}
