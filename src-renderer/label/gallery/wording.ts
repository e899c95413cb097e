import type { GalleryCrop } from '@main/domain/gallery';
import type { LabelOrigin } from '@main/domain/label';

export const ORIGINS: Record<LabelOrigin, string> = {
  person: 'Labelled here',
  imported: 'Imported',
  interpolated: 'Interpolated',
  suggested: 'Suggested or tracked',
};

export function percent(share: number): string {
  return `${Math.round(100 * share)} %`;
}

/** A classifier that never saw the crop takes it for something else. */
export function isDoubted({ doubt, classId, guessedClassId }: GalleryCrop): boolean {
  return doubt !== null && guessedClassId !== classId;
}
