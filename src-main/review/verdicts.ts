import { InputError } from '@main/domain/errors';
import type { Detection } from '@main/domain/run';
import type { Reason, Spot, Verdict, VerdictName } from '@main/domain/verdict';
import { transact, type Library } from '@main/library/library';
import { detectionReader } from '@main/library/runs-detections';
import { deleteVerdicts, putVerdicts, readVerdicts, verdictReader, type NewVerdict } from '@main/library/verdicts';
import { group } from 'd3-array';
import { gridOf } from './grid';
import { onlyFrame, rejudge } from './judge';
import { isSamePlace } from './same-place';

/** What the reviewer says. Whatever is left out stays as it was. */
export interface Opinion {
  verdict?: VerdictName | 'unreviewed';
  reason?: Reason;
  note?: string;
}

export interface VerdictChange {
  put: NewVerdict[];
  remove: number[];
}

/** Applies a change at once and whole, and returns the change that takes it back. */
export function changeVerdicts(library: Library, recordingId: number, { put, remove }: VerdictChange): VerdictChange {
  return transact(library, () => {
    const before = readVerdicts(library, recordingId, [...remove, ...put.flatMap(({ id }) => id ?? [])]);
    const known = new Set(before.map(({ id }) => id));
    deleteVerdicts(library, [...known]);
    const added = putVerdicts(library, recordingId, put).filter((id) => !known.has(id));
    const frames = new Set([...before, ...put].map(({ frame }) => frame));
    rejudge(library, recordingId, [...frames].map(onlyFrame));
    return { put: before, remove: added };
  });
}

/** A verdict that already holds at a spot is revised; otherwise one is added. Returns the change that takes it back. */
export function giveVerdicts(library: Library, recordingId: number, spots: Spot[], opinion: Opinion): VerdictChange {
  const { verdict = opinion.reason && 'false-alarm', reason, note } = opinion;
  if (verdict === undefined && note === undefined) throw new InputError('Give a verdict, a reason or a note.');
  if (reason && verdict !== 'false-alarm') throw new InputError('Only a false alarm has a reason. Leave it out.');
  return transact(library, () => {
    const { standing, open } = verdictsAt(library, recordingId, spots);
    if (verdict === 'unreviewed') {
      return changeVerdicts(library, recordingId, { put: [], remove: standing.map(({ id }) => id) });
    }
    const blanks = open.map(({ frame, rangeM, velocityMps, azimuthDeg }): NewVerdict => {
      return { frame, rangeM, velocityMps, azimuthDeg, verdict: 'unsure', reason: null, note: '' };
    });
    const put = [...standing, ...blanks].map((old): NewVerdict => {
      const now = verdict ?? old.verdict;
      return { ...old, verdict: now, reason: now === 'false-alarm' ? (reason ?? old.reason) : null, note: note ?? old.note };
    });
    return changeVerdicts(library, recordingId, { put, remove: [] });
  });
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
