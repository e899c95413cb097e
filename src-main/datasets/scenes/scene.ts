import { CROP_SIDE } from '@main/domain/augmentation/crop';
import { type Scatterer, sineOf } from '@main/domain/augmentation/scatterers';
import { binOf, type Bins, binsWithin, spanAround, wrapAroundZero } from '@main/domain/axis';
import type { RadarBox } from '@main/domain/place';
import type { FmcwRadar } from '@main/domain/radar';
import type { Room } from '@main/domain/room';
import { channelResponse } from '@main/signal/channel-response';
import { loopStepRadOf } from '@main/signal/fmcw-axes';
import { spectrumCube } from '@main/signal/fmcw-cube';
import type { RadCube } from '@main/signal/rad-cube';
import { seededRandom } from '@main/signal/random';
import { type Floor, writeNoise } from '@main/signal/tones/floor';
import { addTone, type Grid, gridOf, powerMapOf, type Tone, unseenShareOf } from '@main/signal/tones/grid';
import { reachOf } from '@main/signal/tones/lobe';

/** A real frame, taken apart. */
export interface Backdrop {
  tones: Tone[];
  floor: Floor;
  /** The floor of its range-Doppler map, and the unit of its scatterers' power. */
  noisePower: number;
}

/** What turns a backdrop into one generated crop, and into the piece of the cube behind it. */
export interface Scene {
  /** The box that its crop is cut by. */
  view: RadarBox;
  added: Tone[];
  /** Positions among the backdrop's tones. */
  removed: number[];
  noiseSeed: number;
}

export type Stage = Backdrop & { radar: FmcwRadar };

/** What `addEchoes` and the usual FFTs would make of these scatterers. */
export function tonesOf(radar: FmcwRadar, scatterers: Scatterer[], noisePower: number): Tone[] {
  const { range, velocity, rangeLobe, dopplerLobe } = gridOf(radar);
  const gain = Math.sqrt(noisePower) * rangeLobe.gain * dopplerLobe.gain;
  return scatterers.flatMap(({ rangeM, azimuthDeg, velocityMps, amplitude, phaseRad }) => {
    const row = binOf(range, rangeM);
    if (row < 0 || row > range.length - 1) return [];
    const response = channelResponse(radar, sineOf(azimuthDeg), loopStepRadOf(radar, velocity, velocityMps));
    const [real, imaginary] = [Math.cos(phaseRad), Math.sin(phaseRad)].map((part) => part * gain * amplitude);
    const signature = new Float32Array(response).map((part, at) =>
      at % 2 === 0 ? part * real - response[at + 1] * imaginary : part * real + response[at - 1] * imaginary,
    );
    return { row, column: binOf(velocity, velocityMps), signature };
  });
}

function reaches({ rangeLobe }: Grid, tone: Tone, noisePower: number, rows: Bins): boolean {
  const { first, end } = reachOf(rangeLobe, tone.row, unseenShareOf(tone, noisePower));
  return (
    2 * Math.abs(wrapAroundZero(tone.row - rows.first - rows.count / 2, rangeLobe.bins)) <= rows.count + end - first
  );
}

/** A cube as a recorded frame would give it. It lies in `room`, and holds only its crop's ranges unless it is whole. */
export function renderScene(stage: Stage, scene: Scene, room: Room, { isWhole = false } = {}): RadCube {
  const { radar, tones, floor, noisePower } = stage;
  const grid = gridOf(radar);
  const values = room('scene', Float32Array, grid.channels * grid.channelSize).fill(0);
  const rows = binsWithin(grid.range, isWhole ? undefined : spanAround(scene.view.rangeM, CROP_SIDE * grid.range.step));
  writeNoise(grid, values, floor, rows, seededRandom(scene.noiseSeed));
  const removed = new Set(scene.removed);
  for (const tone of tones.filter((_, index) => !removed.has(index)).concat(scene.added))
    if (reaches(grid, tone, noisePower, rows)) addTone(grid, values, tone, noisePower);
  return spectrumCube(radar, {
    values,
    get power() {
      return powerMapOf(grid, values);
    },
  });
}
