import { range, sort } from 'd3-array';
import type { Step } from './branches';
import { isSeenByCamera, isSeenByRadar, whereEchoing } from './evidence';
import { claimOf, linkBoxes } from './link-boxes';
import type { Footage } from './looks';
import { refine, type FusedTrack, type OthersAt } from './refine';
import { coincide, distanceBetween, ridesIn, stepAt } from './same-object';

/** Is told how far the work has come, from 0 to 1. */
export type Pause = (fraction: number) => unknown;

/** Every object that both sensors saw, in the order of their first frames. */
export async function fuse(footage: Footage, pause: Pause): Promise<FusedTrack[]> {
  // A glimpse that the radar bears out may belong to an object that was seen at another time.
  const rough = linkBoxes(footage).filter(
    (steps) => isSeenByCamera(footage, steps) || steps.filter(({ isBacked }) => isBacked).length > 1,
  );
  /** Each object's steps, as far as they are known by now. */
  const known = new Set<Step[]>(rough.filter((steps) => isSeenByCamera(footage, steps)));
  function refined(steps: Step[], sources: Step[][]): FusedTrack {
    const others = [...known].filter((other) => !sources.includes(other));
    const othersAt: OthersAt = (frame) =>
      others.flatMap((other) => {
        const step = other[frame - other[0].look.frame];
        return step ? claimOf(step) : [];
      });
    return refine(footage, steps, othersAt);
  }
  function settle(track: FusedTrack, sources: Step[][]): FusedTrack {
    for (const source of sources) known.delete(source);
    if (isSeenByCamera(footage, track.steps)) known.add(track.steps);
    return track;
  }

  let tracks: FusedTrack[] = [];
  for (const steps of sort(rough, (one) => -one.filter(({ isBacked }) => isBacked).length)) {
    await pause(tracks.length / rough.length);
    tracks.push(settle(refined(steps, [steps]), [steps]));
  }
  const tried: FusedTrack[][] = [];
  for (let pairs = sameObjects(footage, tracks, tried); pairs.length > 0; pairs = sameObjects(footage, tracks, tried)) {
    await pause(1);
    for (const pair of pairs) {
      const sources = pair.map(({ steps }) => steps);
      const joined = refined(joinedStepsOf(pair), sources);
      tried.push(pair);
      if (!pair.every((part) => keepsEchoes(joined, part))) continue;
      tracks = [...tracks.filter((track) => !pair.includes(track)), settle(joined, sources)];
    }
  }
  const objects = tracks.filter(
    (track) => isSeenByCamera(footage, track.steps) && !tracks.some((other) => ridesIn(track, other)),
  );
  const trimmed = objects.reduce((all, track, index) => all.with(index, withoutSharedEnds(track, all)), objects);
  return sort(
    trimmed.filter((track) => isSeenByRadar(footage, track)).map(whereEchoing),
    ({ steps }) => steps[0].look.frame,
  );
}

/** Two objects that are made one cannot both keep their echoes. */
function keepsEchoes(joined: FusedTrack, { steps }: FusedTrack): boolean {
  const backed = steps.filter(({ isBacked }) => isBacked);
  return 2 * backed.filter(({ look }) => stepAt(joined, look.frame)?.echo).length >= backed.length;
}

/** The surest pairs that have not been tried, with no track in two. */
function sameObjects(footage: Footage, tracks: FusedTrack[], tried: FusedTrack[][]): FusedTrack[][] {
  const inOrder = sort(tracks, ({ steps }) => steps[0].look.frame);
  const candidates = inOrder.flatMap((later, index) =>
    range(index).flatMap((other) => {
      const distance = distanceBetween(footage, inOrder[other], later);
      const isTried = (pair: FusedTrack[]): boolean => pair.includes(later) && pair.includes(inOrder[other]);
      return distance < 1 && !tried.some(isTried) ? { pair: [inOrder[other], later], distance } : [];
    }),
  );
  const taken = new Set<FusedTrack>();
  return sort(candidates, ({ distance }) => distance).flatMap(({ pair }) => {
    if (pair.some((track) => taken.has(track))) return [];
    for (const track of pair) taken.add(track);
    return [pair];
  });
}

/** Where both have a box, that of the track with more. */
function joinedStepsOf(pair: FusedTrack[]): Step[] {
  const boxed = sort(
    pair.map(({ steps }) => steps.filter(({ box }) => box)),
    ({ length }) => length,
  );
  const steps = [...pair.flatMap((track) => track.steps), ...boxed.flat()];
  return sort(new Map(steps.map((step) => [step.look.frame, step])).values(), ({ look }) => look.frame);
}

/** Beyond its boxes, a track that ends on another object has gone over to that one's echo. */
function withoutSharedEnds(track: FusedTrack, all: FusedTrack[]): FusedTrack {
  const isOwn = (step: Step): boolean =>
    !!step.box ||
    !all.some((other) => {
      const twin = other !== track && stepAt(other, step.look.frame);
      return twin && coincide(step, twin);
    });
  const { steps } = track;
  return { ...track, steps: steps.slice(steps.findIndex(isOwn), steps.findLastIndex(isOwn) + 1) };
}
