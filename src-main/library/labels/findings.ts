import { turnOf } from '@main/domain/axis';
import { findingsOf, holesOf, type LabelFinding } from '@main/domain/labels/findings';
import type { Label } from '@main/domain/labels/label';
import { NOMINAL_PERIOD_S } from '@main/domain/labels/track';
import { tickOf } from '@main/domain/recording';
import { cubeAxes } from '@main/signal/rad-cube';
import { listCompleteFrames } from '@main/library/campaign/notes';
import type { Library } from '../library';
import type { RecordingDetails } from '../recordings/recordings';
import { listLabels } from './labels';
import { foundPaths } from './tracks';

/** Worked out anew from the labels each time, so that a mended fault is gone at once. Dismissed ones are left out. */
export function listFindings(
  library: Library,
  { id, description }: RecordingDetails,
  labels: Label[] = listLabels(library, { recordingId: id }),
): LabelFinding[] {
  if (description?.radar.kind !== 'fmcw') return [];
  const dismissed = new Set(
    library.db.prepare('SELECT finding FROM dismissedFindings WHERE recordingId = ?').pluck().all(id),
  );
  return findingsOf({
    labels,
    paths: foundPaths(library, id),
    turnMps: turnOf(cubeAxes(description.radar).velocity),
    secondsAt: (frame) => tickOf(description, frame) * (description.framePeriodS ?? NOMINAL_PERIOD_S),
  }).filter(({ finding }) => !dismissed.has(finding));
}

/** Whoever marks a frame complete has answered the findings in it, but not its unconfirmed labels. */
export function framesWithHoles(library: Library, recording: RecordingDetails): Set<number> {
  const labels = listLabels(library, { recordingId: recording.id });
  const suspected = holesOf([], listFindings(library, recording, labels));
  return suspected.difference(new Set(listCompleteFrames(library, recording.id))).union(holesOf(labels, []));
}

/** Call it inside `undoable`. */
export function addDismissals({ db }: Library, recordingId: number, findings: string[]): void {
  const insert = db.prepare('INSERT OR IGNORE INTO dismissedFindings VALUES (?, ?)');
  for (const finding of findings) insert.run(recordingId, finding);
}
