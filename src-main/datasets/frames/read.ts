import type { DatasetFrame, FramePlace } from '@main/domain/augmentation/frames';
import { InputError } from '@main/domain/errors';
import { tickOf } from '@main/domain/recording';
import { footageOpener } from '@main/library/datasets/footage';
import { readRecipe } from '@main/library/datasets/frame-sets';
import type { Library } from '@main/library/library';
import { sourceFrameNumbers, type FrameReader } from '@main/library/recordings/open';
import { cubeAxes, radCube, type CubeAxes, type RadCube } from '@main/signal/rad-cube';
import { seededRandom } from '@main/signal/random';
import { augmentedRawCube } from './raw-frames';
import { addPatch, ownCopyOf, withReadyChanges, type ReadyFrame } from './ready-frames';

/** The whole frames of one dataset. */
export interface FrameSource {
  footageOf(place: Pick<FramePlace, 'recordingId'>): FrameReader;
  axesOf(place: FramePlace): CubeAxes;
  tickOf(place: FramePlace): number;
  /** The number in the name of its file, where it has one of its own. */
  numberOf(place: FramePlace): number | undefined;
  /** That number where it is a whole one, and else the frame's position. */
  fileNumberOf(place: FramePlace): number;
  /** An augmented frame is made anew from its recipe. */
  cubeOf(frame: FramePlace & Pick<DatasetFrame, 'augmented'>): Promise<RadCube>;
}

export function frameSourceOf(library: Library, datasetId: number): FrameSource {
  const open = footageOpener(library, datasetId);
  const numbers = new Map<number, number[] | undefined>();

  function numberOf({ recordingId, frame }: FramePlace): number | undefined {
    if (!numbers.has(recordingId)) numbers.set(recordingId, sourceFrameNumbers(open(recordingId)));
    return numbers.get(recordingId)?.[frame];
  }

  async function readReady({ recordingId, frame }: FramePlace): Promise<ReadyFrame> {
    const read = await open(recordingId).readFrame(frame);
    if (read.kind === 'samples') throw new TypeError('A patch comes from a ready frame.');
    return { axes: cubeAxes(open(recordingId).description.radar), frame: read };
  }

  return {
    footageOf: ({ recordingId }) => open(recordingId),
    axesOf: ({ recordingId }) => cubeAxes(open(recordingId).description.radar),
    tickOf: ({ recordingId, frame }) => tickOf(open(recordingId).description, frame),
    numberOf,
    fileNumberOf: (place) => (Number.isSafeInteger(numberOf(place)) ? Number(numberOf(place)) : place.frame),
    async cubeOf({ recordingId, frame, augmented }) {
      const { radar } = open(recordingId).description;
      const read = await open(recordingId).readFrame(frame);
      if (!augmented) return radCube(radar, read);
      const recipe = readRecipe(library, augmented.set.id, augmented.position);
      if (!recipe) throw new InputError(`Synthetic set ${augmented.set.id} was removed meanwhile.`);
      const random = seededRandom(recipe.seed);
      if (read.kind === 'samples' && radar.kind === 'fmcw') return augmentedRawCube(radar, read.iq, recipe, random);
      if (read.kind === 'samples') throw new TypeError('Raw samples need an FMCW radar.');
      const host = ownCopyOf({ axes: cubeAxes(radar), frame: read });
      for (const patch of recipe.patches) addPatch(host, await readReady(patch), patch);
      return radCube(radar, withReadyChanges(host, recipe, random).frame);
    },
  };
}
