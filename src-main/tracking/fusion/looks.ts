import type { Calibration, CameraBox } from '@main/domain/camera/projection';
import type { Place } from '@main/domain/place';

/** A detected peak. */
export interface Blip extends Place {
  snrDb: number;
  /** Over the ground, by its Doppler. Never true for a radar that measures none. */
  isMoving: boolean;
}

/** An object in a picture. */
export interface SeenBox extends CameraBox {
  className: string;
  score: number;
  /** Its source's name for the object, where that follows one from picture to picture. */
  track?: string;
}

export interface Picture {
  /** By the camera's clock. */
  timeS: number;
  boxes: SeenBox[];
}

/** What both sensors have of one frame. */
export interface Look {
  frame: number;
  timeS: number;
  radarSpeedMps: number;
  /** Strongest first. */
  blips: Blip[];
  /** Only where a picture was looked at. `lagS` is its time less the frame's. */
  picture?: { lagS: number; boxes: SeenBox[] };
}

/** Whose a still echo is. It is an object's `own` if its place was empty while the object was away. */
export type Owner = 'own' | 'roadside' | 'unknown';
export type OwnerOf = (look: Look, blip: Blip) => Owner;

export interface Sensors {
  camera: Calibration;
  farthestM: number;
  binM: number;
  binMps: number;
  /** Speeds this far apart look the same, and so many of those steps apart also to the array. */
  turnMps: number;
  txCount: number;
  /** False where speeds cannot be set against changes of range. */
  usesDoppler: boolean;
  hasAzimuth: boolean;
  isInView(place: Omit<Place, 'velocityMps'>): boolean;
}

/** A whole recording, as fusion takes it. Looks are numbered by frame. */
export interface Footage extends Sensors {
  looks: Look[];
  /** The usual time from one picture that was looked at to the next. */
  pictureStepS: number;
}
