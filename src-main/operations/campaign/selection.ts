import { WORK_STATUSES, type CatalogueFilter } from '@main/domain/campaign/catalogue';
import { InputError } from '@main/domain/errors';
import type { Library } from '@main/library/library';
import { catalogueIds } from '@main/library/recordings/catalogue';
import { findId, type Reference } from '@main/library/references';
import { z } from 'zod';
import { reference } from '../inputs';

export const tagList = z.array(z.string().trim().min(1).max(60)).default([]);
export const shortText = z.string().trim().max(200);

export const filterInputs = {
  tags: tagList.meta({ title: 'Tags', description: 'Takes the recordings that have them all', flag: 'tag' }),
  folder: shortText.min(1).optional().meta({ title: 'Folder', description: 'Takes those in it, at any depth' }),
  status: z.enum(WORK_STATUSES).optional().meta({ title: 'Status' }),
  assignee: shortText.optional().meta({ title: 'Assignee', description: '"" takes those that have none' }),
};

export const selectionInputs = {
  recordings: z
    .array(reference)
    .default([])
    .meta({ title: 'Recordings', description: 'Ids or names, besides those that the flags take', isPositional: true }),
  all: z.boolean().default(false).meta({ title: 'Every recording' }),
  ...filterInputs,
};

/** The named recordings, and then those that pass the filter if there is one, oldest first. */
export function selectedIds(
  library: Library,
  { recordings, all, tags = [], folder, status, assignee }: CatalogueFilter & { recordings: Reference[]; all: boolean },
): number[] {
  const isFiltered = all || tags.length > 0 || [folder, status, assignee].some((part) => part !== undefined);
  if (!isFiltered && recordings.length === 0) throw new InputError('Name some recordings, or give --tag or --all.');
  const passing = isFiltered ? catalogueIds(library, { tags, folder, status, assignee }, 'added', false) : [];
  const ids = [...new Set([...recordings.map((one) => findId(library, 'recordings', one)), ...passing])];
  if (ids.length === 0) throw new InputError('No recording matches. "recording search" shows those that there are.');
  return ids;
}
