import { InputError } from '@main/domain/errors';
import type { Grid } from '@main/domain/run';
import { isWithinBounds, type Bounds, type Frames, type Zone } from '@main/domain/verdict';
import { valueAt, type Axis } from '@main/domain/axis';
import { transact, type Library } from '@main/library/library';
import { openRecording, requireFrame } from '@main/library/open-recording';
import { deleteStretch, deleteZone, insertStretch, insertZone, listStretches, listZones } from '@main/library/verdicts';
import { range } from 'd3-array';
import { gridOf } from './grid';
import { ALL_FRAMES, rejudge } from './judge';
import { knownTargets } from './known-targets';

/** Either end may be left out, and is then the recording's own. */
export function framesWithin(library: Library, recordingId: number, given: Partial<Frames>): Frames {
  const recording = openRecording(library, recordingId);
  const { firstFrame = 0, lastFrame = recording.frameCount - 1 } = given;
  for (const frame of [firstFrame, lastFrame]) requireFrame(recording, frame);
  if (firstFrame <= lastFrame) return { firstFrame, lastFrame };
  throw new InputError(`The first frame (${firstFrame}) comes after the last (${lastFrame}). Swap them.`);
}

function changeReview<Result>(library: Library, recordingId: number, frames: Frames, change: () => Result): Result {
  return transact(library, () => {
    const result = change();
    rejudge(library, recordingId, [frames]);
    return result;
  });
}

export function addZone(library: Library, recordingId: number, name: string, bounds: Bounds): number {
  if (Object.values(bounds).every((span) => !span)) {
    throw new InputError('That zone would cover everything. Give it a span of range, velocity or azimuth.');
  }
  if (bounds.azimuthDeg && !gridOf(library, recordingId).azimuth) {
    throw new InputError('This radar measures no azimuth. Bound the zone in range or velocity.');
  }
  return changeReview(library, recordingId, ALL_FRAMES, () => insertZone(library, recordingId, name, bounds));
}

export function removeZone(library: Library, recordingId: number, id: number): void {
  if (!listZones(library, recordingId).some((zone) => zone.id === id)) {
    throw new InputError(`This recording has no zone ${id}. "verdict list" shows its zones.`);
  }
  changeReview(library, recordingId, ALL_FRAMES, () => deleteZone(library, id));
}

export function addStretch(library: Library, recordingId: number, frames: Frames): number {
  const [target] = knownTargets(library, recordingId, frames);
  if (target) {
    throw new InputError(`Frame ${target.frame} holds a target, by its ${target.source}. Choose frames that hold none.`);
  }
  return changeReview(library, recordingId, frames, () => insertStretch(library, recordingId, frames));
}

export function removeStretch(library: Library, recordingId: number, id: number): void {
  const stretch = listStretches(library, recordingId).find((known) => known.id === id);
  if (!stretch) throw new InputError(`This recording has no stretch ${id}. "verdict list" shows its stretches.`);
  changeReview(library, recordingId, stretch, () => deleteStretch(library, id));
}

const SHARE_SAMPLES = 20_000;
// Powers of the root of x^4 = x + 1 spread points evenly through a cube.
const SPREAD = [0.819_172_513_4, 0.671_043_606_7, 0.549_700_477_9];

/** The share of the grid that no zone covers. */
export function shareOutside(grid: Grid, zones: Zone[]): number {
  if (zones.length === 0) return 1;
  const outside = range(SHARE_SAMPLES).filter((sample) => {
    const along = (axis: Axis, spread: number): number => valueAt(axis, ((sample * spread) % 1) * axis.length - 0.5);
    const spot = {
      rangeM: along(grid.range, SPREAD[0]),
      velocityMps: along(grid.velocity, SPREAD[1]),
      azimuthDeg: grid.azimuth ? along(grid.azimuth, SPREAD[2]) : null,
    };
    return !zones.some(({ bounds }) => isWithinBounds(spot, bounds));
  });
  return outside.length / SHARE_SAMPLES;
}
