import type { Detection, Run } from '@main/domain/detection/run';
import type { Group } from '@main/domain/detection/track';
import type { Reason, Status } from '@main/domain/detection/verdict';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import { detectionReader } from '@main/library/runs/detections';
import { trackNumbersIn } from '@main/library/runs/tracks';
import { sidelobeTest } from '@main/tracking/plots/across-beam';
import { greatest, sort } from 'd3-array';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { batchesOf } from '../frames';
import { gridOf } from '../grid';
import { verdictGiver, type Opinion } from '../verdicts';
import { suspectorOf, Tally, type Suspicion } from './causes';
import { watchOfRecording } from './watch';

type Suspect = Partial<Suspicion> & { found: Detection; track?: number };

const EXAMPLES = 24;
const ANTENNA_SIDELOBE: Suspicion = { cause: 'sidelobe', certainty: 0.8 };

/** Every detection that passes `pfa`, a batch at a time. An untracked one always has a cause. Verdicts change none. */
async function* suspectsOf(library: Library, run: Run, pfa: number): AsyncGenerator<Suspect[]> {
  const [grid, read] = [gridOf(library, run.recordingId), detectionReader(library)];
  async function* batches(): AsyncGenerator<Suspect[]> {
    for (const frames of batchesOf(library, run)) {
      const numbers = trackNumbersIn(library, run.id, frames);
      yield read(run.id, frames, pfa).map((found) => ({ found, track: numbers.get(found.id) }));
      await nextTurn();
    }
  }
  const tally = new Tally(grid);
  for await (const batch of batches()) for (const { found, track } of batch) if (!track) tally.add(found);
  const recording = openRecording(library, run.recordingId);
  const { inFrame, overall } = suspectorOf(recording.description.radar, grid, run, tally);
  const watch = watchOfRecording(recording);
  const isOffBeam = watch?.scanStepDeg ? sidelobeTest(watch) : undefined;
  for await (const batch of batches()) {
    yield [...Map.groupBy(batch, ({ found }) => found.frame).values()].flatMap((own) => {
      const [frame, strays] = [own.map(({ found }) => found), own.filter(({ track }) => !track).length];
      return own.map(({ found, track }) => {
        if (isOffBeam?.(found) && !track) return { found, ...ANTENNA_SIDELOBE };
        return { found, track, ...(track ? inFrame(found, frame) : overall(found, frame, strays)) };
      });
    });
  }
}

export interface Leftovers {
  /** The least certain first. */
  groups: Group[];
  /** The tracks most of whose detections have one cause. */
  suspects: { track: number; cause: Reason }[];
}

export async function leftoversOf(library: Library, run: Run, pfa: number): Promise<Leftovers> {
  const sums = new Map<Reason, { statuses: Map<Status, number>; count: number; total: number; least: Suspect[] }>();
  const votes = new Map<number, Map<Reason | undefined, number>>();
  const add = <Key>(counts: Map<Key, number>, key: Key): Map<Key, number> =>
    counts.set(key, (counts.get(key) ?? 0) + 1);
  for await (const batch of suspectsOf(library, run, pfa)) {
    for (const suspect of batch) {
      const { found, track, cause, certainty = 0 } = suspect;
      // A vehicle's weaker peaks are its own wheels and sidelobes.
      const isLead = found.objectNumber === null || found.object !== null;
      if (track && isLead) votes.set(track, add(votes.get(track) ?? new Map(), cause));
      if (track || !cause || found.status === 'excluded') continue;
      const sum = sums.get(cause) ?? { statuses: new Map(), count: 0, total: 0, least: [] as Suspect[] };
      sums.set(cause, { ...sum, count: sum.count + 1, total: sum.total + certainty });
      add(sum.statuses, found.status);
      sum.least.push(suspect);
    }
    for (const sum of sums.values()) sum.least = sort(sum.least, ({ certainty }) => certainty).slice(0, EXAMPLES);
  }
  const commonest = <Key>(counts: Map<Key, number>): Key | undefined => greatest(counts, ([, count]) => count)?.[0];
  const groups = Array.from(sums, ([cause, { statuses, count, total, least }]): Group => ({
    cause,
    count,
    unreviewed: statuses.get('unreviewed') ?? 0,
    status: statuses.has('unreviewed') ? 'unreviewed' : (commonest(statuses) ?? 'unreviewed'),
    certainty: total / count,
    examples: least.map(({ found }) => found),
  }));
  return {
    groups: sort(groups, ({ certainty }) => certainty),
    suspects: [...votes].flatMap(([track, counts]) => {
      const cause = commonest(counts);
      return cause ? { track, cause } : [];
    }),
  };
}

/**
 * For a group's unreviewed detections or, where it has none left, for all of them. A false alarm takes the group's
 * cause for its reason, unless another is given. Gives their count.
 */
export async function giveToGroup(
  library: Library,
  run: Run,
  pfa: number,
  cause: Reason,
  opinion: Opinion,
): Promise<number> {
  const reason = opinion.reason ?? (opinion.verdict === 'false-alarm' ? cause : undefined);
  const give = verdictGiver(
    library,
    { what: `the ${cause} group`, recordingId: run.recordingId },
    { ...opinion, reason },
  );
  async function giveWhere(isWanted: (status: Status) => boolean): Promise<number> {
    let count = 0;
    for await (const batch of suspectsOf(library, run, pfa)) {
      const own = batch.filter((one) => !one.track && one.cause === cause && isWanted(one.found.status));
      await give(own.map(({ found }) => found));
      count += own.length;
    }
    return count;
  }
  const open = opinion.verdict === 'unreviewed' ? 0 : await giveWhere((status) => status === 'unreviewed');
  return open || giveWhere((status) => status !== 'excluded');
}
