import type { CalibrationSetup } from '@main/domain/camera/calibration';
import { assumedCalibration, type Calibration } from '@main/domain/camera/projection';
import { fuse, type Pause } from '@main/tracking/fusion/fuse';
import type { Picture } from '@main/tracking/fusion/looks';
import { greatest, groups, sum } from 'd3-array';
import { footageOf, type RadarFootage } from '../auto/footage';
import { fitCalibration, GUESS, type Alignment, type Freedom } from './fit';
import { fitToTracks } from './fit-tracks';
import { searchAlignment } from './search';

/** So much traffic shows all that more would. */
const STRETCH_S = 40;
const MOST_ROUNDS = 4;
/** After a smaller change, the same boxes and echoes would be paired again. */
const SETTLED = { zoom: 0.04, yawDeg: 1, clockS: 0.05 };

/** The mounting and clock offset that things which both sensors saw moving show, and the number of those. */
export async function alignFromScene(
  setup: CalibrationSetup,
  radar: RadarFootage,
  allPictures: Picture[],
  pause: Pause,
): Promise<Alignment & { objects: number }> {
  const [start, freedom] = [fitCalibration(setup), freedomOf(setup)];
  const stretches = groups(allPictures, ({ timeS }) => Math.floor(Math.max(0, timeS) / STRETCH_S));
  const movingBlips = radar.looks.map(({ timeS, blips }) => ({
    timeS,
    count: blips.filter((blip) => blip.isMoving).length,
  }));
  const trafficOf = ([index, some]: [number, Picture[]]): number =>
    sum(some, ({ boxes }) => boxes.length) *
    (1 + sum(movingBlips, ({ timeS, count }) => (Math.floor(timeS / STRETCH_S) === index ? count : 0)));
  const pictures = greatest(stretches, trafficOf)?.[1] ?? [];

  let found = { ...searchAlignment(start, freedom, radar.looks, pictures, radar.usesDoppler), objects: 0 };
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const [earlier, footage] = [found, footageOf(radar, pictures, found)];
    const tracks = await fuse(footage, (fraction) => pause((round + fraction) / MOST_ROUNDS));
    found = fitToTracks(footage, tracks, start, freedom, earlier);
    if (isSettled(earlier, found)) break;
  }
  return found;
}

function isSettled(earlier: Alignment, { camera, clockOffsetS }: Alignment): boolean {
  return (
    Math.abs(Math.log(camera.focalXPx / earlier.camera.focalXPx)) <= SETTLED.zoom &&
    Math.abs(camera.yawDeg - earlier.camera.yawDeg) <= SETTLED.yawDeg &&
    Math.abs(clockOffsetS - earlier.clockOffsetS) <= SETTLED.clockS
  );
}

/** What a person or a file has said stays as it is. */
function freedomOf(setup: CalibrationSetup): Freedom {
  const { start, isLensKnown } = setup;
  const assumed = assumedCalibration({ width: start.widthPx, height: start.heightPx });
  const isOpen = (key: keyof Calibration): boolean => !!fitCalibration(setup).isRough && start[key] === assumed[key];
  const spreadOf = (unknown: keyof Freedom, key: keyof Calibration): number => (isOpen(key) ? GUESS[unknown] : 0);
  return {
    zoom: isLensKnown ? 0 : 2 * spreadOf('zoom', 'focalXPx'),
    rise: 2 * spreadOf('rise', 'heightM'),
    yawDeg: spreadOf('yawDeg', 'yawDeg'),
    tiltDeg: spreadOf('tiltDeg', 'tiltDeg'),
    rollDeg: spreadOf('rollDeg', 'rollDeg'),
    rightM: spreadOf('rightM', 'rightM'),
    forwardM: spreadOf('forwardM', 'forwardM'),
    clockS: 1,
  };
}
