import type { TrackPoint } from '@main/domain/detection/track';
import type { Spot } from '@main/domain/detection/verdict';
import { hitsOf, type Guessing } from '../core/guesses';

/** What a run found in one frame: a detection, several merged across a beam, or a step of a faint path. */
export interface Plot extends Spot {
  snrDb: number;
  /** Of its detections. A faint plot has none. */
  ids: number[];
  /** The run kept it, but it does not pass the run's Pfa. */
  isMarginal?: boolean;
  /** How far a scanning beam turned while it saw the plot. */
  widthDeg?: number;
}

export interface FormedPoint extends TrackPoint {
  plot?: Pick<Plot, 'ids' | 'snrDb'>;
}

/** Consecutive points of a track. A long one comes in several pieces, so that memory stays flat. */
export interface Piece {
  /** The same for all pieces of a track. */
  key: object;
  points: FormedPoint[];
}

/** Takes every frame of a run in turn. */
export interface TrackFormer<Found> {
  step(frame: number, found: Found[]): Piece[];
  finish(): Piece[];
}

/** A piece is smoothed with so many hits beyond either of its ends. */
const OVERLAP_HITS = 64;
const MOST_HELD_HITS = 1024;

interface Cutter<Hit> {
  /** The older part of a track that has grown long, which the track then forgets. */
  older(track: Guessing<Hit>): Piece[];
  /** What has not been given out yet, up to the last of `hits`. */
  rest(track: Guessing<Hit>, hits: Hit[]): Piece[];
  hasBegun(track: Guessing<Hit>): boolean;
}

export function pieceCutter<Hit extends { frame: number }>(pointsOf: (hits: Hit[]) => FormedPoint[]): Cutter<Hit> {
  const givenFrames = new WeakMap<object, number>();
  function cut(key: object, hits: Hit[], lastFrame: number): Piece[] {
    const given = givenFrames.get(key) ?? -1;
    if (lastFrame <= given) return [];
    givenFrames.set(key, lastFrame);
    return [{ key, points: pointsOf(hits).filter(({ frame }) => frame > given && frame <= lastFrame) }];
  }
  return {
    older(track) {
      const hits = hitsOf(track);
      if (hits.length < MOST_HELD_HITS) return [];
      const pieces = cut(track, hits, hits[hits.length - OVERLAP_HITS].frame);
      for (const guess of track.guesses) guess.hits = guess.hits.slice(-2 * OVERLAP_HITS);
      return pieces;
    },
    rest: (track, hits) => cut(track, hits, hits.at(-1)?.frame ?? -1),
    hasBegun: (track) => givenFrames.has(track),
  };
}
