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

/** Runs one operation in this process. The library is open from when the operation asks for it until it ends. */
export function runOperation({ libraryFolder, operation, input }: JobRequest, report: Report): Promise<Outcome> {
  return outcomeOf(async () => {
    let opened: Library | undefined;
    const context = {
      report,
      get library(): Library {
        return (opened ??= openTidyLibrary(libraryFolder));
      },
    };
    try {
      return await perform(operationNamed(operation), input, context);
    } finally {
      opened?.db.close();
    }
  });
}
