import type { Source } from '@main/formats/format';
import { sourceState } from '@main/formats/source';
import { isDeepStrictEqual } from 'node:util';
import type { Library } from '../library';
import { findRecording } from './recordings';

/** A recording in the library that holds the same data as something about to be imported. */
export interface Repeat {
  recording: number;
  name: string;
  /** 'same': these very files, read in the same way. 'moved': likewise, but they have left their old place. */
  relation: 'same' | 'moved' | 'copy' | 'read-otherwise';
}

const CLOSEST_FIRST: Repeat['relation'][] = ['same', 'moved', 'copy', 'read-otherwise'];

/** `digest` gives the new import's reading digest, and is called only where the data is known. */
export function findRepeat(library: Library, source: Source, digest: () => string): Repeat | undefined {
  const repeats = withSameData(library, source).map((row): Repeat => {
    const { name, source: earlier } = findRecording(library, row.id);
    const hasSameFiles = !earlier.marks || isDeepStrictEqual(earlier.marks, source.marks);
    return {
      recording: row.id,
      name,
      relation: relate(earlier, source, hasSameFiles && row.readingDigest === digest()),
    };
  });
  return CLOSEST_FIRST.flatMap((closeness) => repeats.filter(({ relation }) => relation === closeness))[0];
}

export function sourcesWithSameData(library: Library, source: Source): Source[] {
  return withSameData(library, source).map(({ id }) => findRecording(library, id).source);
}

export function withSameData(
  { db }: Library,
  { fingerprint }: Pick<Source, 'fingerprint'>,
): { id: number; readingDigest: string }[] {
  return db
    .prepare<[string], { id: number; readingDigest: string }>(
      'SELECT id, readingDigest FROM recordings WHERE fingerprint = ? AND draftOwnerId IS NULL ORDER BY id',
    )
    .all(fingerprint);
}

function relate(earlier: Source, source: Source, isReadAlike: boolean): Repeat['relation'] {
  const isSamePlace = earlier.root === source.root && earlier.files[0] === source.files[0];
  if (isSamePlace) return isReadAlike ? 'same' : 'read-otherwise';
  return isReadAlike && sourceState(earlier) === 'missing' ? 'moved' : 'copy';
}
