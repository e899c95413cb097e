import { hasDoppler, type Grid } from '@main/domain/detection/run';
import { isFaint, type Group, type ReviewedTrack } from '@main/domain/detection/track';
import type { Reason, Status } from '@main/domain/detection/verdict';
import { counted } from '@main/domain/wording';
import { measure } from '@renderer/components/format';
import { acrossText } from '../across';

/** A row of the review: a track, or a group of what is left. */
export interface Entry {
  key: string;
  title: string;
  detail: string;
  status: Status;
  track?: ReviewedTrack;
  group?: Group;
  cause?: Reason;
}

export const CAUSES: Record<Reason, { title: string; why: string }> = {
  noise: { title: 'Noise', why: 'Lone detections, no stronger than noise gives in a run of this size.' },
  clutter: { title: 'Clutter', why: 'They stand still, or crowd at one speed.' },
  sidelobe: { title: 'Sidelobes', why: 'They share a range or a speed with a much stronger echo.' },
  multipath: { title: 'Multipath', why: 'They lie at twice the range and speed of a stronger echo.' },
  interference: { title: 'Interference', why: 'They come many at once, or alone and too strong for noise.' },
  spur: { title: 'Spurs', why: 'They have a speed, and yet come back to the same range.' },
};

export function trackEntry(grid: Grid, track: ReviewedTrack, cause?: Reason): Entry {
  const strength = isFaint(track) || track.snrDb === null ? 'faint' : `${track.snrDb.toFixed(0)} dB`;
  const bearing = grid.azimuth && hasDoppler(grid) && measure(track.azimuthDeg ?? 0, grid.azimuth.unit);
  return {
    key: `track ${track.number}`,
    title: [`Track ${track.number}`, strength, cause && `${cause}?`].filter(Boolean).join(' · '),
    detail: [measure(track.rangeM, grid.range.unit), acrossText(grid, track), bearing].filter(Boolean).join(' · '),
    status: track.status,
    track,
    cause,
  };
}

export function groupEntry(group: Group): Entry {
  const { cause, count, status } = group;
  return {
    key: cause,
    title: `${CAUSES[cause].title}?`,
    detail: `${counted(count, 'detection')} in no track`,
    status,
    group,
    cause,
  };
}
