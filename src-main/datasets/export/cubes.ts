import { binOf, wrap } from '@main/domain/axis';
import type { Dataset, Member } from '@main/domain/augmentation/dataset';
import { InputError } from '@main/domain/errors';
import type { Place } from '@main/domain/place';
import { noiseFloorOf, toDb } from '@main/domain/plane';
import type { Report } from '@main/domain/progress';
import type { FmcwRadar } from '@main/domain/radar';
import { reusedRoom } from '@main/domain/room';
import { cropReader } from '@main/library/crops';
import type { Library } from '@main/library/library';
import { footageOpener } from '@main/library/datasets/footage';
import { readRendering } from '@main/library/datasets/scenes';
import { radCube, type RadCube } from '@main/signal/rad-cube';
import { centreOf, clearestAlias } from '../cut-crop';
import { unpack } from '../scenes/packing';
import { renderScene, type Scene, type Stage } from '../scenes/scene';
import { atFloor } from '../view';

/** The 3-D pieces behind the real crops and then the rendered ones, as [crop, range, azimuth, velocity] in dB. */
export interface Cubes {
  shape: number[];
  values(): AsyncGenerator<Float32Array>;
}

type Whole = { cube: RadCube; centre: Place };

async function* recordedCubes(library: Library, dataset: Dataset, members: Member[]): AsyncGenerator<Whole> {
  const [readCrop, footageOf] = [cropReader(library), footageOpener(library, dataset.id)];
  let last: { key: string; cube: RadCube } | undefined;
  for (const { recordingId, frame, cropId } of members) {
    const key = `${recordingId}/${frame}`;
    if (last?.key !== key) {
      const { description, readFrame } = footageOf(recordingId);
      last = { key, cube: radCube(description.radar, await readFrame(frame)) };
    }
    yield { cube: last.cube, centre: centreOf(readCrop(cropId)) };
  }
}

function* renderedCubes(library: Library, cropIds: number[]): Generator<Whole> {
  // Plans are kept by their radar's identity.
  const [radars, room] = [new Map<string, FmcwRadar>(), reusedRoom()];
  for (const cropId of cropIds) {
    const stored = readRendering(library, cropId);
    const [stage, scene] = [unpack<Stage>(stored.stage), unpack<Scene>(stored.scene)];
    const radar = radars.get(JSON.stringify(stage.radar)) ?? stage.radar;
    radars.set(JSON.stringify(radar), radar);
    yield { cube: renderScene({ ...stage, radar }, scene, room, { isWhole: true }), centre: scene.view };
  }
}

export function cubesOf(
  library: Library,
  dataset: Dataset,
  { members, renderedIds }: { members: Member[]; renderedIds: number[] },
  side: number,
  report: Report,
): Cubes {
  if (members.some(({ sourceFile }) => sourceFile !== null))
    throw new InputError('Imported crops have no RAD cube behind them. Export this dataset without cubes.');
  const count = members.length + renderedIds.length;
  async function* values(): AsyncGenerator<Float32Array> {
    let done = 0;
    for (const wholes of [recordedCubes(library, dataset, members), renderedCubes(library, renderedIds)]) {
      for await (const { cube, centre } of wholes) {
        await report({ stage: 'Cutting cubes', fraction: done++ / count });
        yield atFloor(cutPiece(cube, centre, side), dataset.floorsDb?.[0]);
      }
    }
  }
  return { shape: [count, side, side, side], values };
}

/** The centre is at index side / 2 of each axis. As in a crop, Doppler wraps once and the rest is padded with noise. */
function cutPiece(cube: RadCube, centre: Place, side: number): Float32Array {
  const half = side >> 1;
  const firstRange = Math.round(binOf(cube.range, centre.rangeM)) - half;
  const firstAzimuth = Math.round(binOf(cube.azimuth, centre.azimuthDeg)) - half;
  const centreVelocity = Math.round(binOf(cube.velocity, centre.velocityMps));
  const unwrappedMps = clearestAlias(cube, centre);
  const piece = new Float32Array(side ** 3).fill(toDb(noiseFloorOf(cube.rangeDoppler().power)));
  for (let row = Math.max(0, -firstRange); row < Math.min(side, cube.range.length - firstRange); row++) {
    for (let offset = -half; offset < side - half; offset++) {
      if (2 * offset < -cube.velocity.length || 2 * offset >= cube.velocity.length) continue;
      const spectrum = cube.azimuthSpectrum(
        firstRange + row,
        wrap(centreVelocity + offset, cube.velocity.length),
        unwrappedMps,
      );
      for (let column = Math.max(0, -firstAzimuth); column < Math.min(side, spectrum.length - firstAzimuth); column++) {
        piece[(row * side + column) * side + offset + half] = toDb(spectrum[firstAzimuth + column]);
      }
    }
  }
  return piece;
}
