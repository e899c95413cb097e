import { InputError } from '@main/domain/errors';
import type { Grid } from '@main/domain/detection/run';
import { isWithinBounds, type Bounds, type Frames, type Zone } from '@main/domain/detection/verdict';
import { valueAt, type Axis } from '@main/domain/axis';
import { frameNoun } from '@main/domain/recording';
import { capitalised } from '@main/domain/wording';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import { insertStretch, insertZone } from '@main/library/runs/verdicts';
import { range } from 'd3-array';
import { gridOf } from './grid';
import { knownTargets } from './known-targets';
import { editReview } from './verdicts';

export function addZone(library: Library, recordingId: number, name: string, bounds: Bounds): Promise<number> {
  if (Object.values(bounds).every((span) => !span)) {
    throw new InputError('That zone would cover everything. Give it a span of range, velocity or azimuth.');
  }
  if (bounds.azimuthDeg && !gridOf(library, recordingId).azimuth) {
    throw new InputError('This radar measures no azimuth. Bound the zone in range or velocity.');
  }
  return editReview(library, { title: `exclude "${name}"`, recordingId }, () =>
    insertZone(library, recordingId, name, bounds),
  );
}

export function addStretch(library: Library, recordingId: number, frames: Frames): Promise<number> {
  const [target] = knownTargets(library, recordingId, frames);
  const noun = frameNoun(openRecording(library, recordingId).kind);
  if (target) {
    throw new InputError(
      `${capitalised(noun)} ${target.frame} holds a target, by its ${target.source}. Choose ${noun}s that hold none.`,
    );
  }
  const title = `mark ${noun}s ${frames.firstFrame} to ${frames.lastFrame} target-free`;
  return editReview(library, { title, recordingId }, () => insertStretch(library, recordingId, frames));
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
