import type { Run } from '@main/domain/detection/run';
import { REASONS } from '@main/domain/detection/verdict';
import { InputError } from '@main/domain/errors';
import type { Reference } from '@main/library/references';
import { findRun, whileOwning } from '@main/library/runs/runs';
import { findTracking } from '@main/library/runs/tracking';
import { findTrack } from '@main/library/runs/tracks';
import { openRun } from '@main/review/catch-up';
import { viewedPfa } from '@main/review/queue';
import { giveToGroup, leftoversOf } from '@main/review/tracks/groups';
import { listedTracks } from '@main/review/tracks/listing';
import { giveToTracks } from '@main/review/tracks/tracks';
import { z } from 'zod';
import { subject } from '../inputs';
import { defineOperation, type Context } from '../operation';
import { opinion, viewedRun } from './inputs';

/** The run, with its tracks formed first if it is older than tracks or was stopped while forming them. */
export async function openTrackedRun({ library, report }: Context, reference: Reference): Promise<Run> {
  const run = findRun(library, reference);
  if (run.nextFrame <= run.lastFrame) {
    throw new InputError(`Run ${run.id} has not reached its end. Tracks come there: let it finish, or resume it.`);
  }
  if (findTracking(library, run.id)?.stage !== 'done') {
    const { formTracks } = await import('@main/runs/tracks/form-tracks');
    await whileOwning(library, [run.id], () => formTracks(library, run.id, report));
  }
  return openRun(library, run.id);
}

export const trackOperations = {
  'run tracks': defineOperation({
    summary: "List a run's tracks, with their points",
    kind: 'job',
    input: z.object({
      run: subject('Run'),
      list: z.boolean().default(true).meta({ title: 'List the tracks', isAdvanced: true }),
    }),
    async run(input, context) {
      const run = await openTrackedRun(context, input.run);
      return { run: run.id, tracks: input.list ? [...listedTracks(context.library, run)] : undefined };
    },
  }),

  'run groups': defineOperation({
    summary: "Group a run's detections outside all tracks by their likely cause, the least certain first",
    kind: 'query',
    isSlow: true,
    input: z.object(viewedRun),
    async run(input, { library }) {
      const run = await openRun(library, input.run);
      return leftoversOf(library, run, viewedPfa(run, input.pfa));
    },
  }),

  'verdict track': defineOperation({
    summary: 'Give whole tracks a verdict, a reason or a note',
    kind: 'edit',
    input: z.object({
      run: subject('Run'),
      tracks: z.array(z.int()).min(1).meta({ title: 'Tracks', description: 'Their numbers', isPositional: true }),
      ...opinion,
    }),
    async run({ run: reference, tracks: numbers, ...given }, { library }) {
      const run = findRun(library, reference);
      const tracks = [...new Set(numbers)].map((number) => findTrack(library, run.id, number));
      await giveToTracks(library, run, tracks, given);
      return { tracks: tracks.length };
    },
  }),

  'verdict group': defineOperation({
    summary: 'Give one verdict to the detections outside all tracks that have one likely cause',
    kind: 'edit',
    input: z.object({
      ...viewedRun,
      cause: z.enum(REASONS).meta({ title: 'Cause', isPositional: true }),
      ...opinion,
    }),
    async run({ run: reference, pfa, cause, ...given }, { library }) {
      const run = await openRun(library, reference);
      return { detections: await giveToGroup(library, run, viewedPfa(run, pfa), cause, given) };
    },
  }),
};
