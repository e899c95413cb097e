import type { Detection, Grid, Run } from '@main/domain/run';
import { isWithinBounds, type Frames, type Status } from '@main/domain/verdict';
import { listLabels } from '@main/library/labels';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/open-recording';
import { cellReader, type WithCells } from '@main/library/runs-detections';
import { readTruth } from '@main/library/truth';
import { listZones, verdictReader } from '@main/library/verdicts';
import { group, max, range } from 'd3-array';
import { gridOf } from './grid';
import { batchesOf } from './judge';
import { isSamePlace, type Area } from './same-place';

export interface KnownTarget extends Area {
  source: 'truth' | 'label' | 'verdict';
  /** Set where it was marked in review. */
  verdictId?: number;
}

/** What is known to be in some frames: the truth, confirmed labels, and targets marked in review besides those. */
export function knownTargets(library: Library, recordingId: number, frames: Frames): KnownTarget[] {
  const grid = gridOf(library, recordingId);
  const zones = listZones(library, recordingId);
  const verdicts = verdictReader(library, recordingId)(frames).filter(({ verdict }) => verdict === 'target');
  const given = givenTargets(library, recordingId, frames);
  const givenByFrame = group(given, ({ frame }) => frame);
  const marked = verdicts
    .filter((spot) => !givenByFrame.get(spot.frame)?.some((area) => isSamePlace(grid, spot, area)))
    .map(({ id, frame, rangeM, velocityMps, azimuthDeg }): KnownTarget => {
      return { frame, rangeM, velocityMps, azimuthDeg, source: 'verdict', verdictId: id };
    });
  return [...given, ...marked].filter((target) => !zones.some(({ bounds }) => isWithinBounds(target, bounds)));
}

function givenTargets(library: Library, recordingId: number, frames: Frames): KnownTarget[] {
  const { hasTruth } = openRecording(library, recordingId);
  const source = hasTruth ? 'truth' : 'label';
  const objects = hasTruth
    ? range(frames.firstFrame, frames.lastFrame + 1).flatMap((frame) => readTruth(library, recordingId, frame))
    : listLabels(library, { recordingId, ...frames }).filter(({ isConfirmed }) => isConfirmed);
  return objects.map((object) => {
    const { frame, rangeM, velocityMps, azimuthDeg = null, rangeExtentM, velocityExtentMps, azimuthExtentDeg } = object;
    return { frame, rangeM, velocityMps, azimuthDeg, rangeExtentM, velocityExtentMps, azimuthExtentDeg, source };
  });
}

/** An unlisted echo is real, but the truth gives only each body's own speed: it is the roadside, a wheel or a limb. */
export type Outcome = Status | 'unlisted';

/** A reviewer's word stands. Truth settles the rest; labels, which may be incomplete, only ever confirm. */
function outcomeOf(grid: Grid, detection: Detection, targets: KnownTarget[], hasTruth: boolean): Outcome {
  if (detection.status !== 'unreviewed') return detection.status;
  if (targets.some((target) => isSamePlace(grid, detection, target))) return 'target';
  if (!hasTruth) return 'unreviewed';
  const isPartOf = (body: KnownTarget): boolean =>
    isSamePlace(grid, detection, { ...body, velocityExtentMps: Infinity });
  const isUnlisted = detection.isStationary || (detection.objectNumber !== null && targets.some(isPartOf));
  return isUnlisted ? 'unlisted' : 'false-alarm';
}

export interface Matched {
  detections: (WithCells<Detection> & { outcome: Outcome })[];
  /** Each with the score of its strongest detection, or 0 where the run kept none. */
  targets: (KnownTarget & { score: number })[];
}

/** Matches a run with what is known, a batch of frames at a time. */
export function* matchRun(library: Library, run: Run, pfa: number, frames?: Frames): Generator<Matched> {
  const grid = gridOf(library, run.recordingId);
  const { hasTruth } = openRecording(library, run.recordingId);
  const read = cellReader(library);
  for (const batch of batchesOf(library, run, frames)) {
    const known = knownTargets(library, run.recordingId, batch);
    const knownByFrame = group(known, ({ frame }) => frame);
    const detections = read(run.id, batch, pfa).map((found) =>
      Object.assign(found, { outcome: outcomeOf(grid, found, knownByFrame.get(found.frame) ?? [], hasTruth) }),
    );
    const hits = group(
      detections.filter(({ outcome }) => outcome === 'target'),
      ({ frame }) => frame,
    );
    const targets = known.map((target) => {
      const own = hits.get(target.frame)?.filter((hit) => isSamePlace(grid, hit, target)) ?? [];
      return { ...target, score: max(own, ({ score }) => score) ?? 0 };
    });
    yield { detections, targets };
  }
}
