import { inBatches } from '@main/datasets/batches';
import type { Run } from '@main/domain/run';
import { transact, type Library } from '@main/library/library';
import type { Reference } from '@main/library/references';
import { findRun, listRuns } from '@main/library/runs';
import { blocksOf, detectionReader, judgementWriter } from '@main/library/runs-detections';
import { zoneMisfits } from '@main/library/runs-zones';
import { firstStaleFrames, firstStaleZones, listZones, settleFrames, settleZones } from '@main/library/verdicts';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { framesPerBatch, judgeOf } from './judge';

// A detection's status follows from the review, and is stored so that it can be indexed. Triggers note what each edit,
// undo or redo has made stale, and whoever next needs the statuses brings them up to date, in short transactions.

const TRANSACTION_MS = 15;
const UPDATES_PER_TRANSACTION = 1000;

const underWay = new WeakMap<Library, Promise<void>>();

export async function catchUp(library: Library): Promise<void> {
  while (firstStaleFrames(library) || firstStaleZones(library)) {
    if (!underWay.has(library))
      underWay.set(
        library,
        advance(library).finally(() => underWay.delete(library)),
      );
    await underWay.get(library);
  }
}

/** The run, with its detections' statuses as they now stand. */
export async function openRun(library: Library, reference: Reference): Promise<Run> {
  await catchUp(library);
  return findRun(library, reference);
}

async function advance(library: Library): Promise<void> {
  const zones = firstStaleZones(library);
  if (zones) {
    for (const run of listRuns(library, zones.recordingId)) await rejudgeZones(library, run);
    settleZones(library, zones.id);
  } else {
    transact(library, () => rejudgeFrames(library));
    await nextTurn(); // The window's other queries share this thread.
  }
}

/** Does as many stale frames of one recording as fit in a transaction. */
function rejudgeFrames(library: Library): void {
  const dueMs = performance.now() + TRANSACTION_MS;
  let stale = firstStaleFrames(library);
  if (!stale) return;
  const { recordingId } = stale;
  const runs = listRuns(library, recordingId);
  const [read, write, judge] = [detectionReader(library), judgementWriter(library), judgeOf(library, recordingId)];
  const size = Math.min(...runs.map((run) => framesPerBatch(library, run)));
  do {
    const frames = { firstFrame: stale.firstFrame, lastFrame: Math.min(stale.lastFrame, stale.firstFrame + size - 1) };
    const changed = runs
      .flatMap(({ id }) => read(id, frames))
      .flatMap((old) => {
        const now = judge(old);
        return now.status === old.status && now.verdictId === old.verdictId ? [] : { id: old.id, ...now };
      });
    write(changed);
    settleFrames(library, stale, frames.lastFrame);
    stale = firstStaleFrames(library);
  } while (stale?.recordingId === recordingId && performance.now() < dueMs);
}

/** Touches only the detections that enter or leave a zone. */
async function rejudgeZones(library: Library, { id: runId, recordingId }: Run): Promise<void> {
  const zones = listZones(library, recordingId).map(({ bounds }) => bounds);
  const write = judgementWriter(library);
  for (const block of blocksOf(library, runId)) {
    for (const misfits of inBatches(zoneMisfits(library, runId, block, zones), UPDATES_PER_TRANSACTION)) {
      transact(library, () => {
        const judge = judgeOf(library, recordingId);
        write(misfits.map((spot) => ({ id: spot.id, ...judge(spot) })));
      });
      await nextTurn();
    }
  }
}
