import { fastestMpsOf, usualBodyOf } from '@main/domain/labels/bodies';
import { fromGround } from '@main/domain/place';
import { greatest } from 'd3-array';
import { assign } from '../assignment';
import type { Guessing } from '../core/guesses';
import { createTracker } from '../core/tracker';
import { bodyMotion, centreOf, spreadAlong, weigh } from './body';
import { branchOn, stepsOf, type Clues, type Step } from './branches';
import { boxReader } from './camera-readings';
import type { Footage, Look, Owner, SeenBox } from './looks';
import { viewOf, type Claim } from './radar-readings';

interface Track extends Guessing<Step> {
  votes: Map<string, number>;
  className: string;
  /** Its source's name for it. */
  name?: string;
  boxCount: number;
  /** When it last had a box or, once it is established, a moving echo of its own. */
  seenS: number;
}

/** A detector often misses the machine under a rider, or the rider on it, but seldom makes either up. */
const VOTE_WEIGHTS = new Map([
  ['cyclist', 4],
  ['motorcycle', 2],
]);

export function addVote(votes: Map<string, number>, { className, score }: SeenBox): string {
  votes.set(className, (votes.get(className) ?? 0) + score * (VOTE_WEIGHTS.get(className) ?? 1));
  return greatest(votes.keys(), (name) => votes.get(name)) ?? className;
}

export function isSameFamily(one: string, other: string): boolean {
  const { family } = usualBodyOf(one);
  return one === other || (family !== undefined && family === usualBodyOf(other).family);
}

export function usualShapeOf(className: string): Clues['shape'] {
  const { lengthM, widthM } = usualBodyOf(className);
  return { lengthM, widthM };
}

/**
 * Longer gaps are closed afterwards, when both their ends are known. A lone box may be false and, with no moving echo,
 * shows no speed, so it would soon fit any other.
 */
function patienceOf({ pictureStepS }: Footage, track?: Track): number {
  if (track?.boxCount === 1 && track.guesses[0].hits[0].isBacked) return Math.max(0.65, 2.5 * pictureStepS);
  return !track || track.boxCount > 1 ? Math.max(1.2, 2.5 * pictureStepS) : Math.max(0.35, 1.5 * pictureStepS);
}

/** Whether the radar alone may keep a track going. */
export function isCarried({ isInView }: Footage, { isBacked, estimate }: Step): boolean {
  return isBacked && isInView(fromGround(centreOf(estimate.mean)));
}

/** Nothing unless it has a moving echo, which others should then leave to it. */
export function claimOf({ echo, estimate, footprint, look }: Step, mean = estimate.mean): Claim[] {
  return echo?.isMoving ? [{ ...viewOf(mean, footprint, look.radarSpeedMps), snrDb: echo.snrDb }] : [];
}

/** A detector's false boxes seldom come three in a row. */
export const ESTABLISHED_BOXES = 3;
const NEW_OBJECT_COST = 18;
const OTHER_CLASS_COST = 3;
const BEARING_GATE = 5;
/** Of the logarithm. Something in front may hide a part of an object. */
const HEIGHT_GATE = { deviations: 3, smaller: 0.35, larger: 0.1 };

/** Goes through the recording once, and gives the steps of every object that the camera saw. */
export function linkBoxes(footage: Footage): Step[][] {
  function costsOf(look: Look, { guesses, className, name }: Track, boxes: SeenBox[]): number[] {
    const readers = guesses.map(({ estimate, hits }) =>
      boxReader(footage.camera, look, estimate.mean, hits[0].footprint),
    );
    return boxes.map((box) => {
      if (!isSameFamily(className, box.className)) return Infinity;
      if (name !== undefined && box.track !== undefined) return name === box.track ? 0 : Infinity;
      const costs = guesses.map(({ estimate, cost }, index) => {
        const { readings, foot } = readers[index](box);
        const [bearing, height] = readings.map(({ gradient, miss, error }) => ({
          miss: Math.abs(miss),
          error: Math.hypot(error, spreadAlong(estimate, gradient)),
        }));
        if (bearing.miss > BEARING_GATE * bearing.error) return Infinity;
        const slack = readings[1].miss < 0 ? HEIGHT_GATE.smaller : HEIGHT_GATE.larger;
        if (height.miss > slack + HEIGHT_GATE.deviations * height.error) return Infinity;
        const { misfit, vagueness } = weigh(estimate, readings);
        return cost / 2 + misfit + vagueness + weigh(estimate, [foot]).misfit;
      });
      return Math.min(...costs) + (className === box.className ? 0 : OTHER_CLASS_COST);
    });
  }

  const claimsOf = (tracks: Track[]): Claim[][] =>
    tracks.map(({ guesses: [{ estimate, hits }] }) => claimOf(hits[0], estimate.mean));

  function takeIn(track: Track, look: Look, box: SeenBox | undefined, others: Claim[]): Track {
    if (box) [track.className, track.name] = [addVote(track.votes, box), track.name ?? box.track];
    const [shape, fastestMps] = [usualShapeOf(track.className), fastestMpsOf(track.className)];
    // Until its way is known, a person's faint echo is easily lost to a post's. A vehicle's outshines the roadside.
    const isFaint = footage.usesDoppler && footage.looks.length > 1 && usualBodyOf(track.className).family === 'person';
    const ownerOf = (): Owner => (isFaint ? 'roadside' : 'unknown');
    track.guesses = branchOn(footage, track.guesses, {
      look,
      box,
      shape,
      fastestMps,
      others,
      ownerOf,
      mayRestart: true,
    });
    if (box) track.boxCount++;
    if (box || (track.boxCount >= ESTABLISHED_BOXES && isCarried(footage, track.guesses[0].hits[0])))
      track.seenS = look.timeS;
    return track;
  }

  const tracker = createTracker<Look, SeenBox, Track>({
    longestGapS: patienceOf(footage),
    motion: ({ radarSpeedMps }, stepS) => bodyMotion(stepS, radarSpeedMps),
    match(look, tracks) {
      const boxes = look.picture?.boxes ?? [];
      const costs = tracks.map((track) => (boxes.length > 0 ? costsOf(look, track, boxes) : []));
      const [columns, claims] = [assign(costs, NEW_OBJECT_COST), claimsOf(tracks)];
      tracks.forEach((track, row) => takeIn(track, look, boxes[columns[row]], claims.toSpliced(row, 1).flat()));
      return boxes.filter((_, column) => !columns.includes(column));
    },
    start: (look, box, tracks) =>
      takeIn(
        { guesses: [], votes: new Map(), className: '', boxCount: 0, seenS: 0 },
        look,
        box,
        claimsOf(tracks).flat(),
      ),
    isOver: ({ timeS }, track) => timeS - track.seenS > patienceOf(footage, track),
  });
  const ended = footage.looks.flatMap((look) => tracker.step(look, look.timeS));
  return [...ended, ...tracker.tracks].map(({ guesses }) => stepsOf(guesses[0]));
}
