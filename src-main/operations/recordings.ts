import { sourcePath, sourceState } from '@main/formats/source';
import { findRecording, listRecordings } from '@main/library/recordings';
import { z } from 'zod';
import { subject } from './inputs';
import { defineOperation } from './operation';

export const recordingOperations = {
  'recording list': defineOperation({
    summary: 'List the recordings',
    kind: 'query',
    input: z.object({}),
    run: (_, { library }) => ({ recordings: listRecordings(library) }),
  }),

  'recording show': defineOperation({
    summary: 'Describe a recording',
    kind: 'query',
    input: z.object({ recording: subject('Recording') }),
    run({ recording }, { library }) {
      const { source, camera, ...details } = findRecording(library, recording);
      return {
        ...details,
        path: sourcePath(source),
        sourceState: sourceState(source),
        framesWithPicture: camera?.shots.filter((shot) => shot !== null).length,
      };
    },
  }),
};
