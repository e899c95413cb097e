import { FileError } from '@main/domain/errors';
import type { BoxSource, PictureBox } from '@main/formats/boxes/picture-box';
import { cameraFile } from '@main/formats/camera/images';
import type { CameraStream } from '@main/formats/format';
import type { Library } from '@main/library/library';
import { storedBoxes } from '@main/library/recordings/camera-boxes';
import type { OpenRecording } from '@main/library/recordings/open';
import { sort } from 'd3-array';
import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import type { CameraDetector } from './detector';
import { readCameraModel, type CameraModel } from './read-model';

/** Boxes are stored down to this score, so that another threshold needs no new run. */
const STORED_SCORE = 0.1;

function versionOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new FileError(path, 'it is no longer there. Attach the camera again in the Library.');
  return `${stats.size} ${stats.mtimeMs}`;
}

const floorOf = (leastScore: number): number => Math.min(leastScore, STORED_SCORE);

/** A picture that has no stored boxes yet: a frame that shows it, and the key that they will be stored under. */
export interface Unseen {
  frame: number;
  key: string;
}

interface Looker {
  /** The pictures must be in the order of their frames. */
  look(recording: OpenRecording, pictures: Unseen[]): AsyncGenerator<[Unseen, PictureBox[]]>;
  close(): Promise<void>;
}

/** Starts the model at the first picture. */
export function lookerFor(model: CameraModel, leastScore: number): Looker {
  let detector: CameraDetector | undefined;
  return {
    async *look(recording, pictures) {
      const [{ startDetector }, { picturesOf }] = await Promise.all([import('./detector'), import('./pictures')]);
      const frames = pictures.map(({ frame }) => frame);
      let index = 0;
      for await (const [, picture] of picturesOf(recording, recording.camera as CameraStream, frames)) {
        detector ??= await startDetector(model, floorOf(leastScore));
        yield [pictures[index++], await detector.detect(picture)];
      }
    },
    close: async () => detector?.close(),
  };
}

interface ModelSource extends BoxSource {
  unseenOf(frames: number[]): Unseen[];
  keep(picture: Unseen, boxes: PictureBox[]): void;
}

/** Runs the model on a picture when that is first asked for, and never again. */
export function modelSource(library: Library, recording: OpenRecording, path: string, leastScore: number): ModelSource {
  const camera = recording.camera as CameraStream;
  const model = readCameraModel(path);
  const { file, classNames, feeding } = model;
  const stored = storedBoxes(
    library,
    recording.id,
    hash('sha1', JSON.stringify([file.path, versionOf(file.path), classNames, feeding, floorOf(leastScore)])),
  );
  const looker = lookerFor(model, leastScore);

  function pictureKey(frame: number): string {
    const picturePath = cameraFile(recording.source, camera, frame) ?? '';
    return JSON.stringify([camera.shots[frame]?.file, camera.shots[frame]?.timeS, versionOf(picturePath)]);
  }

  const keysOf = (frames: number[]): Map<number, string> =>
    new Map(sort(frames.filter((frame) => camera.shots[frame])).map((frame) => [frame, pictureKey(frame)]));

  function unseenAmong(keys: Map<number, string>): Unseen[] {
    // A slow camera's picture serves several frames.
    const frameByKey = new Map([...keys].map(([frame, key]) => [key, frame]));
    return [...frameByKey].flatMap(([key, frame]) => (stored.read(key) ? [] : { frame, key }));
  }

  return {
    classes: [...new Set(classNames)].filter(Boolean).map((name) => ({ name, count: 0 })),
    isModel: true,
    frames: camera.shots.flatMap((shot, frame) => (shot ? frame : [])),
    warnings: [],
    unseenOf: (frames) => unseenAmong(keysOf(frames)),
    keep: ({ key }, boxes) => stored.write(key, boxes),
    async boxesIn(frames, report) {
      const keys = keysOf(frames);
      const [unseen, count] = [unseenAmong(keys), new Set(keys.values()).size];
      let done = count - unseen.length;
      const tell = async (): Promise<void> => report?.({ stage: 'Looking at the pictures', fraction: done / count });
      if (unseen.length > 0) {
        await tell();
        for await (const [{ key }, boxes] of looker.look(recording, unseen)) {
          stored.write(key, boxes);
          done++;
          await tell();
        }
      }
      const isSure = ({ score }: PictureBox): boolean => score >= leastScore;
      return new Map([...keys].map(([frame, key]) => [frame, (stored.read(key) ?? []).filter(isSure)]));
    },
    close: looker.close,
  };
}
