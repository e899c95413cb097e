import { group, range, sort } from 'd3-array';
import type { Step } from './branches';
import { isSeenByRadar, whereEchoing } from './evidence';
import { claimOf, ESTABLISHED_BOXES, linkBoxes } from './link-boxes';
import type { Footage } from './looks';
import { refine, type FusedTrack, type OthersAt } from './refine';
import { coincide, distanceBetween, ridesIn, stepAt } from './same-object';

/** Where fewer pictures than that were looked at this near to an object's first, it needs a box in each. */
const NEARBY_S = 1;

/** Is told how far the work has come, from 0 to 1. */
export type Pause = (fraction: number) => unknown;

/** Every object that both sensors saw, in the order of their first frames. */
export async function fuse(footage: Footage, pause: Pause): Promise<FusedTrack[]> {
  const rough = linkBoxes(footage).filter((steps) => hasEnoughBoxes(footage, steps));
  const claims = group(
    rough.flatMap((steps) => steps.flatMap((step) => claimOf(step).map((view) => ({ step, steps, view })))),
    ({ step }) => step.look.frame,
  );
  /** The rough tracks that each track was made of. */
  const sources = new Map<FusedTrack, Step[][]>();
  function refined(steps: Step[], own: Step[][]): FusedTrack {
    const othersAt: OthersAt = (frame) =>
      (claims.get(frame) ?? []).flatMap((claim) => (own.includes(claim.steps) ? [] : claim.view));
    const track = refine(footage, steps, othersAt);
    sources.set(track, own);
    return track;
  }

  let tracks: FusedTrack[] = [];
  for (const steps of rough) {
    await pause(tracks.length / rough.length);
    tracks.push(refined(steps, [steps]));
  }
  for (let pairs = sameObjects(footage, tracks); pairs.length > 0; pairs = sameObjects(footage, tracks)) {
    await pause(1);
    const joined = pairs.map((pair) =>
      refined(
        boxedStepsOf(pair),
        pair.flatMap((one) => sources.get(one) ?? []),
      ),
    );
    tracks = [...tracks.filter((track) => !pairs.flat().includes(track)), ...joined];
  }
  const objects = tracks.filter((track) => !tracks.some((other) => ridesIn(track, other)));
  const trimmed = objects.reduce((all, track, index) => all.with(index, withoutSharedEnds(track, all)), objects);
  return sort(
    trimmed.filter((track) => isSeenByRadar(footage, track)).map(whereEchoing),
    ({ steps }) => steps[0].look.frame,
  );
}

function hasEnoughBoxes({ looks }: Footage, steps: Step[]): boolean {
  const count = steps.filter(({ box }) => box).length;
  const isNear = (timeS: number): boolean => Math.abs(timeS - steps[0].look.timeS) <= NEARBY_S;
  return count >= ESTABLISHED_BOXES || count >= looks.filter(({ picture, timeS }) => picture && isNear(timeS)).length;
}

/** The surest pairs, with no track in two. */
function sameObjects(footage: Footage, tracks: FusedTrack[]): FusedTrack[][] {
  const inOrder = sort(tracks, ({ steps }) => steps[0].look.frame);
  const candidates = inOrder.flatMap((later, index) =>
    range(index).flatMap((other) => {
      const distance = distanceBetween(footage, inOrder[other], later);
      return distance < 1 ? { pair: [inOrder[other], later], distance } : [];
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
function boxedStepsOf(pair: FusedTrack[]): Step[] {
  const boxed = sort(
    pair.map(({ steps }) => steps.filter(({ box }) => box)),
    ({ length }) => length,
  );
  return sort(new Map(boxed.flat().map((step) => [step.look.frame, step])).values(), ({ look }) => look.frame);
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
