import { InputError } from '@main/domain/errors';
import type { Detection } from '@main/domain/run';
import { STATUS_TITLES, type Reason, type Spot, type Verdict, type VerdictName } from '@main/domain/verdict';
import { undoable, type Step } from '@main/library/history';
import type { Library } from '@main/library/library';
import { detectionReader } from '@main/library/runs-detections';
import { deleteMarks, putVerdicts, verdictReader, type NewVerdict } from '@main/library/verdicts';
import { group } from 'd3-array';
import { gridOf } from './grid';
import { catchUp, onlyFrame } from './judge';
import { isSamePlace } from './same-place';

/** What the reviewer says. Whatever is left out stays as it was. */
export interface Opinion {
  verdict?: VerdictName | 'unreviewed';
  reason?: Reason;
  note?: string;
}

/** One step that the user can undo. */
export function editReview<Result>(library: Library, step: Step, write: () => Result): Result {
  const result = undoable(library, step, write);
  catchUp(library);
  return result;
}

/** A reason implies a false alarm, and a note on an unreviewed spot marks it unsure. */
export function giveVerdicts(library: Library, recordingId: number, spots: Spot[], opinion: Opinion): void {
  const { verdict = opinion.reason && 'false-alarm', reason, note } = opinion;
  if (verdict === undefined && note === undefined) throw new InputError('Give a verdict, a reason or a note.');
  if (reason && verdict !== 'false-alarm') throw new InputError('Only a false alarm has a reason. Leave it out.');
  const what = spots.length === 1 ? 'a detection' : `${spots.length} detections`;
  const title = verdict ? `mark ${what} ${STATUS_TITLES[verdict].toLowerCase()}` : `note on ${what}`;
  editReview(library, { title, recordingId, frame: spots[0].frame }, () =>
    writeVerdicts(library, recordingId, spots, { verdict, reason, note }),
  );
}

/** A verdict that already holds at a spot is revised; otherwise one is added. Call it inside `editReview`. */
export function writeVerdicts(
  library: Library,
  recordingId: number,
  spots: Spot[],
  { verdict, reason, note }: Opinion,
): void {
  const { standing, open } = verdictsAt(library, recordingId, spots);
  const ids = standing.map(({ id }) => id);
  if (verdict === 'unreviewed') return deleteMarks(library, recordingId, 'verdict', ids);
  const blanks = open.map(({ frame, rangeM, velocityMps, azimuthDeg }): NewVerdict => {
    return { frame, rangeM, velocityMps, azimuthDeg, verdict: 'unsure', reason: null, note: '' };
  });
  const revised = [...standing, ...blanks].map((old): NewVerdict => {
    const now = verdict ?? old.verdict;
    return {
      ...old,
      verdict: now,
      reason: now === 'false-alarm' ? (reason ?? old.reason) : null,
      note: note ?? old.note,
    };
  });
  putVerdicts(library, recordingId, revised);
}

/** The verdicts that hold at the spots, and one spot for each place that has none. */
function verdictsAt(library: Library, recordingId: number, spots: Spot[]): { standing: Verdict[]; open: Spot[] } {
  const grid = gridOf(library, recordingId);
  const read = verdictReader(library, recordingId);
  const [standing, open]: [Verdict[], Spot[]] = [[], []];
  for (const [frame, here] of group(spots, (spot) => spot.frame)) {
    const near = read(onlyFrame(frame)).filter((given) => here.some((spot) => isSamePlace(grid, spot, given)));
    const taken: Spot[] = [...near];
    for (const spot of here) if (!taken.some((other) => isSamePlace(grid, spot, other))) taken.push(spot);
    standing.push(...near);
    open.push(...taken.slice(near.length));
  }
  return { standing, open };
}

/** The detections, with every other peak of the moving objects that they belong to. */
export function withWholeObjects(library: Library, detections: Detection[]): Detection[] {
  const read = detectionReader(library);
  return detections.flatMap((own) =>
    own.objectNumber === null
      ? [own]
      : read(own.runId, onlyFrame(own.frame)).filter(({ objectNumber }) => objectNumber === own.objectNumber),
  );
}
