import { DEGREES_PER_RADIAN } from '@main/domain/axis';
import { projectBody } from '@main/domain/camera/boxes';
import type { Calibration, CameraBox } from '@main/domain/camera/projection';
import { usualBodyOf, type UsualBody } from '@main/domain/labels/bodies';
import { centreOf } from '@main/tracking/fusion/body';
import type { Step } from '@main/tracking/fusion/branches';
import { cutsOf, heightOf, middleOf, widthOf } from '@main/tracking/fusion/camera-readings';
import type { Footage } from '@main/tracking/fusion/looks';
import { smoothed, type FusedTrack } from '@main/tracking/fusion/refine';
import { spreadOver } from '@main/tracking/fusion/shape';
import { mean, sort } from 'd3-array';
import { mostProbableCamera, softened, type Alignment, type Freedom } from './fit';

/**
 * Some boxes of a moving object, each with its time by the camera's clock and the step at which the radar alone had it.
 * Another offset moves that step along its course: choosing a new one would make the misses jump, and stall the fit.
 */
interface Witness {
  usual: UsualBody;
  boxes: { box: CameraBox; timeS: number; step: Step }[];
}

const MOST = { objects: 16, boxes: 10 };
const ERROR = { bearingDeg: 0.8, widthShare: 0.12, logHeight: 0.05, logWidth: 0.08, slopeDeg: 0.4, footShare: 0.04 };
/** Clocks are taken to agree unless an offset takes this much off the summed squares. */
const PLAIN_OFFSET = 12;

/**
 * The camera and clock offset under which the radar's paths best land on their boxes, and the number of objects that
 * showed it. The tracks were fused under `current`.
 */
export function fitToTracks(
  footage: Footage,
  tracks: FusedTrack[],
  start: Calibration,
  freedom: Freedom,
  current: Alignment,
): Alignment & { objects: number } {
  const all = tracks.flatMap((track) => witnessOf(footage, track, current.clockOffsetS));
  const witnesses = sort(all, ({ boxes }) => -boxes.length).slice(0, MOST.objects);
  if (witnesses.length === 0) return { camera: start, clockOffsetS: 0, objects: 0 };
  const fit = (free: Freedom): Alignment & { cost: number } =>
    mostProbableCamera(start, free, current, (tried) =>
      witnesses.flatMap((one) => missesOf(one, tried, current.camera)),
    );
  const [inStep, offset] = [fit({ ...freedom, clockS: 0 }), freedom.clockS ? fit(freedom) : undefined];
  const { camera, clockOffsetS } = offset && offset.cost < inStep.cost - PLAIN_OFFSET ? offset : inStep;
  return { camera, clockOffsetS, objects: witnesses.length };
}

function witnessOf(footage: Footage, { className, steps }: FusedTrack, clockOffsetS: number): Witness[] {
  const isTelling = ({ isBacked, echo }: Step): boolean => (footage.usesDoppler ? isBacked : !!echo);
  const boxes = steps.flatMap((step, index) => {
    const { box, look } = step;
    if (!box || !isTelling(step) || Object.values(cutsOf(footage.camera, box)).some(Boolean)) return [];
    return { box, index, timeS: look.timeS + (look.picture?.lagS ?? 0) - clockOffsetS };
  });
  // A parked car may have had a passing ghost for a moment.
  if (boxes.length === 0 || 4 * steps.filter(isTelling).length < steps.filter(({ echo }) => echo).length) return [];
  const path = smoothed(footage, steps, { usesCamera: false });
  return [
    {
      usual: usualBodyOf(className),
      boxes: spreadOver(boxes, MOST.boxes).map((one) => ({ ...one, step: path[one.index] })),
    },
  ];
}

/** In deviations. What an object's boxes all miss by, as a tall car's do in height, counts only once. */
function missesOf({ usual, boxes }: Witness, { camera, clockOffsetS }: Alignment, near: Calibration): number[] {
  const pxPerDeg = near.focalXPx / DEGREES_PER_RADIAN;
  const misses = boxes.map(({ box, timeS, step }) => {
    const { estimate, footprint, look } = step;
    const [[rightM, forwardM, rightMps, forwardMps], lagS] = [estimate.mean, timeS + clockOffsetS - look.timeS];
    const centre = centreOf([rightM + lagS * rightMps, forwardM + lagS * (forwardMps - look.radarSpeedMps)]);
    const expected = projectBody(camera, centre, footprint, usual.heightM);
    return [
      (middleOf(box) - middleOf(expected)) / Math.hypot(ERROR.bearingDeg * pxPerDeg, ERROR.widthShare * widthOf(box)),
      Math.log(heightOf(box) / heightOf(expected)) / ERROR.logHeight,
      (box.bottomPx - expected.bottomPx) / Math.hypot(ERROR.slopeDeg * pxPerDeg, ERROR.footShare * heightOf(box)),
      Math.log(widthOf(box) / widthOf(expected)) / ERROR.logWidth,
    ];
  });
  return [1, usual.heightSpread / ERROR.logHeight, 1, usual.lengthSpread / ERROR.logWidth]
    .flatMap((sharedError, part) => {
      const shared = mean(misses, (miss) => miss[part]) ?? 0;
      return [shared / Math.hypot(sharedError, boxes.length ** -0.5), ...misses.map((miss) => miss[part] - shared)];
    })
    .map(softened);
}
