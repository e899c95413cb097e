import { FileError, InputError } from '@main/domain/errors';
import type { PictureBox } from '@main/formats/boxes/picture-box';
import { sourcePath } from '@main/formats/source';
import { distinctRecordings, labelRecordings, type AutoLabelRequest } from '@main/importing/auto-label-many';
import { framesToLookAt } from '@main/labelling/auto/pictures';
import { cachedPath, locateModel, PUBLISHED_MODELS } from '@main/labelling/detector/catalogue';
import { lookerFor, modelSource, type Unseen } from '@main/labelling/detector/model-source';
import { readCameraModel, type CameraModel } from '@main/labelling/detector/read-model';
import { isAutoLabelled } from '@main/library/labels/auto-labelled';
import type { Library } from '@main/library/library';
import { openReading, openRecording, type OpenRecording } from '@main/library/recordings/open';
import { sum } from 'd3-array';
import { hash } from 'node:crypto';
import { anotherLibrary, stretchesOf, type Draft, type Work } from './plan';
import { locate, plannedRecording } from './sources';

/** A task is one picture for the camera detector, which is most of the work. Merging fuses its boxes with the radar. */
interface Setup {
  request: AutoLabelRequest & { model: string };
  modelDigest: string;
  films: { recording: Omit<OpenRecording, 'readFrame'>; unseen: Unseen[] }[];
}

const digestOf = ({ file }: CameraModel): string => hash('sha256', file.bytes());

export function draftLabelling(library: Library, given: AutoLabelRequest): Draft<Setup> {
  const path = locateModel(given.model);
  const all = distinctRecordings(library, given.recordings);
  const films = all
    .filter(({ id, hasCamera }) => hasCamera && (given.isAgain || !isAutoLabelled(library, id)))
    .map(({ id }) => {
      const recording = openRecording(library, id);
      const source = modelSource(library, recording, path, given.leastScore);
      return { recording, unseen: source.unseenOf(framesToLookAt(recording, source)) };
    });
  const taskCount = sum(films, ({ unseen }) => unseen.length);
  if (taskCount === 0) throw new InputError('No picture is left for the detector to look at. Use "label auto".');
  // Each node may keep a published model in a place of its own.
  const model = PUBLISHED_MODELS.find((each) => cachedPath(each) === path)?.name ?? path;
  const request = { ...given, model, recordings: all.map(({ id }) => id) };
  return { kind: 'label', taskCount, setup: { request, modelDigest: digestOf(readCameraModel(path)), films } };
}

function plannedModel({ request, modelDigest }: Setup): CameraModel {
  const model = readCameraModel(locateModel(request.model));
  if (digestOf(model) === modelDigest) return model;
  throw new FileError(model.file.path, 'this is not the detector that was planned. Put that one back, or plan again.');
}

export const labellingWork: Work<Setup, { boxes: PictureBox[] }> = {
  async *run(setup, tasks, { dataPaths = [], report }) {
    const looker = lookerFor(plannedModel(setup), setup.request.leastScore);
    let done = 0;
    try {
      for (const [{ recording, unseen }, own] of stretchesOf(setup.films, ({ unseen }) => unseen.length, tasks)) {
        const here = openReading({ ...recording, source: locate(recording.source, dataPaths) });
        for await (const [, boxes] of looker.look(here, unseen.slice(own.start, own.end))) {
          yield { boxes };
          await report({ stage: recording.name, fraction: ++done / (tasks.end - tasks.start) });
        }
      }
    } finally {
      await looker.close();
    }
  },

  async merge(library, setup, results, { plan, report }) {
    const { request, films } = setup;
    plannedModel(setup);
    for (const { id, source } of films.map(({ recording }) => recording)) {
      if (!plannedRecording(library, id, source))
        throw anotherLibrary(plan, `${sourcePath(source)} as recording ${id}`);
    }
    const keepers = films.flatMap(({ recording, unseen }) => {
      const { keep } = modelSource(
        library,
        openRecording(library, recording.id),
        locateModel(request.model),
        request.leastScore,
      );
      return unseen.map((picture) => (boxes: PictureBox[]) => keep(picture, boxes));
    });
    let task = 0;
    for await (const { boxes } of results) keepers[task++](boxes);
    return labelRecordings(library, request, report);
  },
};
