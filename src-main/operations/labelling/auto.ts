import { isAutoLabelled } from '@main/library/labels/auto-labelled';
import { findRecording, listRecordings } from '@main/library/recordings/recordings';
import { z } from 'zod';
import { labelInputs } from '../import/inputs';
import { filePath, reference } from '../inputs';
import { defineOperation } from '../operation';
import { leastScore } from './inputs';

export const autoLabelInputs = z.object({
  recordings: z
    .array(reference)
    .min(1)
    .meta({ title: 'Recordings', description: 'Their ids or names', isPositional: true }),
  boxes: filePath.optional().meta({
    title: 'Boxes',
    description: 'A COCO, Label Studio or CVAT file, or a folder of YOLO or Pascal VOC files, in place of a detector',
  }),
  model: z.string().min(1).optional().meta({
    title: 'Detector',
    description: 'The name of a published one, or an ONNX file. By default, the fetched one',
  }),
  leastScore,
  classes: labelInputs.classes,
  isAgain: z.boolean().default(false).meta({
    title: 'Label finished recordings again',
    flag: 'again',
    description: 'Replaces the tracks that nobody has confirmed or corrected',
  }),
});

export const autoOperations = {
  'label auto': defineOperation({
    summary: 'Label whole recordings with the camera, for a person to check',
    kind: 'job',
    input: autoLabelInputs,
    async run(request, { library, report }) {
      const { labelRecordings } = await import('@main/importing/auto-label-many');
      return labelRecordings(library, request, report);
    },
  }),

  'label auto-targets': defineOperation({
    summary: 'List the recordings that a camera can label',
    kind: 'query',
    isView: true,
    input: z.object({}),
    run: (_, { library }) => ({
      recordings: listRecordings(library)
        .filter(({ id, kind }) => kind === 'fmcw' && findRecording(library, id).hasCamera)
        .map(({ id, name }) => ({ id, name, isDone: isAutoLabelled(library, id) })),
    }),
  }),
};
