import { binOf } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import { withAuthors } from '@main/library/campaign/items';
import { findId } from '@main/library/references';
import { findRun } from '@main/library/runs/runs';
import { findDetections } from '@main/library/runs/detections';
import { deleteMarks, listStretches, listZones, verdictReader, type MarkKind } from '@main/library/runs/verdicts';
import { openRun } from '@main/review/catch-up';
import { ALL_FRAMES, framesWithin } from '@main/review/frames';
import { gridOf } from '@main/review/grid';
import { listedSpot, listedVerdict } from '@main/review/listing';
import { addStretch, addZone } from '@main/review/marking';
import { editReview, giveToAll, giveVerdicts, withWholeObjects } from '@main/review/verdicts';
import { z } from 'zod';
import { frameRange, displayName, frameIndex, subject } from '../inputs';
import { defineOperation, type Operation } from '../operation';
import { note, opinion, queueFilter, span, statusList } from './inputs';

const recording = subject('Recording');
const removalInput = z.object({ recording, ids: z.array(z.int()).min(1).meta({ title: 'Ids', isPositional: true }) });

function removal(kind: MarkKind, summary: string): Operation<typeof removalInput, { removed: number[] }> {
  return defineOperation({
    summary,
    kind: 'edit',
    input: removalInput,
    async run({ recording: reference, ids }, { library }) {
      const recordingId = findId(library, 'recordings', reference);
      await editReview(library, { title: `remove a ${kind}`, recordingId }, () =>
        deleteMarks(library, recordingId, kind, ids),
      );
      return { removed: ids };
    },
  });
}

export const verdictOperations = {
  'verdict set': defineOperation({
    summary: 'Give detections a verdict, a reason or a note',
    kind: 'edit',
    input: z.object({
      detections: z.array(z.int()).min(1).meta({ title: 'Detections', description: 'Their ids', isPositional: true }),
      ...opinion,
      objects: z.boolean().default(false).meta({ title: 'For every peak of their moving objects' }),
    }),
    async run({ detections: ids, objects, ...given }, { library }) {
      const detections = findDetections(library, ids);
      const runIds = new Set(detections.map(({ runId }) => runId));
      const [recordingId, another] = new Set([...runIds].map((id) => findRun(library, id).recordingId));
      if (another)
        throw new InputError('Those detections are of several recordings. Give them one recording at a time.');
      await giveVerdicts(library, recordingId, objects ? withWholeObjects(library, detections) : detections, given);
      return { detections: ids.length };
    },
  }),

  'verdict all': defineOperation({
    summary: "Give one verdict to all of a run's detections that pass a filter: by default the unreviewed ones",
    kind: 'job',
    input: queueFilter.extend({ statuses: statusList(['unreviewed']), ...opinion }),
    run: async (request, { library, report }) => ({
      detections: await giveToAll(library, await openRun(library, request.run), request, report),
    }),
  }),

  'verdict missed': defineOperation({
    summary: 'Mark a target that was not detected',
    kind: 'edit',
    input: z.object({
      recording,
      frame: frameIndex,
      rangeM: z.number().meta({ title: 'Range', flag: 'range', unit: 'm' }),
      velocityMps: z.number().meta({ title: 'Velocity', flag: 'velocity', unit: 'm/s' }),
      azimuthDeg: z.number().min(-360).max(360).optional().meta({ title: 'Azimuth', flag: 'azimuth', unit: '°' }),
      note,
    }),
    async run({ frame, rangeM, velocityMps, azimuthDeg = null, ...input }, { library }) {
      const recordingId = findId(library, 'recordings', input.recording);
      const grid = gridOf(library, recordingId);
      framesWithin(library, recordingId, { firstFrame: frame, lastFrame: frame });
      const bin = binOf(grid.range, rangeM);
      if (bin < -1 || bin > grid.range.length)
        throw new InputError(`A range of ${rangeM} lies outside this recording.`);
      const spot = { frame, rangeM, velocityMps, azimuthDeg };
      await giveVerdicts(library, recordingId, [spot], { verdict: 'target', note: input.note });
      return listedSpot(grid, spot);
    },
  }),

  'verdict list': defineOperation({
    summary: "List a recording's verdicts, exclusion zones and target-free stretches",
    kind: 'query',
    input: z.object({ recording }),
    run(input, { library }) {
      const recordingId = findId(library, 'recordings', input.recording);
      const grid = gridOf(library, recordingId);
      const given = withAuthors(library, recordingId, 'verdicts', verdictReader(library, recordingId)(ALL_FRAMES));
      const verdicts = given.map(({ madeBy, madeAt, changedBy, changedAt, ...verdict }) => ({
        ...listedVerdict(grid, verdict),
        madeBy,
        madeAt,
        changedBy,
        changedAt,
      }));
      return { verdicts, zones: listZones(library, recordingId), stretches: listStretches(library, recordingId) };
    },
  }),

  'verdict remove': removal('verdict', 'Remove verdicts'),

  'zone add': defineOperation({
    summary: 'Exclude a zone from the review of a recording',
    kind: 'edit',
    input: z.object({
      recording,
      name: displayName.default('Zone').meta({ title: 'Name' }),
      rangeM: span('Range', 'range', 'm'),
      velocityMps: span('Velocity', 'velocity', 'm/s'),
      azimuthDeg: span('Azimuth', 'azimuth', '°'),
    }),
    run: async ({ recording: reference, name, ...bounds }, { library }) => ({
      zone: await addZone(library, findId(library, 'recordings', reference), name, bounds),
    }),
  }),

  'zone remove': removal('zone', 'Remove exclusion zones'),

  'stretch add': defineOperation({
    summary: 'Mark frames as target-free',
    kind: 'edit',
    input: z.object({ recording, ...frameRange }),
    async run(input, { library }) {
      const recordingId = findId(library, 'recordings', input.recording);
      const frames = framesWithin(library, recordingId, input);
      return { stretch: await addStretch(library, recordingId, frames), ...frames };
    },
  }),

  'stretch remove': removal('stretch', 'Remove target-free stretches'),
};
