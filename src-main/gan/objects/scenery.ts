import type { Backdrop } from '@main/datasets/scenes/scene';
import type { Scatterer } from '@main/domain/augmentation/scatterers';
import type { CropView } from '@main/domain/augmentation/dataset';
import type { RadarBox } from '@main/domain/place';
import type { FmcwRadar } from '@main/domain/radar';

/** One recording's radar. */
export interface Rig {
  /** As its crops were cut. */
  radar: FmcwRadar;
  /** With the `channelGains` that its echoes show, whether or not anybody calibrated it. */
  actual: FmcwRadar;
}

/** The object of one training crop. */
export interface Specimen {
  classId: number;
  backdrop: number;
  /** Its label's. */
  box: RadarBox;
  /** The box that its crop was cut by, which is a detection's where the label has a footprint. */
  view: RadarBox;
  /** What the speed that focuses the array on it differs by, where its label's speed is folded. */
  aliasMps: number;
  /** Strongest first. */
  scatterers: Scatterer[];
  /** Of its energy, what no plane wave from its box explains: it is no point, and no array is ideal. */
  diffuseShare: number;
  /** The positions of its own tones among the backdrop's. */
  tones: number[];
}

/** What a generator of objects learns from, and what they are rendered in. It needs the recordings no more. */
export interface Scenery extends CropView {
  rigs: Rig[];
  backdrops: (Backdrop & { rig: number })[];
  specimens: Specimen[];
}
