import { FileError, outcomeOf } from '@main/domain/errors';
import { sourceState } from '@main/formats/source';
import { backUp, restore } from '@main/library/upkeep/backup';
import { findProblems } from '@main/library/upkeep/check';
import { findRecording, listRecordings } from '@main/library/recordings/recordings';
import { basename } from 'node:path';
import { z } from 'zod';
import { filePath } from './inputs';
import { defineOperation } from './operation';

const newFolder = filePath.meta({ title: 'A new or empty folder' });

export const libraryOperations = {
  'library show': defineOperation({
    summary: 'Say where the library is',
    kind: 'query',
    input: z.object({}),
    run: (_, { library }) => ({
      name: basename(library.folder),
      path: library.folder,
      recordings: listRecordings(library).length,
    }),
  }),

  'library backup': defineOperation({
    summary: 'Back up the library',
    kind: 'job',
    needsExistingLibrary: true,
    input: z.object({ out: newFolder }),
    async run({ out }, { library, report }) {
      await backUp(library.folder, out, report);
      return { path: out };
    },
  }),

  'library restore': defineOperation({
    summary: 'Restore a backup as a new library',
    kind: 'job',
    input: z.object({ backup: filePath.meta({ title: 'Backup', isPositional: true }), out: newFolder }),
    async run({ backup, out }, context) {
      // An open library clears up after a kill. But it may be missing or damaged, and so the reason for restoring.
      if (context.hasLibrary?.()) await outcomeOf(() => context.library);
      await restore(backup, out, context.report);
      return { path: out };
    },
  }),

  'library check': defineOperation({
    summary: 'Check the library for damage',
    kind: 'job',
    needsExistingLibrary: true,
    input: z.object({}),
    async run(_, { library, report }) {
      await report({ stage: 'Reading the library', fraction: 0 });
      const problems = findProblems(library);
      if (problems.length > 0)
        throw new FileError(library.folder, `the library is damaged: ${problems.join('; ')}. Restore a backup of it.`);
      const warnings = listRecordings(library).flatMap(({ id, name }) => {
        const state = sourceState(findRecording(library, id).source);
        return state === 'present'
          ? []
          : `The files of "${name}" ${state === 'missing' ? 'are missing' : 'have changed'}.`;
      });
      return { isSound: true, warnings };
    },
  }),
};
