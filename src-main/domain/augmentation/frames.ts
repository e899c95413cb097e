import type { Attributed } from '../labels/attributes';
import type { Footprint } from '../labels/footprint';
import type { LabelOrigin } from '../labels/label';
import type { Place, RadarBox } from '../place';
import type { Split, SyntheticSet } from './dataset';
import type { Scatterer } from './scatterers';

/** A box in a whole frame. One that was inserted has the origin `cut` or `gan`. */
export interface FrameObject extends RadarBox, Partial<Footprint>, Attributed {
  classId: number;
  origin: LabelOrigin | 'cut' | 'gan';
  trackId?: number;
}

export function isInserted({ origin }: Pick<FrameObject, 'origin'>): boolean {
  return origin === 'cut' || origin === 'gan';
}

export interface FramePlace {
  recordingId: number;
  frame: number;
}

/** A whole frame of a dataset. An augmented one is in the training split, and its place is that of its background. */
export interface DatasetFrame extends FramePlace {
  /** Unique in its dataset, and safe as a file's name. */
  name: string;
  source: string;
  split: Split;
  objects: FrameObject[];
  /** The frames of one `clip` follow each other in time. */
  augmented?: { set: SyntheticSet; position: number; clip: number };
}

/** The power in a box of another frame, for frames that have no samples. */
export interface Patch extends FramePlace {
  from: RadarBox;
  to: Place;
  gainDb: number;
}

/** What happens to a whole frame once its objects are in. */
export interface FrameChanges {
  isMirrored: boolean;
  /** The scene runs backwards, so that every speed changes its sign. */
  isReversed: boolean;
  /** Added to every speed, as when the radar drives slower. */
  shiftMps: number;
  /** By which the noise floor rises. */
  noiseDb: number;
}

/** All that it takes to make an augmented frame from its background, the same every time. */
export interface FrameRecipe extends FrameChanges {
  scatterers: Scatterer[];
  patches: Patch[];
  /** Of the noise. */
  seed: number;
}

export interface AugmentedFrame extends FramePlace {
  clip: number;
  /** Inserted ones count their tracks from 0 in each clip. */
  objects: FrameObject[];
  recipe: FrameRecipe;
}
