// Each generated object takes the part of a training object of its class, its host: it gets that one's box and frame.
import { azimuthDegOf, sineOf, type Wish } from '@main/domain/augmentation/scatterers';
import { clamp, turnOf, valueAt } from '@main/domain/axis';
import { contains } from '@main/domain/labels/label';
import type { Place } from '@main/domain/place';
import type { Random } from '@main/signal/random';
import { type Grid, gridOf } from '@main/signal/tones/grid';
import { group, sort } from 'd3-array';
import { BOX_BLUR } from './networks';
import type { Scenery, Specimen } from './scenery';

export interface Part {
  host: Specimen;
  /** The middle of its view. */
  place: Place;
  /** The nearest place that the network has learnt. The radar equation takes the object on from there. */
  learnt: Place;
}

/** A wished place is given to one of so many hosts that are nearest to it. */
const NEAR_HOSTS = 16;
/** Speeds within so many bins of zero count as alike. */
const SLOW_BINS = 4;
/** An object stands about this far from its host, as a share of its range and speed, and in the sine of its azimuth. */
const STRAY = { share: BOX_BLUR / 2, sine: 0.02 };

/** Whole cells away, so that it lies within its cell as real objects do. */
function strayedFrom(view: Place, { range, azimuth, velocity }: Grid, random: Random): Place {
  const stray = (deviation: number, step: number): number => step * Math.round((deviation * random.normal()) / step);
  const sine = sineOf(view.azimuthDeg) + (azimuth.length > 1 ? stray(STRAY.sine, azimuth.step) : 0);
  const rangeM = view.rangeM + stray(STRAY.share * view.rangeM, range.step);
  return {
    rangeM: rangeM > 0 && rangeM <= valueAt(range, range.length - 1) ? rangeM : view.rangeM,
    azimuthDeg: Math.abs(sine) < 1 ? azimuthDegOf(sine) : view.azimuthDeg,
    velocityMps: view.velocityMps + stray(STRAY.share * view.velocityMps, velocity.step),
  };
}

function learntNear({ view }: Specimen, place: Place): Place {
  const near = (key: keyof Place): number => {
    const size = Math.abs(view[key]);
    return (place[key] < 0 ? -1 : 1) * clamp(Math.abs(place[key]), size * (1 - BOX_BLUR), size * (1 + BOX_BLUR));
  };
  return { rangeM: near('rangeM'), azimuthDeg: near('azimuthDeg'), velocityMps: near('velocityMps') };
}

export function casterOf({ rigs, backdrops, specimens }: Scenery): (wish: Wish, random: Random) => Part {
  const byClass = group(specimens, ({ classId }) => classId);
  const byBackdrop = group(specimens, ({ backdrop }) => backdrop);
  const gridFor = ({ backdrop }: Specimen): Grid => gridOf(rigs[backdrops[backdrop].rig].radar);

  function remoteness(
    host: Specimen,
    { rangeM = host.view.rangeM, velocityMps = host.view.velocityMps }: Wish,
  ): number {
    const paceOf = (speedMps: number): number => Math.abs(speedMps) + SLOW_BINS * gridFor(host).velocity.step;
    return Math.hypot(
      Math.log(rangeM / host.view.rangeM),
      Math.log(paceOf(velocityMps) / paceOf(host.view.velocityMps)),
    );
  }
  const isFree = ({ host, place }: Omit<Part, 'learnt'>): boolean =>
    !byBackdrop
      .get(host.backdrop)
      ?.some((other) => other !== host && contains(other.box, place, turnOf(gridFor(host).velocity)));

  return (wish, random) => {
    const ofClass = byClass.get(wish.classId) ?? [];
    const hosts =
      wish.rangeM === undefined && wish.velocityMps === undefined
        ? [ofClass[random.integer(ofClass.length)]]
        : random.shuffle(sort(ofClass, (host) => remoteness(host, wish)).slice(0, NEAR_HOSTS));
    const parts = hosts.map((host) => {
      const usual = strayedFrom(host.view, gridFor(host), random);
      const { rangeM = usual.rangeM, azimuthDeg = usual.azimuthDeg, velocityMps = usual.velocityMps } = wish;
      return { host, place: { rangeM, azimuthDeg, velocityMps } };
    });
    const { host, place } = parts.find(isFree) ?? parts[0];
    return { host, place, learnt: learntNear(host, place) };
  };
}
