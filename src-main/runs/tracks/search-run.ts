import { evidenceLayout } from '@main/detect/pulsed/evidence-layout';
import { swathOf } from '@main/detect/pulsed/swath';
import type { Run } from '@main/domain/detection/run';
import { rateOfEachStage } from '@main/domain/detection/track';
import { isWithinFrames, type Frames } from '@main/domain/detection/verdict';
import { transact, type Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import { findTracking, insertFaintPlots, putTracking } from '@main/library/runs/tracking';
import { watchOfRecording } from '@main/review/tracks/watch';
import { faintSearch, type FaintSearch } from '@main/tracking/faint/search';
import type { Plot } from '@main/tracking/plots/pieces';

/** Each stretch is searched afresh with a margin on either side, so that a resumed run finds just the same. */
const STRETCH = { frames: 2048, marginFrames: 96 };

interface Stretch {
  own: Frames;
  search: FaintSearch;
  plots: Plot[];
}

/** The first frame of the stretches that are still to be searched. */
function unsearchedFrom(library: Library, run: Run): number {
  return findTracking(library, run.id)?.nextFrame ?? run.firstFrame;
}

const withMargin = (run: Run, firstFrame: number): number =>
  Math.max(run.firstFrame, firstFrame - STRETCH.marginFrames);

/** A stopped run needs the evidence again from this frame on. */
export function searchResumesAt(library: Library, run: Run): number {
  return Math.min(run.nextFrame, withMargin(run, unsearchedFrom(library, run)));
}

/** Takes each frame's evidence in turn, and stores the faint plots of each stretch at its end. */
export function runSearcher(library: Library, run: Run): (frame: number, levels: Uint8Array) => void {
  const watch = watchOfRecording(openRecording(library, run.recordingId));
  if (!watch) throw new TypeError('Only pulsed runs are searched.');
  const layout = evidenceLayout(swathOf(watch.radar, run.chain));
  const open: Stretch[] = [];
  let firstFrame = unsearchedFrom(library, run);

  function store({ own, search, plots }: Stretch): void {
    const kept = plots.concat(search.finish()).filter(({ frame }) => isWithinFrames(frame, own));
    transact(library, () => {
      insertFaintPlots(library, run.id, kept);
      putTracking(library, run.id, { stage: 'searching', nextFrame: own.lastFrame + 1 });
    });
  }

  return (frame, levels) => {
    if (firstFrame <= run.lastFrame && frame === withMargin(run, firstFrame)) {
      const own = { firstFrame, lastFrame: Math.min(run.lastFrame, firstFrame + STRETCH.frames - 1) };
      open.push({ own, search: faintSearch(watch, layout, rateOfEachStage(run)), plots: [] });
      firstFrame = own.lastFrame + 1;
    }
    for (const { search, plots } of open) plots.push(...search.step(frame, levels));
    while (open.length > 0 && frame >= Math.min(run.lastFrame, open[0].own.lastFrame + STRETCH.marginFrames))
      open.splice(0, 1).forEach(store);
  };
}
