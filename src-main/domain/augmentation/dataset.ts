import type { Crop } from './crop';
import type { LabelOrigin } from '../labels/label';

export const SPLITS = ['train', 'val', 'test'] as const;
export type Split = (typeof SPLITS)[number];

export type SyntheticOrigin = 'gan' | 'classical';

/** What a held-out split keeps whole, from the strictest to the least strict; or the user's own folders. */
export type SplitUnit = 'recording' | 'time block' | 'track' | 'folder';

/** How a network takes a real crop. */
export interface CropView {
  /** The one plane that it takes, where it does not take them all. */
  planeIndex?: number;
  /** For each plane taken, the level that its noise floor is brought to, where the sources differ in level. */
  floorsDb?: number[];
}

export const OLD_SPLIT_WARNING =
  'An older RadarDesk split this dataset, and could put one object or frame on both sides. Create it again before you trust a score.';

export interface Dataset extends CropView {
  id: number;
  name: string;
  createdAt: string;
  /** It stays for its GANs and sweeps, and goes with the last of them. */
  isRemoved: boolean;
  /** The axes that its crops share, counted from their centre. */
  planes: Crop['planes'];
  /** Every class of the library as it was named then; a class's id is its position. */
  classNames: string[];
  /** The classes that have labelled training crops, in order. */
  classIds: number[];
  sources: { id: number; name: string; isSimulated: boolean }[];
  splitBy: { val?: SplitUnit; test?: SplitUnit };
  labelledPerClass?: number;
  seed: number;
  warnings: string[];
  /** Version 0.1.0 split it, and could put one frame or object on both sides. */
  mayLeak?: boolean;
}

/** A real crop of a dataset. Without a class it is unlabelled, and then always in the training split. */
export interface Member {
  cropId: number;
  classId: number | null;
  split: Split;
  groupName: string;
  origin: LabelOrigin | 'detected';
  recordingId: number;
  /** The frame, or the position in an imported crop set. */
  frame: number;
  sourceFile: string | null;
  labelId: number | null;
  trackId: number | null;
  /** The number in the name of its frame's file, where each frame has a file. */
  sourceFrame: number | null;
  /** 1 where its label had that attribute. */
  isOccluded?: number | null;
  isParked?: number | null;
}

export interface SyntheticSet {
  id: number;
  datasetId: number;
  origin: SyntheticOrigin;
  /** The name of what made it. */
  generator: string;
  modelId: number | null;
  seed: number;
}

/** What a generated crop was rendered from, packed to be stored. Crops of one set share their stages. */
export interface Rendering {
  stagePosition: number;
  scene: Uint8Array;
}

/** A crop's values as networks take them. Those of a library are read when they are asked for. */
export interface Sample {
  readonly valuesDb: Float32Array;
  /** Of a real crop. */
  readonly cropId?: number;
  readonly rendering?: Rendering;
}

export interface Example extends Sample {
  classId: number;
}
