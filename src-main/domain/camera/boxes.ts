import { clamp, DEGREES_PER_RADIAN } from '../axis';
import { project, type Calibration, type CameraBox, type Pixel } from './projection';
import { STANDARD_CLASSES, type StandardClass } from '../labels/classes';
import { cornersOf, footprintOf, offsetOn, type Footprint } from '../labels/footprint';
import { toGround, type GroundPoint, type RadarBox } from '../place';

/** A radar measures no height, and sees only part of an object's width. */
export interface BodySize {
  heightM: number;
  narrowestM: number;
  widestM: number;
}

const BODY_SIZES: Record<StandardClass, BodySize> = {
  car: { heightM: 1.5, narrowestM: 1.9, widestM: 4.6 },
  motorcycle: { heightM: 1.6, narrowestM: 0.9, widestM: 2.2 },
  pedestrian: { heightM: 1.7, narrowestM: 0.6, widestM: 0.8 },
  truck: { heightM: 3.2, narrowestM: 2.6, widestM: 12 },
};
const ANY_BODY: BodySize = { heightM: 1.7, narrowestM: 0.7, widestM: 5 };

export function bodySizeOf(classId?: number): BodySize {
  return (classId !== undefined && BODY_SIZES[STANDARD_CLASSES[classId]]) || ANY_BODY;
}

export function widthMOf({ rangeM, azimuthExtentDeg }: RadarBox): number {
  return (rangeM * azimuthExtentDeg) / DEGREES_PER_RADIAN;
}

/** Further off its axis than this, a lens model with distortion folds back into the picture. */
const WIDEST_VIEW = 1.5;

/** Like `project`, but nothing for a point far outside the picture. */
export function projectNearView(
  camera: Calibration,
  place: Pick<RadarBox, 'rangeM' | 'azimuthDeg'>,
  upM = 0,
): Pixel | undefined {
  const point = { ...toGround(place), upM };
  const plain = project({ ...camera, distortion: [0, 0, 0, 0, 0] }, point);
  const isNear = plain && 2 * Math.abs(plain.xPx - camera.centreXPx) <= WIDEST_VIEW * camera.widthPx;
  return isNear ? project(camera, point) : undefined;
}

/** A corner nearer than this, or behind the camera, is taken to lie this far in front of it. */
const NEAREST_M = 0.5;

/** The box around a body with this footprint and height, which may reach past the picture's edges. */
export function projectBody(
  camera: Calibration,
  centre: GroundPoint,
  footprint: Footprint,
  heightM: number,
): CameraBox {
  return projectPrism(camera, cornersOf(centre, footprint), heightM);
}

/** Likewise for the part of a body that lies between the picture's sides. If none does, for all of it. */
export function projectShownPart(
  camera: Calibration,
  centre: GroundPoint,
  footprint: Footprint,
  heightM: number,
): CameraBox {
  const corners = cornersOf(centre, footprint);
  // Sutherland and Hodgman's clipping.
  const shown = [0, camera.widthPx].reduce((polygon, xPx) => {
    const sideDeg = camera.yawDeg + Math.atan2(xPx - camera.centreXPx, camera.focalXPx) * DEGREES_PER_RADIAN;
    const insidesM = polygon.map((corner) => (xPx === 0 ? 1 : -1) * offsetOn(camera, sideDeg, corner)[0]);
    return polygon.flatMap((from, index) => {
      const next = (index + 1) % polygon.length;
      const [to, share] = [polygon[next], insidesM[index] / (insidesM[index] - insidesM[next])];
      const crossing = {
        rightM: from.rightM + share * (to.rightM - from.rightM),
        forwardM: from.forwardM + share * (to.forwardM - from.forwardM),
      };
      return [...(insidesM[index] >= 0 ? [from] : []), ...(share > 0 && share < 1 ? [crossing] : [])];
    });
  }, corners);
  return projectPrism(camera, shown.length > 0 ? shown : corners, heightM);
}

function projectPrism(camera: Calibration, corners: GroundPoint[], heightM: number): CameraBox {
  const box = { leftPx: Infinity, topPx: Infinity, rightPx: -Infinity, bottomPx: -Infinity };
  const axis = toGround({ rangeM: 1, azimuthDeg: camera.yawDeg });
  const plain: Calibration = { ...camera, distortion: [0, 0, 0, 0, 0] };
  const isDistorted = camera.distortion.some(Boolean);
  for (const { rightM, forwardM } of corners) {
    const depthM = (rightM - camera.rightM) * axis.rightM + (forwardM - camera.forwardM) * axis.forwardM;
    const pushM = Math.max(0, NEAREST_M - depthM);
    for (const upM of [0, heightM]) {
      const point = { rightM: rightM + pushM * axis.rightM, forwardM: forwardM + pushM * axis.forwardM, upM };
      const straight = project(plain, point) ?? { xPx: camera.centreXPx, yPx: -camera.heightPx };
      const isNear =
        Math.hypot(straight.xPx - camera.centreXPx, straight.yPx - camera.centreYPx) <=
        (WIDEST_VIEW * camera.widthPx) / 2;
      const { xPx, yPx } = (isDistorted && isNear && project(camera, point)) || straight;
      [box.leftPx, box.rightPx] = [Math.min(box.leftPx, xPx), Math.max(box.rightPx, xPx)];
      [box.topPx, box.bottomPx] = [Math.min(box.topPx, yPx), Math.max(box.bottomPx, yPx)];
    }
  }
  return box;
}

/** Where a body of its class's size, standing at a radar box, appears in the picture; nothing if it is out of view. */
export function projectBox(
  camera: Calibration,
  box: RadarBox & Partial<Footprint>,
  classId?: number,
): CameraBox | undefined {
  const { heightM, narrowestM, widestM } = bodySizeOf(classId);
  const [foot, head] = [0, heightM].map((upM) => projectNearView(camera, box, upM));
  if (!foot || !head) return undefined;
  const centrePx = (foot.xPx + head.xPx) / 2;
  const halfWidthPx = (clamp(widthMOf(box), narrowestM, widestM) * (foot.yPx - head.yPx)) / heightM / 2;
  const footprint = footprintOf(box);
  const whole = footprint
    ? projectBody(camera, toGround(box), footprint, heightM)
    : { leftPx: centrePx - halfWidthPx, topPx: head.yPx, rightPx: centrePx + halfWidthPx, bottomPx: foot.yPx };
  const shown = {
    leftPx: Math.max(0, whole.leftPx),
    topPx: Math.max(0, whole.topPx),
    rightPx: Math.min(camera.widthPx, whole.rightPx),
    bottomPx: Math.min(camera.heightPx, whole.bottomPx),
  };
  return shown.rightPx > shown.leftPx && shown.bottomPx > shown.topPx ? shown : undefined;
}

const FAR_M = 1000;
const BISECTIONS = 20;

/** The radar's azimuth of what appears in a column of the picture, if it lies at that range. */
export function bearingAt(camera: Calibration, xPx: number, rangeM = FAR_M): number {
  let [leftDeg, rightDeg] = [camera.yawDeg - 90, camera.yawDeg + 90];
  for (let step = 0; step < BISECTIONS; step++) {
    const azimuthDeg = (leftDeg + rightDeg) / 2;
    const pixel = projectNearView(camera, { rangeM, azimuthDeg }, camera.heightM);
    if (pixel ? pixel.xPx < xPx : azimuthDeg < camera.yawDeg) leftDeg = azimuthDeg;
    else rightDeg = azimuthDeg;
  }
  return (leftDeg + rightDeg) / 2;
}
