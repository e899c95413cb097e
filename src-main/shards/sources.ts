import { InputError } from '@main/domain/errors';
import type { Source } from '@main/formats/format';
import { relinkSource, sourcePath, sourceState } from '@main/formats/source';
import type { Library } from '@main/library/library';
import { findRecording, listRecordings, type RecordingDetails } from '@main/library/recordings/recordings';

/** Where a planned recording lies on this machine. */
export function locate(source: Source, dataPaths: string[]): Source {
  if (sourceState(source) === 'present') return source;
  for (const path of dataPaths) {
    try {
      return relinkSource(source, path);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  throw new InputError(
    `${sourcePath(source)} is not on this machine as it was planned. Name a copy of it with --data.`,
  );
}

/** Ids mean the same things only in the library that made the plan, or in a copy of it. */
export function plannedRecording(library: Library, id: number, source: Source): RecordingDetails | undefined {
  const own = listRecordings(library).some((each) => each.id === id) ? findRecording(library, id) : undefined;
  return own?.source.fingerprint === source.fingerprint ? own : undefined;
}
