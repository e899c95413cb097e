import { listTransformers } from '@main/runs/models/store';
import type { Report } from '@main/domain/progress';
import type { Run } from '@main/domain/detection/run';
import type { Frames } from '@main/domain/detection/verdict';
import { sourcePath } from '@main/formats/source';
import { transact, type Library } from '@main/library/library';
import { addRun, findRun, listRuns, whileOwning } from '@main/library/runs/runs';
import { settledTask } from '@main/runs/adaptation';
import { detectFrames } from '@main/runs/detect-frames';
import type { FrameResult } from '@main/runs/frame-detector';
import { detectionTask, type DetectionTask } from '@main/runs/detection-task';
import { settledBy, storeFrames } from '@main/runs/fill-run';
import type { PlannedRun } from '@main/runs/start-runs';
import { formTracks } from '@main/runs/tracks/form-tracks';
import { sum } from 'd3-array';
import { isDeepStrictEqual } from 'node:util';
import { anotherLibrary, stretchesOf, type Draft, type Plan, type Work } from './plan';
import { locate, plannedRecording } from './sources';

/** A task is one frame of one run. They are numbered run after run. */
interface Setup {
  runs: (PlannedRun & { task: DetectionTask })[];
}

const frameCountOf = ({ firstFrame, lastFrame }: Frames): number => lastFrame + 1 - firstFrame;

export async function draftDetection(library: Library, plans: PlannedRun[], report: Report): Promise<Draft<Setup>> {
  const runs: Setup['runs'] = [];
  for (const { recordingId, name, settings } of plans) {
    const run = { ...settings, recordingId, name };
    const planned = await detectionTask(library, run, report);
    runs.push({ recordingId, name, settings, task: await settledTask(library, run, planned, report) });
  }
  return { kind: 'detect', taskCount: sum(runs, ({ settings }) => frameCountOf(settings)), setup: { runs } };
}

export const detectionWork: Work<Setup, FrameResult> = {
  async *run({ runs }, tasks, { dataPaths = [], report }) {
    let done = 0;
    for (const [{ name, settings, task }, own] of stretchesOf(runs, ({ settings }) => frameCountOf(settings), tasks)) {
      const frames = { firstFrame: settings.firstFrame + own.start, lastFrame: settings.firstFrame + own.end - 1 };
      const results = detectFrames({ ...task, source: locate(task.source, dataPaths) }, frames);
      let startMs = performance.now();
      for await (const found of results) {
        const seconds = (performance.now() - startMs) / 1000;
        startMs += 1000 * seconds;
        yield { ...found, seconds };
        await report({ stage: name, fraction: done++ / (tasks.end - tasks.start) });
      }
    }
  },

  async merge(library, setup, results, { plan, report }) {
    for (const planned of setup.runs) requireOwn(library, planned, plan);
    const ids = transact(library, () =>
      setup.runs.map((planned, index) => runFor(library, planned, `${plan.id}/${index}`).id),
    );
    const source = results[Symbol.asyncIterator]();
    async function* framesOf(run: Run): AsyncGenerator<FrameResult> {
      for (let frame = run.firstFrame; frame <= run.lastFrame; frame++) yield (await source.next()).value;
    }
    await whileOwning(library, ids, async (runs) => {
      for (const run of runs) await storeFrames(library, run, framesOf(run), report);
      for (const run of runs) await formTracks(library, run.id, report);
    }).finally(() => source.return?.());
    return { run: ids[0], runs: ids.map((id) => findRun(library, id)) };
  },
};

function requireOwn(
  library: Library,
  { recordingId, task: { source, radar, model } }: Setup['runs'][number],
  plan: Plan,
): void {
  if (!isDeepStrictEqual(plannedRecording(library, recordingId, source)?.description?.radar, radar)) {
    throw anotherLibrary(plan, `${sourcePath(source)} as recording ${recordingId}, with the radar that was planned`);
  }
  if (model?.id && !listTransformers(library).some(({ id }) => id === model.id)) {
    throw anotherLibrary(plan, `the model "${model.name}"`);
  }
}

function runFor(library: Library, { recordingId, name, settings, task }: Setup['runs'][number], plan: string): Run {
  const merged = listRuns(library, recordingId).find((run) => run.plan === plan);
  return merged ?? addRun(library, recordingId, name, { ...settings, ...settledBy(library, task), plan });
}
