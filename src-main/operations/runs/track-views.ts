import { strengthOf } from '@main/domain/detection/track';
import { bearingOf } from '@main/domain/recording';
import { openRecording } from '@main/library/recordings/open';
import { findRun } from '@main/library/runs/runs';
import { findTracking } from '@main/library/runs/tracking';
import { findTrack } from '@main/library/runs/tracks';
import { openRun } from '@main/review/catch-up';
import { viewedPfa } from '@main/review/queue';
import { overviewOf, trailsOnMaps } from '@main/review/tracks/overview';
import { reviewedTracks } from '@main/review/tracks/tracks';
import { sort } from 'd3-array';
import { z } from 'zod';
import { frameIndex, subject } from '../inputs';
import { defineOperation } from '../operation';
import { viewedRun } from './inputs';

const view = { kind: 'query', isView: true } as const;
const slowView = { ...view, isSlow: true } as const;
const LONGEST_TURN_FRAMES = 4000;

/** What the window draws of tracks. */
export const trackViewOperations = {
  'review tracks': defineOperation({
    ...view,
    summary: "A run's tracks, without their points, the least certain first",
    input: z.object({ run: subject('Run') }),
    async run(input, { library }) {
      const run = await openRun(library, input.run);
      return {
        areFormed: findTracking(library, run.id)?.stage === 'done',
        tracks: sort(reviewedTracks(library, run), strengthOf),
      };
    },
  }),

  'review trails': defineOperation({
    ...view,
    summary: 'The tracks of a run in some frames, as the maps show them',
    input: z.object({ run: subject('Run'), firstFrame: frameIndex, lastFrame: frameIndex }),
    run: ({ run, ...frames }, { library }) => ({ trails: trailsOnMaps(library, findRun(library, run), frames) }),
  }),

  'review overview': defineOperation({
    ...slowView,
    summary: "A run's detections and tracks from above or against time; with a frame, those of the antenna's last turn",
    input: z.object({ ...viewedRun, isPlan: z.boolean().default(false), frame: frameIndex.optional() }),
    run({ frame, isPlan, ...input }, { library }) {
      const run = findRun(library, input.run);
      const { description } = openRecording(library, run.recordingId);
      const { scanStepDeg = 0 } = description.radar.kind === 'pulsed' ? description.radar : {};
      const turnFrames = Math.min(LONGEST_TURN_FRAMES, Math.ceil(360 / scanStepDeg));
      const frames = frame === undefined ? run : { firstFrame: frame + 1 - turnFrames, lastFrame: frame };
      return {
        ...overviewOf(library, run, { pfa: viewedPfa(run, input.pfa), isPlan, frames }),
        bearingDeg: frame === undefined ? undefined : bearingOf(description, frame),
      };
    },
  }),

  'review evidence': defineOperation({
    ...slowView,
    summary: 'The map integrated along a track',
    input: z.object({ run: subject('Run'), track: z.int() }),
    async run(input, { library }) {
      const { integratedAlong } = await import('@main/runs/tracks/integrated');
      const run = findRun(library, input.run);
      return { track: input.track, ...(await integratedAlong(library, run, findTrack(library, run.id, input.track))) };
    },
  }),
};
