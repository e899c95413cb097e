import { countConflicts, listConflicts, resolveConflicts } from '@main/campaign/conflicts';
import { handOver, readWork, sourceOfWork } from '@main/campaign/hand-over';
import { mergeWork } from '@main/campaign/merge';
import { InputError } from '@main/domain/errors';
import { resolve } from 'node:path';
import { z } from 'zod';
import { destination, filePath } from '../inputs';
import { anyRecording, anyRecordingId } from '../labelling/inputs';
import { defineOperation } from '../operation';
import { selectedIds, selectionInputs } from './selection';

export const mergeOperations = {
  'library hand-over': defineOperation({
    summary: 'Save the work on some recordings as a small file, for a colleague to merge',
    kind: 'job',
    input: z.object({ ...selectionInputs, ...destination }),
    async run({ out: path, overwrite, ...selection }, { library, report }) {
      return { path, ...(await handOver(library, selectedIds(library, selection), { path, overwrite }, report)) };
    },
  }),

  'library merge': defineOperation({
    summary: "Merge a colleague's work",
    kind: 'job',
    input: z.object({
      from: filePath.meta({ title: 'Their hand-over file, their library or a backup of it', isPositional: true }),
      dryRun: z.boolean().default(false).meta({ title: 'Only say what it would change' }),
    }),
    async run({ from, dryRun }, { library, report }) {
      const path = sourceOfWork(from);
      if (resolve(path) === resolve(library.folder))
        throw new InputError("That is this library. Choose your colleague's, or a backup of it.");
      return mergeWork(library, await readWork(library, path, report), dryRun, report);
    },
  }),

  'conflict list': defineOperation({
    summary: "List where a colleague's changes clash with yours",
    kind: 'query',
    isSlow: true,
    input: z.object({ recording: anyRecording }),
    run: ({ recording }, { library }) => ({ conflicts: listConflicts(library, anyRecordingId(library, recording)) }),
  }),

  'conflict count': defineOperation({
    summary: 'Count the labels and other things that are in conflict',
    kind: 'query',
    isView: true,
    input: z.object({}),
    run: (_, { library }) => ({ count: countConflicts(library) }),
  }),

  'conflict resolve': defineOperation({
    summary: 'Settle conflicts by taking yours or theirs',
    kind: 'edit',
    input: z.object({
      conflicts: z
        .array(z.int())
        .default([])
        .meta({ title: 'Conflicts', description: 'Their ids', isPositional: true }),
      all: z.boolean().default(false).meta({ title: 'Every conflict' }),
      take: z.enum(['mine', 'theirs']).meta({ title: 'Whose to take' }),
    }),
    async run({ conflicts, all, take }, { library }) {
      if (all === conflicts.length > 0) throw new InputError('Give the ids of some conflicts, or else --all.');
      return { resolved: await resolveConflicts(library, all ? undefined : conflicts, take) };
    },
  }),
};
