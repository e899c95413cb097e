import type { Run } from '@main/domain/detection/run';
import { timeOf, type RecordingDescription } from '@main/domain/recording';
import { InputError } from '@main/domain/errors';
import type { RadarFile } from '@main/domain/radar-file';
import { counted } from '@main/domain/wording';
import type { ImportRequest } from '@main/formats/format';
import { truthSourceOf } from '@main/library/recordings/truth';
import { addRun, listRuns } from '@main/library/runs/runs';
import { datasetsUsing, forgetHistory, listDependents, requireNoRunningRun } from '@main/library/dependents';
import { transact, type Library } from '@main/library/library';
import { openRecording, type OpenRecording } from '@main/library/recordings/open';
import type { Reference } from '@main/library/references';
import { forgetReadingDigest, updateRecording } from '@main/library/recordings/recordings';
import { radarLimits } from '@main/signal/radar-limits';
import { isDeepStrictEqual } from 'node:util';
import { type Found, type Inspection, inspection, summarise } from './inspect';
import { moveReview } from './move-review';
import { previewOf } from './preview';
import { readingOf } from './reading';
import { renewAll, type Renewal } from './renew';
import { type ImportContext, type RadarInput, radarRequestOf } from './request';
import { requestFor, reread } from './reread';

type Change = RadarInput & { recording: Reference; pulses?: number; overlapPulses?: number };

/** `confirm` is told what else would change, and throws to keep everything. `runs` are to be run again. */
export async function configure(
  input: Change,
  confirm: Renewal['confirm'],
  context: ImportContext,
): Promise<Found & { recording: number; runs: number[] }> {
  const { library } = context;
  const recording = openRecording(library, input.recording);
  const { id } = recording;
  const request = requestWith(library, recording, input);
  const finding = await reread(recording, request);
  if (finding.kind !== recording.kind) {
    throw new InputError(`"${recording.name}" cannot change its kind. Remove it, and import it again.`);
  }
  requireSameTruth(library, recording, finding.description);
  const reading = { ...readingOf(finding, request), calibration: recording.importedCalibration ?? finding.calibration };
  const isMoved = !isSameButForTiming(recording.radarFile, finding.radarFile);
  const consequence = isMoved && consequenceFor(library, recording);
  if (
    consequence &&
    radarLimits(recording.description.radar).rangeResolutionM &&
    !radarLimits(finding.description.radar).rangeResolutionM
  )
    throw new InputError(
      `"${recording.name}" has ${workOn(library, id).join(', ') || 'runs'} in metres, which these parameters do not give.`,
    );
  confirm(consequence);
  const [found, old] = [{ ...summarise(finding), recording: id }, listRuns(library, id).reverse()];
  if (isMoved && recording.kind === 'pulsed' && truthSourceOf(library, id)?.clockOffsetS !== undefined)
    found.warnings = [
      ...found.warnings,
      'Which targets are in view was settled with the old parameters. Import the truth again.',
    ];
  if (consequence && recording.kind === 'fmcw') {
    const { warnings } = await renewAll([id], { ...input, keepRadar: false, confirm() {} }, context);
    return { ...found, warnings, runs: transact(library, () => listAgain(library, old, recording, found)) };
  }
  return transact(library, () => {
    if (consequence) {
      requireNoRunningRun(library, recording);
      moveReview(library, recording, reading);
    }
    if (isMoved) forgetHistory(library, id);
    updateRecording(library, id, reading);
    forgetReadingDigest(library, id);
    return { ...found, runs: listAgain(library, old, recording, found) };
  });
}

/** Adds the runs that went with the old reading anew, with their names and what their user chose. */
function listAgain(library: Library, old: Run[], before: OpenRecording, after: Found): number[] {
  if (listRuns(library, before.id).length > 0) return [];
  const scale = after.frameCount / before.frameCount;
  return old.map(
    ({ name, detector, pfa, keptPfa, recipe, trial, falseTrackRate, classifier, firstFrame, lastFrame }) => {
      const frames = {
        firstFrame: Math.floor(firstFrame * scale),
        lastFrame: Math.min(after.frameCount, Math.ceil((lastFrame + 1) * scale)) - 1,
      };
      return addRun(library, before.id, name, {
        detector,
        pfa,
        keptPfa,
        recipe,
        trial,
        falseTrackRate,
        classifier,
        ...frames,
      }).id;
    },
  );
}

/** Truth was laid on the frames as they are now. */
function requireSameTruth(
  library: Library,
  { id, name, hasTruth, description }: OpenRecording,
  fresh: RecordingDescription,
): void {
  const lastS = (own: RecordingDescription): number | undefined => timeOf(own, own.frameCount - 1);
  const isRetimed = truthSourceOf(library, id)?.isByTime && lastS(description) !== lastS(fresh);
  if (hasTruth && (fresh.frameCount !== description.frameCount || isRetimed))
    throw new InputError(
      `The truth of "${name}" counts its present frames. Remove the truth, and import it again afterwards.`,
    );
}

export function tryConfiguring(library: Library, input: Change & { previewFrame?: number }): Promise<Inspection> {
  return inspection(async () => {
    const recording = openRecording(library, input.recording);
    const finding = await reread(recording, requestWith(library, recording, input));
    return { found: [summarise(finding)], classes: [], preview: await previewOf(finding, input.previewFrame ?? 0) };
  });
}

function requestWith(
  library: Library,
  recording: OpenRecording,
  { pulses, overlapPulses, ...input }: Change,
): ImportRequest {
  const { config, radar, board } = radarRequestOf(library, input);
  const request = { ...requestFor(recording), ...((config ?? radar) && { config, radar }), board };
  if ((pulses ?? overlapPulses) === undefined) return request;
  if (request.radar?.kind !== 'pulsed')
    throw new InputError('Pulses and overlap are for a pulsed recording. With a radar file, put them in that file.');
  const stored = request.radar;
  return {
    ...request,
    radar: { ...stored, pulses: pulses ?? stored.pulses, overlapPulses: overlapPulses ?? stored.overlapPulses },
  };
}

function workOn(library: Library, id: number): string[] {
  return listDependents(library, id).map(({ noun, count }) => counted(count, noun));
}

/** Labels, runs, verdicts and datasets hold metres and speeds that other parameters would make wrong. */
export function consequenceFor(library: Library, { id, name }: Pick<OpenRecording, 'id' | 'name'>): string | false {
  const work = workOn(library, id);
  const runs = listRuns(library, id).length;
  const told = [
    work.length > 0 && `The work on "${name}" (${work.join(', ')}) moves with its echoes.`,
    runs > 0 && `The detections of its ${counted(runs, 'run')} are replaced by running again.`,
    ...datasetsUsing(library, id).map((dataset) => `The dataset "${dataset}" keeps the old parameters.`),
  ].filter(Boolean);
  return told.length > 0 && told.join(' ');
}

function isSameButForTiming(one?: RadarFile, other?: RadarFile): boolean {
  const stated = (file: RadarFile | undefined): object =>
    Object.fromEntries(
      Object.entries(file ?? {}).filter(([key, value]) => key !== 'framePeriodS' && value !== undefined),
    );
  return one !== undefined && isDeepStrictEqual(stated(one), stated(other));
}
