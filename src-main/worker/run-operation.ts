import { outcomeOf, type Outcome } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import type { JobRequest } from '@main/jobs/messages';
import { sweepAbandonedDrafts } from '@main/library/drafts';
import { openLibrary, type Library } from '@main/library/library';
import { operationNamed } from '@main/operations';
import { perform } from '@main/operations/operation';

export function openTidyLibrary(folder: string): Library {
  const library = openLibrary(folder);
  sweepAbandonedDrafts(library);
  return library;
}

/** Opens the library, runs one operation in this process, and closes it again. */
export function runOperation({ libraryFolder, operation, input }: JobRequest, report: Report): Promise<Outcome> {
  return outcomeOf(async () => {
    const library = openTidyLibrary(libraryFolder);
    try {
      return await perform(operationNamed(operation), input, { library, report });
    } finally {
      library.db.close();
    }
  });
}
