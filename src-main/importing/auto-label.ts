import type { MappedClass } from '@main/domain/labels/classes';
import type { BoxSource } from '@main/formats/boxes/picture-box';
import type { FoundObject } from '@main/labelling/auto/drafts';
import { findObjects, requireRanges } from '@main/labelling/auto/find-objects';
import { framesToLookAt, picturesOf } from '@main/labelling/auto/pictures';
import { storeObjects, type Stored } from '@main/labelling/auto/store';
import { withRidersMerged } from '@main/labelling/suggestions/riders';
import { undoableInParts, type Commit } from '@main/library/history';
import { forgetAutoLabels, markAutoLabelled } from '@main/library/labels/auto-labelled';
import type { OpenRecording } from '@main/library/recordings/open';
import { inTurn, labelsOf } from '@main/library/turns';
import { mapBoxClasses, requireClasses } from './camera-boxes';
import type { ImportContext } from './request';

export interface CameraLabels extends Stored {
  classes: MappedClass[];
  warnings: string[];
}

interface Request {
  source: BoxSource;
  /** As 'FROM=TO'. */
  choices?: string[];
}

/** Labels every object that both sensors see, in all its frames, as one step of the history. */
export function labelRecording(
  recording: OpenRecording,
  request: Request & { isAgain: boolean },
  context: ImportContext,
): Promise<CameraLabels> {
  const { library, report } = context;
  return inTurn(library, [labelsOf(recording.id)], report, async () => {
    const commit = undoableInParts(library, { title: 'label with the camera', recordingId: recording.id });
    const frames = framesToLookAt(recording, request.source);
    const { objects, ...found } = await objectsIn(recording, frames, request, commit, context);
    if (request.isAgain) commit(() => forgetAutoLabels(library, recording.id));
    const stored = await storeObjects(library, recording, objects, { commit, report });
    if (objects.length > 0) commit(() => markAutoLabelled(library, recording.id));
    const isMute = stored.labels === 0 && found.warnings.length === 0;
    return { ...stored, ...found, ...(isMute && { warnings: [whyNothing(recording, objects, found.boxCount)] }) };
  });
}

function whyNothing({ name }: OpenRecording, objects: FoundObject[], boxCount: number): string {
  if (objects.length > 0) return `In "${name}" everything that both sensors saw has its labels already.`;
  if (boxCount === 0) return `No road user was found in the pictures of "${name}".`;
  return `In "${name}" no box in the pictures fits an echo. Check its calibration, and that the pictures are its own.`;
}

/** Likewise, but only in the frames in which an object has a box. `unmatched` boxes fit no radar object. */
export function suggestFromBoxes(
  recording: OpenRecording,
  request: Request,
  context: ImportContext,
): Promise<CameraLabels & { unmatched: number }> {
  const { library, report } = context;
  return inTurn(library, [labelsOf(recording.id)], report, async () => {
    const commit = undoableInParts(library, { title: 'suggest from the camera', recordingId: recording.id });
    const { objects, boxCount, ...found } = await objectsIn(recording, request.source.frames, request, commit, context);
    const boxed = objects.map((object) => ({ ...object, boxes: object.boxes.filter(({ cameraBox }) => cameraBox) }));
    const stored = await storeObjects(library, recording, boxed, { commit, report });
    return { ...stored, ...found, unmatched: boxCount - boxed.flatMap(({ boxes }) => boxes).length };
  });
}

async function objectsIn(
  recording: OpenRecording,
  frames: number[],
  { source, choices }: Request,
  commit: Commit,
  { library, report }: ImportContext,
): Promise<Omit<CameraLabels, keyof Stored> & { objects: FoundObject[]; boxCount: number }> {
  requireRanges(recording);
  const classes = mapBoxClasses(library, source, choices);
  requireClasses(classes);
  const found = await source.boxesIn(frames, report);
  const pictures = picturesOf(
    recording,
    new Map([...found].map(([frame, boxes]) => [frame, withRidersMerged(boxes)])),
    classes,
  );
  const { objects, warnings } = await findObjects(library, recording, pictures, { commit, report });
  const boxCount = pictures.flatMap(({ boxes }) => boxes).length;
  return { objects, boxCount, classes, warnings: [...source.warnings, ...warnings] };
}
