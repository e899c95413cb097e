import type { Calibration } from '../camera/projection';
import { fieldOfViewOf } from '../camera/calibration';
import { STATUS_TITLES, type VerdictName } from '../detection/verdict';
import { attributesOf } from '../labels/attributes';
import { WORK_STATUS_TITLES, type WorkStatus } from './catalogue';
import { KINDS_OF_WORK, type Kind, type State } from './work';

const fixed = (value: unknown, decimals = 1): string => Number(value).toFixed(decimals);

function describeCalibration({ calibration }: State): string {
  const camera: Calibration = JSON.parse(String(calibration));
  return `${fixed(camera.heightM, 2)} m high, tilt ${fixed(camera.tiltDeg)}°, yaw ${fixed(camera.yawDeg)}°, ${fixed(fieldOfViewOf(camera))}° wide`;
}

const ASPECT_TEXTS: Record<string, (state: State) => string> = {
  class: ({ classId, isConfirmed }) => `${classId ?? 'no class'}${isConfirmed === 0 ? ' (unconfirmed)' : ''}`,
  box: ({ rangeM, azimuthDeg, velocityMps, rangeExtentM, azimuthExtentDeg }) =>
    `at ${fixed(rangeM, 2)} m, ${fixed(azimuthDeg)}°, ${fixed(velocityMps, 2)} m/s, size ${fixed(rangeExtentM, 2)} m × ${fixed(azimuthExtentDeg)}°`,
  track: ({ trackId }) =>
    trackId === undefined ? 'in no track' : Number(trackId) < 0 ? 'in a new track' : `in track ${trackId}`,
  attributes: (state) => attributesOf(state).join(', ') || 'no attributes',
  verdict: ({ verdict, reason }) => `${STATUS_TITLES[verdict as VerdictName]}${reason ? ` (${reason})` : ''}`,
  note: ({ note }) => (note ? `"${note}"` : 'no note'),
  folder: ({ folder }) => (folder ? `in ${folder}` : 'in no folder'),
  status: ({ status = 'new' }) => WORK_STATUS_TITLES[status as WorkStatus],
  assignee: ({ assignee }) => `assigned to ${assignee ?? 'nobody'}`,
  calibration: describeCalibration,
  speed: ({ speedMps }) => `${fixed(speedMps, 2)} m/s`,
};

/** One side of a conflict, in the aspects that are in dispute, or else in the one that says the most. */
export function describeState(kind: Kind, state: State | null, disputed: string[]): string {
  if (!state) return 'deleted';
  const tellable = Object.keys(KINDS_OF_WORK[kind].aspects).filter((aspect) => aspect in ASPECT_TEXTS);
  const told = tellable.filter((aspect) => disputed.includes(aspect));
  return (
    (told.length > 0 ? told : tellable.slice(0, 1)).map((aspect) => ASPECT_TEXTS[aspect](state)).join('; ') || 'kept'
  );
}
