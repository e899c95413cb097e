import { DEGREES_PER_RADIAN, wrapAroundZero } from '@main/domain/axis';
import { fieldOfViewOf, withFieldOfView } from '@main/domain/camera/calibration';
import type { Calibration } from '@main/domain/camera/projection';
import { usualBodyOf } from '@main/domain/labels/bodies';
import { cutsOf, distanceOf, middleOf, widthOf } from '@main/tracking/fusion/camera-readings';
import { isSameFamily } from '@main/tracking/fusion/link-boxes';
import type { Blip, Look, Picture, SeenBox } from '@main/tracking/fusion/looks';
import { spreadOver } from '@main/tracking/fusion/shape';
import { bisector, greatest, range } from 'd3-array';
import type { Alignment, Freedom } from './fit';

// Nobody has said which box is which echo. So every field of view, turn and clock offset is tried, and the one wins
// under which the most boxes have a moving echo at their bearing, and at the distance that their height gives.

const FIELDS_OF_VIEW_DEG = range(20, 131, 3);
const TURN = { widestDeg: 40, stepDeg: 1 };
const OFFSETS_S = range(-2, 2.01, 0.25);
/** A handful of boxes fit some other object's echoes at one offset or another. */
const FEWEST_BOXES_FOR_OFFSET = 10;
const MOST_PICTURES = 40;
const MOST_BLIPS = 60;
const FAINTEST_DB = 8;
const ERROR = { bearingDeg: 2, widthShare: 0.25, logRange: 0.1 };
const GATE = 9;
/** Over which stray peaks spread, in degrees times the logarithm of range. */
const FIELD = 120 * 2;
const MIXED_UP_SHARE = 0.3;
/** Most rigs look ahead and keep time. This decides where there are few boxes. */
const PRIOR = { anyOffset: 3, offsetS: 0.3, turnDeg: 12 };
/** As shares of the score, which has no scale of its own: boxes of one object are not independent. */
const DOUBT = { anyOffset: 0.02, perS: 0.01, perDeg: 0.004 };

type Voter = ReturnType<typeof bodiesOf>;

export function searchAlignment(
  start: Calibration,
  freedom: Freedom,
  looks: Look[],
  pictures: Picture[],
  hasDoppler: boolean,
): Alignment {
  const sampled = spreadOver(
    pictures.filter(({ boxes }) => boxes.length > 0),
    MOST_PICTURES,
  );
  const classNames = [...new Set(sampled.flatMap(({ boxes }) => boxes.map(({ className }) => className)))];
  const voters = sampled.map(({ boxes }) =>
    boxes.filter((box) => !Object.values(cutsOf(start, box)).some(Boolean)).map((box) => bodiesOf(box, classNames)),
  );
  const { center } = bisector((look: Look) => look.timeS);
  const cameras = freedom.zoom ? FIELDS_OF_VIEW_DEG.map((degrees) => withFieldOfView(start, degrees)) : [start];
  const mostSteps = freedom.yawDeg ? TURN.widestDeg / TURN.stepDeg : 0;
  const turnsDeg = range(-mostSteps, mostSteps + 1).map((step) => step * TURN.stepDeg);

  // A scanning radar also looks behind the camera.
  const widestDeg = fieldOfViewOf(cameras[cameras.length - 1]) / 2 + mostSteps * TURN.stepDeg;
  const mayShow = ({ azimuthDeg }: Blip): boolean =>
    Math.abs(wrapAroundZero(azimuthDeg - start.yawDeg, 360)) <= widestDeg;

  const isClockOpen = freedom.clockS > 0 && looks.length > 1 && voters.flat().length >= FEWEST_BOXES_FOR_OFFSET;
  const tried = (isClockOpen ? OFFSETS_S : [0]).flatMap((clockOffsetS) => {
    const blips = sampled.map(({ timeS }) => {
      const look = looks[center(looks, timeS + clockOffsetS)];
      if (Math.abs(look.timeS - timeS - clockOffsetS) > OFFSETS_S[1] - OFFSETS_S[0]) return [];
      return look.blips
        .filter((blip) => (blip.isMoving || !hasDoppler) && blip.snrDb >= FAINTEST_DB && mayShow(blip))
        .slice(0, MOST_BLIPS);
    });
    const trust = clockOffsetS === 0 ? 1 : 1 - DOUBT.anyOffset - DOUBT.perS * Math.abs(clockOffsetS);
    return cameras.map((camera) => {
      const scores = new Float64Array(turnsDeg.length);
      voters.forEach((boxes, index) => vote(camera, boxes, blips[index], turnsDeg, scores));
      const options = turnsDeg.map((turnDeg, index) => ({
        camera,
        turnDeg,
        clockOffsetS,
        score: scores[index] * trust * (1 - DOUBT.perDeg * Math.abs(turnDeg)) - oddityOf(turnDeg, clockOffsetS),
      }));
      return greatest(options, ({ score }) => score) ?? options[0];
    });
  });
  const best = greatest(tried, ({ score }) => score);
  if (!best || best.score <= 0) return { camera: start, clockOffsetS: 0 };
  return { camera: { ...best.camera, yawDeg: start.yawDeg + best.turnDeg }, clockOffsetS: best.clockOffsetS };
}

/** As a negative log probability. */
function oddityOf(turnDeg: number, clockOffsetS: number): number {
  const ofClock = clockOffsetS === 0 ? 0 : PRIOR.anyOffset + Math.abs(clockOffsetS) / PRIOR.offsetS;
  return ofClock + (turnDeg / PRIOR.turnDeg) ** 2 / 2;
}

/** What a box may show: its class's body or, less likely, that of a class which the detector mixes up with it. */
function bodiesOf(box: SeenBox, classNames: string[]): { box: SeenBox; share: number }[] {
  return classNames
    .filter((name) => isSameFamily(name, box.className))
    .map((className) => ({ box: { ...box, className }, share: className === box.className ? 1 : MIXED_UP_SHARE }));
}

/** Adds each box's log odds under each turn to the scores. `blips` are strongest first. */
function vote(camera: Calibration, boxes: Voter[], blips: Blip[], turnsDeg: number[], scores: Float64Array): void {
  const odds = new Float64Array(turnsDeg.length);
  for (const bodies of boxes) {
    odds.fill(0);
    for (const { box, share } of bodies) {
      const slope = (middleOf(box) - camera.centreXPx) / camera.focalXPx;
      const rangeM = distanceOf(camera, box);
      const bearingDeg = camera.yawDeg + Math.atan(slope) * DEGREES_PER_RADIAN;
      const widthDeg = (widthOf(box) / camera.focalXPx / (1 + slope ** 2)) * DEGREES_PER_RADIAN;
      const errorDeg = Math.hypot(ERROR.bearingDeg, ERROR.widthShare * widthDeg);
      const rangeError = Math.hypot(usualBodyOf(box.className).heightSpread, ERROR.logRange);
      blips.forEach((blip, stronger) => {
        const rangeMisfit = (Math.log(blip.rangeM / rangeM) / rangeError) ** 2;
        if (rangeMisfit > GATE) return;
        const offDeg = wrapAroundZero(blip.azimuthDeg - bearingDeg, 360);
        // Against the chance that a peak as strong as this lies there anyway.
        const most = (share * FIELD) / (1 + stronger) / (2 * Math.PI * errorDeg * rangeError);
        for (let index = 0; index < odds.length; index++) {
          const misfit = rangeMisfit + ((offDeg - turnsDeg[index]) / errorDeg) ** 2;
          if (misfit < GATE) odds[index] = Math.max(odds[index], most * Math.exp(-misfit / 2));
        }
      });
    }
    for (let index = 0; index < odds.length; index++) if (odds[index] > 0) scores[index] += Math.log1p(odds[index]);
  }
}
