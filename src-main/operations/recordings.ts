import { listRecordings } from '@main/library/recordings';
import { z } from 'zod';
import { defineOperation } from './operation';

export const recordingOperations = {
  'recording list': defineOperation({
    summary: 'List the recordings',
    kind: 'query',
    input: z.object({}),
    run: (_, { library }) => ({ recordings: listRecordings(library) }),
  }),
};
