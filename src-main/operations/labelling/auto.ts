import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { locateModel } from '@main/labelling/detector/catalogue';
import { openBoxSource } from '@main/labelling/suggestions/box-source';
import { isAutoLabelled } from '@main/library/labels/auto-labelled';
import { openRecording } from '@main/library/recordings/open';
import { findRecording, listRecordings } from '@main/library/recordings/recordings';
import { sum } from 'd3-array';
import { z } from 'zod';
import { labelInputs } from '../import/inputs';
import { filePath, reference } from '../inputs';
import { defineOperation } from '../operation';
import { leastScore } from './inputs';

export const autoOperations = {
  'label auto': defineOperation({
    summary: 'Label whole recordings with the camera, for a person to check',
    kind: 'job',
    input: z.object({
      recordings: z
        .array(reference)
        .min(1)
        .meta({ title: 'Recordings', description: 'Their ids or names', isPositional: true }),
      boxes: filePath.optional().meta({
        title: 'Boxes',
        description:
          'A COCO, Label Studio or CVAT file, or a folder of YOLO or Pascal VOC files, in place of a detector',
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
    }),
    async run({ recordings, boxes, model, leastScore: least, classes: choices, isAgain }, { library, report }) {
      if (boxes !== undefined && model !== undefined)
        throw new InputError('Give a file of boxes or a detector, not both.');
      const all = [
        ...new Map(recordings.map((one) => findRecording(library, one)).map((one) => [one.id, one])).values(),
      ];
      if (boxes !== undefined && all.length > 1) {
        throw new InputError(
          "Boxes belong to one recording's pictures. Label each recording with its own file of boxes.",
        );
      }
      if (boxes === undefined) locateModel(model);
      const { labelRecording } = await import('@main/importing/auto-label');
      const [done, warnings] = [[], []] as [{ recording: number; tracks: number; labels: number }[], string[]];
      for (const [index, { id, name }] of all.entries()) {
        if (!isAgain && isAutoLabelled(library, id)) {
          warnings.push(`"${name}" was labelled before, and is left as it is. Ask for it again (--again) to redo it.`);
          continue;
        }
        const own: Report = ({ stage, ...progress }) =>
          report({ ...progress, stage: all.length > 1 ? `${stage} (${index + 1} of ${all.length})` : stage });
        try {
          const recording = openRecording(library, id);
          const source = await openBoxSource(library, recording, { boxes, model }, least);
          const result = await labelRecording(
            recording,
            { source, choices, isAgain },
            { library, report: own },
          ).finally(source.close);
          done.push({ recording: id, tracks: result.tracks, labels: result.labels });
          warnings.push(...result.warnings);
        } catch (error) {
          // One recording with no camera must not hold up a night's work.
          if (!(error instanceof InputError) || all.length === 1) throw error;
          warnings.push(`"${name}" was not labelled. ${error.message}`);
        }
      }
      return {
        tracks: sum(done, ({ tracks }) => tracks),
        labels: sum(done, ({ labels }) => labels),
        recordings: done,
        warnings,
      };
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
