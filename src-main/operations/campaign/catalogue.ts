import { CATALOGUE_ORDERS, WORK_STATUSES } from '@main/domain/campaign/catalogue';
import { InputError } from '@main/domain/errors';
import { counted } from '@main/domain/wording';
import { assign, changeTags } from '@main/library/campaign/notes';
import { undoable } from '@main/library/history';
import {
  catalogueChoices,
  catalogueEntries,
  catalogueIds,
  catalogueStamp,
  listTags,
} from '@main/library/recordings/catalogue';
import { findId } from '@main/library/references';
import { z } from 'zod';
import { oneRecording } from '../inputs';
import { defineOperation } from '../operation';
import { filterInputs, selectedIds, selectionInputs, shortText, tagList } from './selection';

const searchInput = z.object({
  words: z.array(z.string().max(200)).default([]).meta({ title: 'Words', isPositional: true }),
  ...filterInputs,
  kinds: z
    .array(z.enum(['fmcw', 'pulsed', 'crops']))
    .optional()
    .meta({ title: 'Kinds', flag: 'kind' }),
  sort: z
    .enum(CATALOGUE_ORDERS)
    .optional()
    .meta({ title: 'Sort by', description: 'Without it, the newest come first' }),
  descending: z.boolean().default(false).meta({ title: 'Sort in descending order' }),
});

const { recordings, all, tags } = selectionInputs;

export const catalogueOperations = {
  'recording search': defineOperation({
    summary: 'Find and sort recordings, with their status and labelling progress',
    kind: 'query',
    input: searchInput,
    run: ({ sort, descending, ...filter }, { library }) => ({
      recordings: catalogueEntries(library, catalogueIds(library, filter, sort, !sort || descending)),
    }),
  }),

  'recording order': defineOperation({
    summary: 'The ids alone of the recordings that a search finds',
    kind: 'query',
    isView: true,
    input: searchInput,
    run: ({ sort, descending, ...filter }, { library }) => ({
      ids: Uint32Array.from(catalogueIds(library, filter, sort, !sort || descending)),
    }),
  }),

  'recording entries': defineOperation({
    summary: "Some rows of the Library's table",
    kind: 'query',
    isView: true,
    input: z.object({ ids: z.array(z.int()) }),
    run: ({ ids }, { library }) => ({ entries: catalogueEntries(library, ids) }),
  }),

  'recording choices': defineOperation({
    summary: 'The folders, assignees and tags that recordings have',
    kind: 'query',
    isView: true,
    input: z.object({}),
    run: (_, { library }) => catalogueChoices(library),
  }),

  'recording stamp': defineOperation({
    summary: 'Text that changes whenever the list of recordings does',
    kind: 'query',
    isView: true,
    input: z.object({}),
    run: (_, { library }) => ({ stamp: catalogueStamp(library) }),
  }),

  'recording tag': defineOperation({
    summary: "Add or remove a recording's tags",
    kind: 'edit',
    input: oneRecording.extend({
      add: tagList.meta({ title: 'Tags to add' }),
      remove: tagList.meta({ title: 'Tags to remove' }),
    }),
    run({ recording, add, remove }, { library }) {
      const id = findId(library, 'recordings', recording);
      undoable(library, { title: 'change the tags' }, () => changeTags(library, [id], add, remove));
      return { tags: listTags(library, id) };
    },
  }),

  'recording set': defineOperation({
    summary: 'Give recordings a folder, a status, an assignee or tags',
    kind: 'edit',
    input: z.object({
      recordings,
      all,
      tags,
      folder: shortText.optional().meta({ title: 'New folder', description: 'Such as "March/rain"; "" for none' }),
      status: z.enum(WORK_STATUSES).optional().meta({ title: 'New status' }),
      assignee: shortText.optional().meta({ title: 'New assignee', description: '"" for none' }),
      addTags: tagList.meta({ title: 'Tags to add' }),
      removeTags: tagList.meta({ title: 'Tags to remove' }),
    }),
    run({ folder, status, assignee, addTags, removeTags, ...selection }, { library }) {
      if ([folder, status, assignee, ...addTags, ...removeTags].every((given) => given === undefined))
        throw new InputError('Give a folder, a status, an assignee or tags.');
      const ids = selectedIds(library, selection);
      undoable(library, { title: `change ${counted(ids.length, 'recording')}` }, () => {
        assign(library, ids, { folder, status, assignee });
        changeTags(library, ids, addTags, removeTags);
      });
      return { recordings: ids.length };
    },
  }),
};
