import { turnOf } from '@main/domain/axis';
import { InputError } from '@main/domain/errors';
import { boxOf, isSameObject, type Label } from '@main/domain/label';
import type { Report } from '@main/domain/progress';
import type { Ending, FramedBox } from '@main/domain/track';
import { stepThatAdded, undoableInParts, type Commit } from '@main/library/history';
import { addTrack, changeLabels, findLabel, listLabels } from '@main/library/labels';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/open-recording';
import { foundPathsThrough } from '@main/library/tracks';
import { cubeAxes } from '@main/signal/rad-cube';
import { greatest, group, least, minIndex } from 'd3-array';
import { addLabels, type LabelDraft } from '../add-labels';
import { filmOf } from '../scene';
import { followBox, type Path } from '../tracking/paths';
import { fillShortGaps } from './interpolate';
import { trackLabels } from './keyframes';

export interface Followed {
  label: number;
  track: number;
  /** Unconfirmed. */
  added: number;
  firstFrame: number;
  lastFrame: number;
  /** Why it goes no further each way. */
  back: Ending;
  forward: Ending;
}

/** One that cannot be followed, perhaps because it was deleted meanwhile, does not hold up the others. */
export async function followLabels(
  library: Library,
  ids: number[],
  report: Report,
  joinsStep = false,
): Promise<{ tracks: Followed[]; warnings: string[] }> {
  const tracks: Followed[] = [];
  const warnings = new Set<string>();
  for (const id of ids) {
    try {
      tracks.push(await followLabel(library, id, report, joinsStep));
    } catch (error) {
      if (!(error instanceof InputError) || ids.length === 1) throw error;
      warnings.add(error.message);
    }
  }
  return { tracks, warnings: [...warnings] };
}

/** Makes a track of a label, or lengthens the one that it is in, both ways. It is one step of the history. */
async function followLabel(library: Library, labelId: number, report: Report, joinsStep: boolean): Promise<Followed> {
  const seed = findLabel(library, labelId);
  const { recordingId } = seed;
  const own = seed.trackId === undefined ? [seed] : trackLabels(library, seed.trackId);
  const { radar, framePeriodS } = openRecording(library, recordingId).description;
  const turnMps = turnOf(cubeAxes(radar).velocity);
  const [back, forward] = await pathsFrom(library, own, turnMps, report);
  const trueMps = own.length === 1 ? agreeOnSpeed(back, forward, turnMps) : undefined;

  const seen = new Set<FramedBox>([...back.hits, ...forward.hits]);
  const boxes = [back.hits.toReversed(), forward.hits]
    .flatMap((hits) => fillShortGaps(hits, framePeriodS, turnMps))
    .filter(({ frame }) => frame < own[0].frame || frame > own[own.length - 1].frame);
  const step = { title: 'follow an object', recordingId, frame: seed.frame };
  const commit = undoableInParts(library, step, joinsStep ? stepThatAdded(library, labelId) : undefined);
  const { trackId, classId, free, met } = joinTrack(library, commit, labelId, boxes, turnMps);
  const drafts = free.map((box): LabelDraft => {
    const origin = seen.has(box) ? 'suggested' : 'interpolated';
    return { ...boxOf(box), frame: box.frame, classId, trackId, origin, isConfirmed: false };
  });
  if (trueMps !== undefined && Math.abs(trueMps - seed.velocityMps) > turnMps / 2) {
    drafts.push({ ...findLabel(library, labelId), velocityMps: trueMps });
  }
  await addLabels(library, recordingId, drafts, { commit, report });

  const labels = trackLabels(library, trackId);
  const endingOf = ({ hits, ending }: Path): Ending => (met.has(hits[hits.length - 1].frame) ? 'labelled' : ending);
  const [firstFrame, lastFrame] = [labels[0].frame, labels[labels.length - 1].frame];
  return {
    label: labelId,
    track: trackId,
    added: free.length,
    firstFrame,
    lastFrame,
    back: endingOf(back),
    forward: endingOf(forward),
  };
}

/** The tracker needs about this many echoes to tell how often a speed is folded. */
const SURE_HITS = 3;

/** Back from the first label and on from the last, at the speed that the track or the longer path has shown. */
async function pathsFrom(library: Library, own: Label[], turnMps: number, report: Report): Promise<Path[]> {
  const ends = [own[0], own[own.length - 1]];
  const from = (end: number, trueMps?: number): Promise<Path> =>
    pathFrom(library, ends[end], end === 0 ? -1 : 1, { turnMps, trueMps }, report);
  if (own.filter(({ origin }) => origin === 'suggested').length >= SURE_HITS) {
    return [await from(0, ends[0].velocityMps), await from(1, ends[1].velocityMps)];
  }
  const paths = [await from(0), await from(1)];
  const shorter = minIndex(paths, ({ hits }) => hits.length);
  const [doubted, { hits: sure }] = [paths[shorter].hits, paths[1 - shorter]];
  const differs = doubted.length > 1 && Math.abs(doubted[0].velocityMps - sure[0].velocityMps) > turnMps / 2;
  if (own.length === 1 && sure.length > SURE_HITS && differs) paths[shorter] = await from(shorter, sure[0].velocityMps);
  return paths;
}

/** The rest of the found track that the label lies on or, where there is none, a fresh run of the tracker. */
async function pathFrom(
  library: Library,
  label: Label,
  direction: 1 | -1,
  { turnMps, trueMps }: { turnMps: number; trueMps?: number },
  report: Report,
): Promise<Path> {
  const recording = openRecording(library, label.recordingId);
  const found = foundPathsThrough(library, label.recordingId, label.frame)
    .map((boxes) =>
      (direction > 0 ? boxes : boxes.toReversed()).filter(({ frame }) => direction * (frame - label.frame) >= 0),
    )
    .filter((boxes) => boxes.length > 1 && boxes[0].frame === label.frame && isSameObject(boxes[0], label, turnMps));
  const hits = least(found, ([first]) => Math.abs(first.rangeM - label.rangeM));
  if (!hits) return followBox(filmOf(library, recording), label, direction, report, trueMps);
  return { hits, ending: [0, recording.frameCount - 1].includes(hits[hits.length - 1].frame) ? 'end' : 'lost' };
}

/** Both paths start at the same box, and the longer one knows better how often its speed is folded. */
function agreeOnSpeed(back: Path, forward: Path, turnMps: number): number | undefined {
  const { hits: longer } = greatest([back, forward], ({ hits }) => hits.length) ?? forward;
  if (longer.length === 1) return undefined;
  for (const path of [back, forward]) {
    const shiftMps = turnMps * Math.round((longer[0].velocityMps - path.hits[0].velocityMps) / turnMps);
    for (const hit of path.hits) hit.velocityMps += shiftMps;
  }
  return longer[0].velocityMps;
}

/** Nothing is labelled twice: lone labels of the same class on the way join the track, and any others are passed over. */
function joinTrack(
  library: Library,
  commit: Commit,
  labelId: number,
  boxes: FramedBox[],
  turnMps: number,
): { trackId: number; classId: number; free: FramedBox[]; met: Set<number> } {
  return commit(() => {
    // The user may have edited the label while the tracker ran.
    const { recordingId, classId, ...seed } = findLabel(library, labelId);
    const trackId = seed.trackId ?? addTrack(library, recordingId);
    const nearby = listLabels(library, {
      recordingId,
      firstFrame: boxes[0]?.frame ?? 0,
      lastFrame: boxes.at(-1)?.frame ?? 0,
    });
    const byFrame = group(nearby, ({ frame }) => frame);
    const met = boxes.flatMap(
      (box) =>
        byFrame.get(box.frame)?.find((other) => other.trackId === trackId || isSameObject(other, box, turnMps)) ?? [],
    );
    const lone = met.filter((other) => other.trackId === undefined && other.classId === classId);
    changeLabels(library, [labelId, ...lone.map(({ id }) => id)], { trackId });
    const metFrames = new Set(met.map(({ frame }) => frame));
    return { trackId, classId, free: boxes.filter(({ frame }) => !metFrames.has(frame)), met: metFrames };
  });
}
