import { clamp, wrapAroundZero } from '@main/domain/axis';
import { keepingNearSide, type Footprint } from '@main/domain/labels/footprint';
import { NOMINAL_PERIOD_S } from '@main/domain/labels/track';
import { fromGround, toGround } from '@main/domain/place';
import { correct, type Estimate } from '../core/filter';
import { ranked, type Guess } from '../core/guesses';
import { centreOf, courseOf, radialMpsOf, robustSquare, spreadAlong, weigh } from './body';
import { boxReader, firstEstimate } from './camera-readings';
import type { Look, OwnerOf, SeenBox, Sensors } from './looks';
import { echoesFor, echoReadings, isOwnBlip, viewOf, type Claim, type Echo } from './radar-readings';

// The camera says which objects there are. Which echo is an object's own, and how often its speed is folded, shows only
// over time, so each track keeps a few guesses that branch at every frame (Blackman and Popoli, chapter 16).

/** One frame of a guess. Branches share their past, so a guess holds only its last step. */
export interface Step {
  look: Look;
  estimate: Estimate;
  footprint: Footprint;
  box?: SeenBox;
  echo?: Echo;
  /** Its echo moves, and is nobody else's. */
  isBacked: boolean;
  echoCount: number;
  /** The running mean strength of its own moving echoes, as it would be at one metre. */
  levelDb?: number;
  earlier?: Step;
}

export type Branch = Guess<Step>;

export function stepsOf({ hits: [last] }: Branch): Step[] {
  const steps: Step[] = [];
  for (let step: Step | undefined = last; step; step = step.earlier) steps.push(step);
  return steps.reverse();
}

/** What is known of an object in one frame. */
export interface Clues {
  look: Look;
  box?: SeenBox;
  /** Without a heading, each guess faces the way that it goes. */
  shape: Omit<Footprint, 'headingDeg'> & Partial<Footprint>;
  fastestMps: number;
  /** The other objects that move. */
  others: Claim[];
  ownerOf: OwnerOf;
  /** Whether a guess may begin anew from the box, in case all have been following a wrong echo. */
  mayRestart: boolean;
}

/** What an echo that fits perfectly takes off a guess's cost. */
const WORTH = { least: 10, perDb: 0.15, mostDb: 60 };
/** Of that worth. Some still echo, or some other object's, lies on almost any bearing. */
const DOUBTFUL_SHARE = 0.3;
/**
 * Ghosts and clutter last as long as objects do, so an echo that goes on fitting soon says little more. This share of
 * its worth is left in a tenth of a second. Otherwise a passing ghost would outweigh all that the camera sees.
 */
const LASTING_SHARE = { moving: 0.12, doubtful: 0.02 };
/**
 * A body keeps its strength, so a far fainter echo is a wheel's, a ghost's or somebody else's. Only a vehicle's side can flash.
 * Power falls by 40 dB a decade of range, less what receivers' high-pass filters give back.
 */
const LEVEL = { mostChangeDb: 18, perDecadeDb: 30, memory: 0.7 };
const MISFOLD_COST = 2;
const RESTART_COST = 14;
const MOST_GUESSES = 8;

export function firstBranch(sensors: Sensors, { look, box, shape }: Clues & { box: SeenBox }, past?: Step): Branch {
  const footprint = { headingDeg: past?.footprint.headingDeg ?? 0, ...shape };
  const estimate = firstEstimate(sensors.camera, look, box, footprint);
  const step = { look, estimate, footprint, box, isBacked: false, echoCount: past?.echoCount ?? 0, earlier: past };
  return { estimate, cost: 0, hits: [step] };
}

/** Takes guesses that have been moved to the look's time, or none for a new track. */
export function branchOn(sensors: Sensors, guesses: Branch[], clues: Clues): Branch[] {
  const { box, mayRestart } = clues;
  const seen = guesses.map((guess) => withBox(sensors, guess, clues));
  const past = guesses.at(0)?.hits[0];
  if (box && (!past || (mayRestart && !past.isBacked))) {
    const cost = past ? Math.min(...seen.map((guess) => guess.cost)) + RESTART_COST : 0;
    seen.push({ ...firstBranch(sensors, { ...clues, box }, past), cost });
  }
  const kept: Branch[] = [];
  for (const guess of ranked(seen.flatMap((one) => [...withEchoes(sensors, one, clues), one]))) {
    if (kept.length < MOST_GUESSES && !kept.some((better) => isAlike(better.estimate, guess.estimate)))
      kept.push(guess);
  }
  return kept;
}

function withBox({ camera }: Sensors, guess: Branch, { look, box, shape }: Clues): Branch {
  const [earlier] = guess.hits;
  const footprint = { headingDeg: courseOf(guess.estimate, shape) ?? earlier.footprint.headingDeg, ...shape };
  let { estimate, cost } = guess;
  // A body whose heading has only just become plain did not swing round: its near side is where it was.
  if (Math.abs(wrapAroundZero(footprint.headingDeg - earlier.footprint.headingDeg, 180)) > SWING_DEG) {
    const { rightM, forwardM } = toGround(
      keepingNearSide(fromGround(centreOf(estimate.mean)), earlier.footprint, footprint),
    );
    estimate = { ...estimate, mean: [rightM, forwardM, ...estimate.mean.slice(2)] };
  }
  if (box) {
    const seen = boxReader(camera, look, estimate.mean, footprint)(box);
    const { readings, misfit, vagueness } = weigh(estimate, seen.readings);
    cost += misfit + vagueness;
    estimate = correct(estimate, readings).estimate;
    cost += FOOT_SHARE * robustSquare(seen.foot.miss / seen.foot.error);
  }
  const { echoCount, levelDb } = earlier;
  return { estimate, cost, hits: [{ look, estimate, footprint, box, isBacked: false, echoCount, levelDb, earlier }] };
}

const SWING_DEG = 20;
/** A slope misleads in every picture alike. */
const FOOT_SHARE = 0.5;

function withEchoes(sensors: Sensors, { estimate: expected, cost, hits: [step] }: Branch, clues: Clues): Branch[] {
  const { look, others, ownerOf } = clues;
  const view = viewOf(expected.mean, step.footprint, look.radarSpeedMps);
  const periods = Math.abs(look.timeS - (step.earlier?.look.timeS ?? 0)) / NOMINAL_PERIOD_S;
  return echoesFor(sensors, look, expected, view, (blip) => ownerOf(look, blip)).flatMap((seen) => {
    const seenDb = seen.snrDb + LEVEL.perDecadeDb * Math.log10(seen.rangeM);
    const gainDb = seenDb - (step.levelDb ?? seenDb);
    if (gainDb < -LEVEL.mostChangeDb || (view.isWalker && gainDb > LEVEL.mostChangeDb)) return [];
    const echo = { ...seen, isShared: others.some((other) => isOwnBlip(sensors, other, seen)) };
    const isBacked = echo.isMoving && !echo.isShared;
    const { readings, misfit, vagueness } = weigh(expected, echoReadings(sensors, view, echo));
    const kind = isBacked ? 'moving' : 'doubtful';
    const worth = WORTH.least + WORTH.perDb * clamp(echo.snrDb, 0, WORTH.mostDb);
    const price = misfit + (echo.isMisfolded ? MISFOLD_COST : 0);
    // A track that has been blind for a while would find somebody else's echo anywhere.
    const isChance = sensors.usesDoppler && step.echoCount > 0 && (echo.isShared || !echo.isOwn);
    if (price + (isChance ? vagueness : 0) >= (isBacked ? worth : WORTH.least)) return [];
    const weight = isBacked ? 1 : DOUBTFUL_SHARE;
    // The first echo settles the range, and so pays in full for being far from where the camera put it.
    const gain = step.echoCount === 0 ? weight * worth - price : weight * (worth - price);
    const share = Math.max(LASTING_SHARE[kind] * Math.min(periods, 2), (1 + step.echoCount) ** (isBacked ? -1 : -2));
    const { estimate } = correct(expected, readings);
    if (Math.abs(radialMpsOf(estimate.mean, echo.azimuthDeg, 0)) > clues.fastestMps) return [];
    const levelDb = isBacked ? seenDb - LEVEL.memory * gainDb : step.levelDb;
    const hit = { ...step, estimate, echo, isBacked, levelDb, echoCount: step.echoCount + 1 };
    return { estimate, cost: cost - share * gain, hits: [hit] };
  });
}

const ALIKE = { metres: 0.6, mps: 0.6, spreadRatio: 2.5 };

function isAlike(one: Estimate, other: Estimate): boolean {
  const apart = (index: number): number =>
    Math.hypot(one.mean[index] - other.mean[index], one.mean[index + 1] - other.mean[index + 1]);
  if (apart(0) > ALIKE.metres || apart(2) > ALIKE.mps) return false;
  const { rightM, forwardM } = toGround({ ...fromGround(centreOf(one.mean)), rangeM: 1 });
  const [sure, unsure] = [one, other].map((estimate) => spreadAlong(estimate, [rightM, forwardM, 0, 0, 0]));
  return unsure < ALIKE.spreadRatio * sure;
}
