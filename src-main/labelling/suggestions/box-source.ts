import { counted } from '@main/domain/wording';
import { boxesByFrame } from '@main/formats/boxes/pairing';
import type { BoxSource, PictureBox } from '@main/formats/boxes/picture-box';
import { readBoxes } from '@main/formats/boxes/read';
import type { CameraStream } from '@main/formats/format';
import { extensionOf } from '@main/formats/listing';
import type { Library } from '@main/library/library';
import type { OpenRecording } from '@main/library/recordings/open';
import { rollups } from 'd3-array';
import { guessedCamera } from '../camera-model';
import { locateModel } from '../detector/catalogue';

export type { BoxSource };

/** A file or folder of boxes, or else a model by its name or path. With neither, the first model that has been fetched. */
export interface BoxOrigin {
  boxes?: string;
  model?: string;
}

export async function openBoxSource(
  library: Library,
  recording: OpenRecording,
  { boxes, model }: BoxOrigin,
  leastScore: number,
): Promise<BoxSource> {
  const picture = await guessedCamera(recording);
  if (boxes === undefined || extensionOf(boxes) === '.onnx') {
    const { modelSource } = await import('../detector/model-source');
    return modelSource(library, recording, locateModel(boxes ?? model), leastScore);
  }
  const camera = recording.camera as CameraStream;
  return fileSource(boxesByFrame(boxes, readBoxes(boxes, picture), camera, recording.source.root), leastScore);
}

function fileSource({ frames, strayCount }: ReturnType<typeof boxesByFrame>, leastScore: number): BoxSource {
  const boxesAt = (frame: number): PictureBox[] => frames.get(frame)?.filter(({ score }) => score >= leastScore) ?? [];
  const counts = rollups(
    [...frames.keys()].flatMap(boxesAt),
    ({ length }) => length,
    ({ className }) => className,
  );
  return {
    classes: counts.map(([name, count]) => ({ name, count })),
    isModel: false,
    frames: [...frames.keys()],
    warnings: strayCount > 0 ? [`Left out ${counted(strayCount, 'picture')} that no frame of this recording has.`] : [],
    boxesIn: async (wanted) =>
      new Map(wanted.filter((frame) => frames.has(frame)).map((frame) => [frame, boxesAt(frame)])),
    close: () => Promise.resolve(),
  };
}
