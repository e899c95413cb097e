import { isLabelledSet } from '@main/formats/public/labelled-sets';
import { relinkSource, sourcePath, sourceState } from '@main/formats/source';
import { listTags } from '@main/library/recordings/catalogue';
import { datasetsUsing, listDependents } from '@main/library/dependents';
import { findOutdated } from '@main/library/recordings/outdated';
import { findRecording, listRecordings, renameRecording, updateRecording } from '@main/library/recordings/recordings';
import { removeRecording } from '@main/library/recordings/removal';
import { findId } from '@main/library/references';
import { listRuns } from '@main/library/runs/runs';
import { radarLimits } from '@main/signal/radar-limits';
import { z } from 'zod';
import { requireConsent, yes } from './consent';
import { thumbnailOf } from '@main/importing/preview';
import { pictureCount } from '@main/importing/reading';
import { oneRecording, displayName, filePath } from './inputs';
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
    input: oneRecording,
    run({ recording }, { library }) {
      const { source, camera, ...details } = findRecording(library, recording);
      return {
        ...details,
        path: sourcePath(source),
        sourceState: sourceState(source),
        hasOwnLabelFormat: isLabelledSet(source.format),
        misreading: findOutdated(library, details.id),
        limits: details.description && radarLimits(details.description.radar),
        framesWithPicture: pictureCount(camera),
        tags: listTags(library, details.id),
        dependents: listDependents(library, details.id),
        datasets: datasetsUsing(library, details.id),
        runs: listRuns(library, details.id).map(({ id, name }) => ({ id, name })),
      };
    },
  }),

  'recording thumbnail': defineOperation({
    summary: "Give a recording's middle frame as a map",
    kind: 'query',
    isView: true,
    input: oneRecording,
    run: async ({ recording }, { library }) => ({
      plane: await thumbnailOf(library, findId(library, 'recordings', recording)),
    }),
  }),

  'recording rename': defineOperation({
    summary: 'Rename a recording',
    kind: 'edit',
    input: oneRecording.extend({ name: displayName.meta({ title: 'New name', isPositional: true }) }),
    run({ recording, name }, { library }) {
      const id = findId(library, 'recordings', recording);
      renameRecording(library, id, name);
      return { recording: id, name };
    },
  }),

  'recording relink': defineOperation({
    summary: 'Say where the files of a recording have moved to',
    kind: 'edit',
    input: oneRecording.extend({ path: filePath.meta({ title: 'New place', isPositional: true }) }),
    run({ recording, path }, { library }) {
      const { id, source: lost } = findRecording(library, recording);
      const source = relinkSource(lost, path);
      updateRecording(library, id, { source });
      return { recording: id, path: sourcePath(source) };
    },
  }),

  'recording remove': defineOperation({
    summary: 'Remove a recording from the library, leaving its files alone',
    kind: 'edit',
    input: oneRecording.extend({
      withRuns: z.boolean().default(false).meta({ title: 'Also remove its detection runs' }),
      yes,
    }),
    run: ({ recording, withRuns, yes }, { library }) =>
      removeRecording(library, recording, withRuns, (...consequences) => requireConsent(yes, ...consequences)),
  }),
};
