import type { RecordingKind } from '../recording';

export const WORK_STATUSES = ['new', 'labelling', 'review', 'done'] as const;
export type WorkStatus = (typeof WORK_STATUSES)[number];

export const WORK_STATUS_TITLES: Record<WorkStatus, string> = {
  new: 'New',
  labelling: 'Labelling',
  review: 'In review',
  done: 'Done',
};

export const CATALOGUE_ORDERS = ['added', 'name', 'folder', 'status', 'assignee', 'frames', 'progress'] as const;
export type CatalogueOrder = (typeof CATALOGUE_ORDERS)[number];

/** A recording passes if it meets every part that is given. */
export interface CatalogueFilter {
  /** Each stands somewhere in its name, kind, tags, folder or assignee, or in the nearest folders of its files. */
  words?: string[];
  tags?: string[];
  /** With the folders inside it. */
  folder?: string;
  status?: WorkStatus;
  assignee?: string;
  kinds?: RecordingKind[];
}

/** "Day 1 / rain/" as "Day 1/rain". */
export function tidyFolder(path: string): string {
  const names = path.split(/[\\/]/).map((name) => name.trim().normalize());
  return names.filter(Boolean).join('/');
}
