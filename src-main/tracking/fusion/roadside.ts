import { DEGREES_PER_RADIAN, wrapAroundZero } from '@main/domain/axis';
import { fromGround, toGround } from '@main/domain/place';
import { sort, sum } from 'd3-array';
import type { Step } from './branches';
import type { Blip, Footage, Look, Owner, OwnerOf } from './looks';
import { viewOf } from './radar-readings';
import { spreadOver } from './shape';

// A post echoes more steadily than a distant walker, and lies on any bearing, so it would catch every faint track.
// What tells them apart is that the post was there too while the walker was somewhere else.

const WITNESSES = { most: 40, asked: 10, fewest: 3 };
/** Of the frames in which the object was away. A faint post is not detected in all of them. */
const ROADSIDE_SHARE = 0.35;
/** Of a track's frames. With fewer moving echoes, they may be those of a ghost that passed a parked car. */
const MOVER_SHARE = 0.1;
const SAME_PLACE = { deg: 5, drivenShare: 0.03 };
const AWAY_M = 0.5;

/** How far the radar drives from one frame to another, which may be the earlier. */
export function drivenM({ looks }: Footage, from: number, to: number): number {
  const between = looks.slice(Math.min(from, to) + 1, Math.max(from, to) + 1);
  const wayM = sum(between, ({ frame, timeS, radarSpeedMps }) => radarSpeedMps * (timeS - looks[frame - 1].timeS));
  return Math.sign(to - from) * wayM;
}

/** Judges still echoes for the object that took these steps. */
export function ownersFor(footage: Footage, steps: Step[]): OwnerOf {
  if (!footage.usesDoppler) return () => 'unknown';
  const isMover = steps.filter(({ isBacked }) => isBacked).length >= MOVER_SHARE * steps.length;
  const witnesses = spreadOver(
    steps.filter(({ box, isBacked }) => box || (isMover && isBacked)),
    WITNESSES.most,
  ).map((step) => ({ ...step, view: viewOf(step.estimate.mean, step.footprint, 0) }));

  function ownerOf(look: Look, blip: Blip): Owner {
    const { rightM, forwardM } = toGround(blip);
    const nearest = sort(witnesses, (step) => Math.abs(step.look.frame - look.frame));
    const now = nearest[0].view;
    const wasThere: boolean[] = [];
    for (const { look: then, view, isBacked } of nearest) {
      const wayM = drivenM(footage, look.frame, then.frame);
      const place = fromGround({ rightM, forwardM: forwardM - wayM });
      const slackM = footage.binM + SAME_PLACE.drivenShare * Math.abs(wayM);
      const isAlong = place.rangeM < view.nearM - AWAY_M - slackM || place.rangeM > view.farM + AWAY_M + slackM;
      // Only the radar shows that the object was nearer or further, and only the camera that it was to one side.
      const asideDeg = Math.max(view.leftDeg - now.rightDeg, now.leftDeg - view.rightDeg);
      const isAside = wayM === 0 && (asideDeg * place.rangeM) / DEGREES_PER_RADIAN > AWAY_M;
      if (!footage.isInView(place) || !((isMover && isBacked && isAlong) || isAside)) continue;
      const isSame = (other: Blip): boolean =>
        !other.isMoving &&
        Math.abs(other.rangeM - place.rangeM) <= slackM &&
        Math.abs(wrapAroundZero(other.azimuthDeg - place.azimuthDeg, 360)) <= SAME_PLACE.deg;
      wasThere.push(then.blips.some(isSame));
      if (wasThere.length === WITNESSES.asked) break;
    }
    if (wasThere.length < WITNESSES.fewest) return 'unknown';
    return sum(wasThere, Number) >= ROADSIDE_SHARE * wasThere.length ? 'roadside' : 'own';
  }

  const known = new Map<Blip, Owner>();
  return (look, blip) => {
    const owner = known.get(blip) ?? ownerOf(look, blip);
    known.set(blip, owner);
    return owner;
  };
}
