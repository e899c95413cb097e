import { clamp, DEGREES_PER_RADIAN, wrapAroundZero } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import type { Fix, Position } from '@main/formats/truth/log';
import { bisectRight, median, pairs, sort, sum } from 'd3-array';
import { dot, seenFrom, turnedTo } from './geodesy';
import { agrees, steadied, withoutStale } from './steadying';

/** A target as the radar would measure it. */
export interface Sight {
  rangeM: number;
  velocityMps: number;
  azimuthDeg?: number;
  snrDb?: number;
  /** Its log has a gap here, so this is a guess. */
  isGuessed: boolean;
}

/** One target, at any time between its first and last fixes. */
export interface Course {
  name: string;
  firstS: number;
  lastS: number;
  at(timeS: number): Sight;
}

export interface Site extends Required<Position> {
  /** Of the boresight, clockwise from north. Without it, positions give no azimuth. */
  bearingDeg?: number;
}

/** A gap is so many usual intervals long. Positions are bridged over the dropouts that GPS and ADS-B always have. */
const GAP = { intervals: 3.5, bridgedS: 10 };

type Curve = (timeS: number) => [value: number, rate: number];

/** Cubic Hermite interpolation. A slope that is not given is that of the parabola through a point and its neighbours. */
export function curveThrough(timesS: number[], values: number[], given: (number | undefined)[] = []): Curve {
  const last = timesS.length - 1;
  if (last === 0) return () => [values[0], given[0] ?? 0];
  const chord = (from: number): number => (values[from + 1] - values[from]) / (timesS[from + 1] - timesS[from]);
  const slopes = timesS.map((timeS, index) => {
    if (given[index] !== undefined || last === 1) return given[index] ?? chord(0);
    const from = clamp(index - 1, 0, last - 2);
    const bend = (chord(from + 1) - chord(from)) / (timesS[from + 2] - timesS[from]);
    return chord(from) + bend * (2 * timeS - timesS[from] - timesS[from + 1]);
  });
  return (timeS) => {
    const from = clamp(bisectRight(timesS, timeS) - 1, 0, last - 1);
    const [spanS, sinceS] = [timesS[from + 1] - timesS[from], timeS - timesS[from]];
    const square = (3 * chord(from) - 2 * slopes[from] - slopes[from + 1]) / spanS;
    const cube = (slopes[from] + slopes[from + 1] - 2 * chord(from)) / spanS ** 2;
    return [
      values[from] + sinceS * (slopes[from] + sinceS * (square + sinceS * cube)),
      slopes[from] + sinceS * (2 * square + 3 * sinceS * cube),
    ];
  };
}

/** Through the fixes that have the value, if any has. */
function curveOf(fixes: Fix[], valueOf: (fix: Fix) => number | undefined): Curve | undefined {
  const known = fixes.filter((fix) => valueOf(fix) !== undefined);
  if (known.length === 0) return undefined;
  const curve = curveThrough(
    known.map(({ at }) => at),
    known.map(valueOf) as number[],
  );
  return known.length === fixes.length
    ? curve
    : (timeS) => curve(clamp(timeS, known[0].at, known[known.length - 1].at));
}

/** In order, and without repeats. Two ranges at one time are two targets. */
function inOrder(name: string, fixes: Fix[]): Fix[] {
  const sorted = sort(fixes, ({ at }) => at);
  const clashes = pairs(sorted).filter(
    ([one, next]) =>
      one.at === next.at && (one.rangeM !== next.rangeM || one.position?.latitudeDeg !== next.position?.latitudeDeg),
  );
  if (clashes.length > 0.2 * sorted.length) {
    throw new InputError(
      `Target "${name}" is in several places at once. Tell targets apart in a column "track", or give finer times.`,
    );
  }
  return sorted.filter(({ at }, index) => at !== sorted[index - 1]?.at);
}

type Place = (timeS: number) => Pick<Sight, 'rangeM' | 'velocityMps' | 'azimuthDeg'>;

function byRange(fixes: Fix[]): Place {
  const range = curveOf(fixes, ({ rangeM }) => rangeM) as Curve;
  const velocity = curveOf(fixes, ({ velocityMps }) => velocityMps);
  let turnedDeg = 0;
  const unwound = fixes.map(({ at, azimuthDeg }) => ({
    at,
    azimuthDeg: azimuthDeg === undefined ? undefined : (turnedDeg += wrapAroundZero(azimuthDeg - turnedDeg, 360)),
  }));
  const azimuth = curveOf(unwound, ({ azimuthDeg }) => azimuthDeg);
  return (timeS) => {
    const [rangeM, rateMps] = range(timeS);
    return {
      rangeM,
      velocityMps: velocity?.(timeS)[0] ?? rateMps,
      azimuthDeg: azimuth && wrapAroundZero(azimuth(timeS)[0], 360),
    };
  };
}

/** Each missing value is the last one before it, or else the first. */
function withGapsFilled(values: (number | undefined)[]): number[] {
  let last = values.find((value) => value !== undefined) ?? 0;
  return values.map((value) => (last = value ?? last));
}

/** Interpolated along straight axes, since range bends sharply as a target passes by. */
function byPosition(fixes: Fix[], site: Site): Place {
  const height = curveOf(fixes, ({ position }) => position?.heightM);
  const positions = fixes.map(({ at, position }) => ({ ...(position as Position), heightM: height?.(at)[0] }));
  const offsets = positions.map((position) => seenFrom(site, position));
  const motions = fixes.map(({ motionMps }, index) => motionMps && turnedTo(site, positions[index], motionMps));
  const timesS = fixes.map(({ at }) => at);
  const along = (vectors: (number[] | undefined)[], axis: number): number[] =>
    vectors.map((vector) => vector?.[axis]) as number[];
  const [placesM, statedMps] = [offsets, motions].map((vectors) => [0, 1, 2].map((axis) => along(vectors, axis)));
  // A stated speed is far steadier than the difference of two positions whose times jitter.
  const speedsMps = motions.some(Boolean) ? statedMps.map(withGapsFilled) : undefined;
  const trusted = speedsMps && agrees(timesS, placesM, speedsMps) ? speedsMps : undefined;
  const places = placesM.map((own, axis) =>
    curveThrough(timesS, trusted ? steadied(timesS, own, trusted[axis]) : own, trusted?.[axis]),
  );
  const speeds = trusted?.map((own) => curveThrough(timesS, own));
  return (timeS) => {
    const states = places.map((curve) => curve(timeS));
    const offset = states.map(([value]) => value);
    const motion = speeds?.map((curve) => curve(timeS)[0]) ?? states.map(([, rate]) => rate);
    const [rangeM, bearingDeg] = [Math.hypot(...offset), Math.atan2(offset[0], offset[1]) * DEGREES_PER_RADIAN];
    const azimuthDeg = site.bearingDeg === undefined ? undefined : wrapAroundZero(bearingDeg - site.bearingDeg, 360);
    return { rangeM, velocityMps: dot(offset, motion) / (rangeM || 1), azimuthDeg };
  };
}

/** `given` are timed in seconds from the first frame. */
export function courseOf(name: string, given: Fix[], site?: Site): Course {
  const fixes = withoutStale(inOrder(name, given));
  const timesS = fixes.map(({ at }) => at);
  const place = site && fixes[0].position ? byPosition(fixes, site) : byRange(fixes);
  const snr = curveOf(fixes, ({ snrDb }) => snrDb);
  const usualS = median(pairs(timesS, (one, next) => next - one)) ?? 0;
  const longestS = Math.max(GAP.intervals * usualS, fixes[0].position ? GAP.bridgedS : 0);
  return {
    name,
    firstS: timesS[0],
    lastS: timesS[timesS.length - 1],
    at(timeS) {
      const next = bisectRight(timesS, timeS);
      const [sinceS, untilS] = [timeS - timesS[next - 1], timesS[next] - timeS];
      const isGuessed = sinceS + untilS > longestS && Math.min(sinceS, untilS) > usualS / 2;
      return { ...place(timeS), snrDb: snr?.(timeS)[0], isGuessed };
    },
  };
}

/** Whether stated speeds are positive as ranges shrink, which is how many people write them. */
export function isClosingPositive(tracks: Fix[][]): boolean {
  const steps = tracks.flatMap((fixes) =>
    pairs(
      sort(fixes, ({ at }) => at),
      (one, next) => ({
        movedM: (next.rangeM ?? NaN) - (one.rangeM ?? NaN),
        statedM: (((one.velocityMps ?? NaN) + (next.velocityMps ?? NaN)) / 2) * (next.at - one.at),
      }),
    ),
  );
  const agreement = sum(steps, ({ movedM, statedM }) => movedM * statedM);
  const [moved, stated] = [sum(steps, ({ movedM }) => movedM ** 2), sum(steps, ({ statedM }) => statedM ** 2)];
  return agreement < -0.7 * Math.sqrt(moved * stated);
}
