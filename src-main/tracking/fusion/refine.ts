import { fastestMpsOf, usualBodyOf } from '@main/domain/labels/bodies';
import { keepingNearSide, type Footprint } from '@main/domain/labels/footprint';
import { clamp } from '@main/domain/axis';
import { fromGround, toGround } from '@main/domain/place';
import { cumsum, greatest, least, maxIndex, median, quantile, sum } from 'd3-array';
import { advance, independent, type Estimate } from '../core/filter';
import { smooth } from '../core/smoother';
import { bodyMotion, centreOf, courseOf, LOG_HEIGHT, robustSquare, speedOf, weigh } from './body';
import { branchOn, stepsOf, type Branch, type Clues, type Step } from './branches';
import { boxReader, heightOf } from './camera-readings';
import { heldHeadings } from './heading';
import { addVote, isCarried, usualShapeOf } from './link-boxes';
import type { Footage, SeenBox, Sensors } from './looks';
import { echoReadings, viewOf, type Claim } from './radar-readings';
import { ownersFor } from './roadside';
import { fitShape } from './shape';

/** One object over consecutive frames, each step smoothed with all the others. */
export interface FusedTrack {
  className: string;
  steps: Step[];
  /** It never moves. */
  isParked: boolean;
}

type ShapeAt = (frame: number) => Clues['shape'];

/** Of a frame. */
export type OthersAt = (frame: number) => Claim[];

/**
 * With its boxes known, an object is followed both ways from where it is surest, and then again at the size and headings
 * that this showed. Each way it goes on beyond its boxes for as long as it has a moving echo of its own.
 */
export function refine(footage: Footage, rough: Step[], othersAt: OthersAt): FusedTrack {
  const boxed = rough.filter(({ box }) => box);
  const boxes = new Map(boxed.map(({ look, box }) => [look.frame, box as SeenBox]));
  const className = classOf(boxed);
  let ownerOf = ownersFor(footage, rough);
  const [first, last] = [boxed[0], boxed[boxed.length - 1]];

  function follow(from: Step, direction: 1 | -1, shapeAt: ShapeAt, mayRestart: boolean): Step[] {
    const until = direction > 0 ? last : first;
    const start = { ...from, estimate: loosened(from.estimate, 3), earlier: undefined, echoCount: 1 };
    let guesses: Branch[] = [{ estimate: start.estimate, cost: 0, hits: [start] }];
    // One that stood when it was last seen is there for as long as its still echo is.
    let isStanding = false;
    const isHeld = (step: Step): boolean =>
      isCarried(footage, step) || (isStanding && !!step.echo?.isOwn && !step.echo.isShared);
    let [timeS, seenFrame] = [from.look.timeS, from.look.frame];
    for (let frame = from.look.frame; footage.looks[frame]; frame += direction) {
      const [look, box] = [footage.looks[frame], boxes.get(frame)];
      const isBeyond = direction * (frame - until.look.frame) > 0;
      if (
        isBeyond &&
        Math.abs(look.timeS - footage.looks[seenFrame].timeS) > BEYOND_BOXES.patienceS &&
        Math.abs(frame - seenFrame) > 2
      )
        break;
      const motion = bodyMotion(look.timeS - timeS, look.radarSpeedMps, isBeyond ? BEYOND_BOXES.agility : 1);
      for (const guess of guesses) guess.estimate = advance(guess.estimate, motion(guess.estimate.mean));
      const clues = {
        look,
        box,
        shape: shapeAt(frame),
        fastestMps: fastestMpsOf(className),
        others: othersAt(frame),
        ownerOf,
        mayRestart,
      };
      guesses = branchOn(footage, guesses, clues);
      timeS = look.timeS;
      if (box) isStanding = speedOf(guesses[0].estimate.mean) < PARKED.fastestMps;
      if (box || isHeld(guesses[0].hits[0])) seenFrame = frame;
    }
    return withoutLooseEnd(stepsOf(guesses[0]).slice(1), isHeld);
  }

  function bothWays(from: Step, shapeAt: ShapeAt, mayRestart: boolean): Step[] {
    const earlier = follow(from, -1, shapeAt, mayRestart).slice(1).reverse();
    return smoothed(footage, [...earlier, ...follow(from, 1, shapeAt, mayRestart)]);
  }

  const usual = usualShapeOf(className);
  const sketch = bothWays(surestOf(rough), () => usual, true);
  ownerOf = ownersFor(footage, sketch);
  const courses = sketch.map(({ estimate }) => courseOf(estimate, usual));
  const faced = withFootprints(sketch, usual, heldHeadings(courses, 0));
  const isTurnable = courses.every((course) => course === undefined);
  const { headingDeg, ...size } = fitShape(footage, faced, usualBodyOf(className), isTurnable);
  const sized = withFootprints(faced, size, heldHeadings(courses, headingDeg));

  const shapeAt: ShapeAt = (frame) => sized[frame - sized[0].look.frame]?.footprint ?? size;
  const steps = bothWays(surestOf(sized), shapeAt, false);
  const isParked =
    steps.filter(({ isBacked }) => isBacked).length < PARKED.movingShare * steps.length &&
    (quantile(steps, 0.9, ({ estimate }) => speedOf(estimate.mean)) ?? 0) < PARKED.fastestMps;
  const isSteady = isParked && steps.every(({ look }) => look.radarSpeedMps === 0);
  return { className, isParked, steps: isSteady ? smoothed(footage, steps, { agility: PARKED.agility }) : steps };
}

const SURE_S = 0.75;

/** The step with a box around which the object's own echo is strongest and steadiest. Failing that, the largest box's. */
function surestOf(steps: Step[]): Step {
  const backed = steps.filter(({ isBacked }) => isBacked);
  const evidenceOf = ({ look: { timeS } }: Step): number =>
    sum(backed, ({ look, echo }) => (Math.abs(look.timeS - timeS) <= SURE_S ? echo?.snrDb : 0));
  const boxed = steps.filter(({ box }) => box);
  const byEcho = greatest(
    boxed.filter(({ isBacked }) => isBacked),
    evidenceOf,
  );
  return byEcho ?? greatest(boxed, ({ box }) => box && heightOf(box)) ?? steps[0];
}

/** How many deviations a body is taller than its class's usual one. */
export function tallnessOf(steps: Step[], className: string): number {
  const { heightM, heightSpread } = usualBodyOf(className);
  const logHeight = median(steps, ({ estimate }) => estimate.mean[LOG_HEIGHT]);
  return logHeight === undefined ? 0 : (logHeight - Math.log(heightM)) / heightSpread;
}

/** By the boxes' vote, and by the height where the radar has measured it. */
function classOf(boxed: Step[]): string {
  const votes = new Map<string, number>();
  for (const { box } of boxed) if (box) addVote(votes, box);
  const measured = boxed.filter(({ isBacked }) => isBacked);
  const costOf = ([name, vote]: [string, number]): number =>
    robustSquare(tallnessOf(measured, name)) - VOTE_WEIGHT * Math.log(vote);
  return least(votes, costOf)?.[0] ?? '';
}

/** Twice as many votes outweigh a height that is almost two deviations off. */
const VOTE_WEIGHT = 5;
/** With no box to hold it, a track that waits long or swerves freely ends up on somebody else. */
const BEYOND_BOXES = { patienceS: 0.55, agility: 0.6 };
const PARKED = { movingShare: 0.1, fastestMps: 0.7, agility: 0.02 };
/** Beyond the last box, a frame with no echo counts this much against one that has. */
const MISS_WEIGHT = 0.7;
const BETWEEN_PICTURES_S = 0.65;

function withoutLooseEnd(steps: Step[], isHeld: (step: Step) => boolean): Step[] {
  const lastBoxed = steps.findLastIndex(({ box }) => box);
  const end = steps.slice(lastBoxed);
  // Until a second picture has missed it, nothing says that it is gone, so a doubtful echo will do.
  const [, secondMiss = Infinity] = end.flatMap(({ look }, index) => (index > 0 && look.picture ? index : []));
  const isDue = (index: number): boolean =>
    Math.abs(end[index].look.timeS - end[0].look.timeS) <= BETWEEN_PICTURES_S && index < secondMiss;
  const support = cumsum(end, (step, index) =>
    step.isBacked || isHeld(step) || (step.echo && isDue(index)) ? 1 : -MISS_WEIGHT,
  );
  return steps.slice(0, lastBoxed + maxIndex(support) + 1);
}

function loosened({ mean, covariance }: Estimate, factor: number): Estimate {
  return { mean, covariance: covariance.map((value) => factor * value) };
}

function withFootprints(steps: Step[], size: Omit<Footprint, 'headingDeg'>, headingsDeg: number[]): Step[] {
  return steps.map((step, index) => {
    const [{ mean, covariance }, footprint] = [step.estimate, { ...size, headingDeg: headingsDeg[index] }];
    const { rightM, forwardM } = toGround(keepingNearSide(fromGround(centreOf(mean)), step.footprint, footprint));
    return { ...step, footprint, estimate: { mean: [rightM, forwardM, ...mean.slice(2)], covariance } };
  });
}

/** How far the filter's first estimate is trusted, so that its readings do not count twice. */
const FIRST_ERRORS = { rangeShare: 0.1, leastM: 1, mostM: 5, mps: 3, logHeight: 0.15 };

/** Takes steps in the order of their frames. */
export function smoothed(sensors: Sensors, steps: Step[], { agility = 1, usesCamera = true } = {}): Step[] {
  const { mean } = steps[0].estimate;
  const { rangeShare, leastM, mostM, mps, logHeight } = FIRST_ERRORS;
  const errorM = clamp(rangeShare * Math.hypot(mean[0], mean[1]), leastM, mostM);
  const stages = steps.map(({ look, box, echo, footprint }, index) => ({
    motion: index > 0 ? bodyMotion(look.timeS - steps[index - 1].look.timeS, look.radarSpeedMps, agility) : undefined,
    read: (expected: Estimate) =>
      weigh(expected, [
        ...(box && usesCamera ? boxReader(sensors.camera, look, expected.mean, footprint)(box).readings : []),
        ...(echo ? echoReadings(sensors, viewOf(expected.mean, footprint, look.radarSpeedMps), echo) : []),
      ]).readings,
  }));
  const estimates = smooth(independent(mean, [errorM, errorM, mps, mps, logHeight]), stages);
  return steps.map((step, index) => ({ ...step, estimate: estimates[index], earlier: undefined }));
}
