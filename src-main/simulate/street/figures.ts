import { type Actor, type Moment, placer, SIDES, type Vector, type Wheel, wheelsOf } from './actor';
import { ridingSkeleton, type Skeleton, walkingSkeleton } from './gait';
import { box, centreOfPoints, circle, endPanel, inset, pick, rod, type Shape, sidePanel, solid } from './shapes';

const PAINTS = ['#c8372d', '#2463b0', '#e9ecef', '#39424e', '#e0a526', '#2f8f6b', '#9aa5b1'];
const TOPS = ['#d9480f', '#1c7ed6', '#f2c230', '#2b8a3e', '#c2255c', '#f1f3f5', '#7048e8'];
const TROUSERS = ['#27364f', '#2b2b30', '#54483a', '#3d5a80'];
const SKINS = ['#f1c7a3', '#d9a273', '#a06a42', '#6b4429'];
const [GLASS, TYRE, METAL, TRIM] = ['#24384a', '#17181b', '#b9c0c7', '#26292e'];
const [HEADLAMP, TAIL_LAMP, PLATE] = ['#fffbe0', '#ff2a1f', '#f4f4ee'];

/** An actor's shapes in its own frame, in the order in which to paint them. */
export function figureOf(actor: Actor, moment: Moment): Shape[] {
  const place = placer(actor, moment);
  const farToNear = (parts: Shape[][]): Shape[] =>
    parts
      .map((shapes) => ({ shapes, at: place(centreOfPoints(shapes.flatMap(({ points }) => points))) }))
      .sort((a, b) => Math.hypot(b.at.rightM, b.at.forwardM) - Math.hypot(a.at.rightM, a.at.forwardM))
      .flatMap(({ shapes }) => shapes);
  if (actor.class === 'pedestrian') return farToNear(person(walkingSkeleton(actor, moment.timeS), actor.style));
  if (actor.class === 'motorcycle')
    return farToNear([...motorcycle(actor), ...person(ridingSkeleton(), actor.style, pick(PAINTS, actor.style / 3))]);
  const wheels = wheelsOf(actor);
  const body =
    actor.class === 'car'
      ? car(actor)
      : [
          ...box(TRIM, 0.4 * actor.widthM, [-0.48 * actor.lengthM, 0.4 * actor.lengthM], [0.45, 1]),
          ...farToNear(truck(actor)),
        ];
  return [
    ...wheels.flatMap((wheel) => tyre(wheel, 0.26)),
    ...body,
    ...wheels.flatMap((wheel) => wheelFace(wheel, Math.sign(wheel.hub[0]))),
  ];
}

function person({ head, chest, pelvis, sides }: Skeleton, style: number, helmet?: string): Shape[][] {
  const [top, trousers, skin] = [pick(TOPS, style), pick(TROUSERS, style), pick(SKINS, style / 2)];
  const shifted = (ahead: number, up: number): Vector => [head[0], head[1] + ahead, head[2] + up];
  const limbs = sides.flatMap(({ hip, knee, foot, shoulder, elbow, hand }) => [
    [rod(trousers, 0.075, hip, knee, foot), rod(TYRE, 0.055, foot, [foot[0], foot[1] + 0.13, foot[2] - 0.02])],
    [rod(skin, 0.045, hand), rod(top, 0.052, shoulder, elbow, centreOfPoints([elbow, hand, hand]))],
  ]);
  return [
    ...limbs,
    [rod(top, 0.16, pelvis, chest), rod(top, 0.07, sides[0].shoulder, sides[1].shoulder)],
    [rod(helmet ?? '#33251c', helmet ? 0.15 : 0.11, shifted(-0.02, 0.02))],
    [rod(helmet ? GLASS : skin, 0.092, shifted(0.04, -0.02))],
  ];
}

function tyre({ hub: [side, ahead, up], radiusM }: Wheel, widthM: number): Shape[] {
  const middle = side - (Math.sign(side) * widthM) / 2;
  return solid(TYRE, circle([middle + widthM / 2, ahead, up], radiusM), middle);
}

function wheelFace({ hub, radiusM }: Wheel, facing: number): Shape[] {
  const disc = (colour: string, scale: number): Shape => ({
    colour,
    normal: [facing, 0, 0],
    points: circle(hub, radiusM * scale),
  });
  return [disc(TYRE, 1), disc(METAL, 0.58), disc(TRIM, 0.2)];
}

/** Lamps, grille and number plates on the two ends. */
function endDetails(end: number, { lengthM, widthM }: Actor, up: number): Shape[] {
  const panel = (colour: string, left: number, right: number, low: number, high: number): Shape =>
    endPanel(colour, end, (end * lengthM) / 2, [left * widthM, right * widthM], [up + low, up + high]);
  return [
    panel(TRIM, -0.5, 0.5, -0.4, -0.26),
    ...(end > 0 ? [panel(TRIM, -0.22, 0.22, -0.12, 0.08)] : []),
    ...SIDES.map((side) => panel(end > 0 ? HEADLAMP : TAIL_LAMP, 0.27 * side, 0.47 * side, -0.06, 0.09)),
    panel(PLATE, -0.13, 0.13, -0.28, -0.16),
  ];
}

function car(actor: Actor): Shape[] {
  const { lengthM, widthM, heightM, style } = actor;
  const paint = pick(PAINTS, style);
  const outline = (...points: Vector[]): Vector[] =>
    points.map(([side, ahead, up]) => [side * widthM, ahead * lengthM, up * heightM]);
  const tail = pick([-0.36, -0.47], style / 5);
  const body = solid(
    paint,
    outline(
      [0.5, -0.5, 0.16],
      [0.5, 0.5, 0.16],
      [0.5, 0.5, 0.52],
      [0.49, 0.44, 0.58],
      [0.48, 0.2, 0.65],
      [0.48, -0.47, 0.65],
      [0.5, -0.5, 0.58],
    ),
  );
  const cabin = solid(paint, outline([0.48, tail, 0.65], [0.48, 0.22, 0.65], [0.38, 0.05, 1], [0.38, tail + 0.12, 1]));
  const windows = cabin
    .filter(({ normal }) => Math.abs(normal?.[2] ?? 0) < 0.99)
    .map((face) => inset(face, GLASS, 0.82));
  const pillars = SIDES.map((side): Shape => ({
    colour: paint,
    normal: [side, 0, 0],
    points: outline(
      [0.48 * side, -0.1, 0.65],
      [0.48 * side, -0.07, 0.65],
      [0.38 * side, -0.08, 1],
      [0.38 * side, -0.1, 1],
    ),
  }));
  return [...body, ...cabin, ...windows, ...pillars, ...SIDES.flatMap((end) => endDetails(end, actor, 0.44 * heightM))];
}

function truck(actor: Actor): Shape[][] {
  const { lengthM, widthM, heightM, style } = actor;
  const [half, front] = [widthM / 2, lengthM / 2];
  const [cabBack, roof] = [front - 1.7, 0.82 * heightM];
  const paint = pick(PAINTS, style);
  const cab = [
    ...solid(paint, [
      [half, cabBack, 0.45],
      [half, front, 0.45],
      [half, front, roof - 0.15],
      [half, front - 0.25, roof],
      [half, cabBack, roof],
    ]),
    endPanel(GLASS, 1, front, [-0.88 * half, 0.88 * half], [1.5, roof - 0.25]),
    ...SIDES.map((side) => sidePanel(GLASS, side, side * half, [front - 1.1, front - 0.15], [1.5, roof - 0.3])),
    ...endDetails(1, actor, 0.9),
  ];
  const cargo = [
    ...box(pick(['#f1f3f5', '#dfe5ea', '#ece3cf'], style / 7), half, [-front, cabBack - 0.15], [1, heightM]),
    ...SIDES.map((side) => sidePanel(pick(TOPS, style), side, side * half, [0.3 - front, cabBack - 0.45], [1.6, 2.1])),
    ...[-0.5, 0, 0.5].map((at) =>
      endPanel('#8d959d', -1, -front, [at * half - 0.02, at * half + 0.02], [1.05, heightM - 0.1]),
    ),
    endPanel(TRIM, -1, -front, [-half, half], [0.55, 1]),
    ...endDetails(-1, actor, 0.85),
  ];
  return [cab, cargo];
}

function motorcycle(actor: Actor): Shape[][] {
  const paint = pick(PAINTS, actor.style);
  const wheels = wheelsOf(actor);
  return [
    ...wheels.map((wheel) => [...tyre(wheel, 0.16), ...SIDES.flatMap((side) => wheelFace(wheel, side))]),
    [rod(TRIM, 0.2, [0, -0.15, 0.48], [0, 0.2, 0.48]), rod(paint, 0.17, [0, 0.05, 0.8], [0, 0.35, 0.84])],
    [rod(paint, 0.12, [0, -0.3, 0.74], [0, -0.8, 0.84])],
    [rod(TAIL_LAMP, 0.06, [-0.04, -0.93, 0.83], [0.04, -0.93, 0.83])],
    [rod(METAL, 0.05, [0.18, -0.2, 0.33], [0.2, -0.85, 0.45])],
    ...SIDES.map((side) => [rod(METAL, 0.03, [0.1 * side, wheels[0].hub[1], 0.32], [0.1 * side, 0.45, 1])]),
    [rod(TRIM, 0.025, [-0.38, 0.44, 1.08], [0.38, 0.44, 1.08]), rod(paint, 0.16, [0, 0.55, 0.92])],
    [rod(HEADLAMP, 0.09, [0, 0.72, 0.9])],
  ];
}
