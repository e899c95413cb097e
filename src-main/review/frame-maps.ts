import { binOf, sliceAxis, wrap, type Axis } from '@main/domain/axis';
import { toDb, toPlane, type Plane, type PowerMap } from '@main/domain/plane';
import type { Grid } from '@main/domain/detection/run';
import type { Frames, Spot } from '@main/domain/detection/verdict';
import type { Radar } from '@main/domain/radar';
import type { Frame } from '@main/domain/recording';
import { reusedRoom } from '@main/domain/room';
import type { OpenRecording } from '@main/library/recordings/open';
import { pulsedMaps } from '@main/signal/pulse-maps';
import { radCube } from '@main/signal/rad-cube';
import { LRUCache } from 'lru-cache';

export interface FrameMaps {
  /** Range-Doppler; range-azimuth for a radar that measures no Doppler. */
  main: Plane;
  /** Pulsed: range against the CPI's pulses. FMCW: range-azimuth. */
  second?: Plane;
}

const CACHE_BYTES = 32 * 2 ** 20;
/** Either side of a patch's centre. */
const PATCH_CELLS = 10;
/** The history is drawn from as many CPIs as hold this many samples, within these limits. */
const HISTORY = { samples: 2e6, fewestFrames: 8, mostFrames: 200 };

const caches = new WeakMap<OpenRecording, LRUCache<number, Plane>>();

/** For the spectra of a frame, which `withMaps` is done with before it takes another. */
const room = reusedRoom();

type LazyMaps = [main: () => PowerMap, second?: () => PowerMap];
type FrameSource = Pick<OpenRecording, 'description' | 'readFrame'>;

function powerMaps(radar: Radar, frame: Frame): LazyMaps {
  if (radar.kind === 'pulsed') {
    const { rangeDoppler, rangeTime } = pulsedMaps(radar, frame);
    return [rangeDoppler, rangeTime];
  }
  const cube = radCube(radar, frame, {}, room);
  const [doppler, azimuth] = [(): PowerMap => cube.rangeDoppler(), (): PowerMap => cube.rangeAzimuth()];
  if (cube.azimuth.length === 1) return [doppler];
  return cube.velocity.length === 1 ? [azimuth] : [doppler, azimuth];
}

async function withMaps<Kept>(source: FrameSource, index: number, keep: (...maps: LazyMaps) => Kept): Promise<Kept> {
  return keep(...powerMaps(source.description.radar, await source.readFrame(index)));
}

export function frameMaps(source: FrameSource, frame: number): Promise<FrameMaps> {
  return withMaps(source, frame, (main, second) => ({ main: toPlane(main()), second: second && toPlane(second()) }));
}

async function mainMap(recording: OpenRecording, frame: number): Promise<Plane> {
  const cache =
    caches.get(recording) ??
    new LRUCache<number, Plane>({ maxSize: CACHE_BYTES, sizeCalculation: ({ valuesDb }) => valuesDb.byteLength });
  caches.set(recording, cache);
  const plane = cache.get(frame) ?? (await withMaps(recording, frame, (main) => toPlane(main())));
  cache.set(frame, plane);
  return plane;
}

/** The main map around a spot, which lies at its centre. Columns wrap; past the first and last range it is NaN. */
export async function patchAt(recording: OpenRecording, { cell }: Grid, spot: Spot): Promise<Plane> {
  const map = await mainMap(recording, spot.frame);
  const isAzimuth = map.columns.name === 'Azimuth';
  const around = (axis: Axis, value: number, reachBins: number): [Axis, number] => {
    const first = Math.round(binOf(axis, value)) - reachBins;
    return [sliceAxis(axis, first, 2 * reachBins + 1), first];
  };
  const rowReach = Math.round((PATCH_CELLS * cell.rangeM) / Math.abs(map.rows.step));
  const columnReach = isAzimuth ? rowReach : Math.round((PATCH_CELLS * cell.velocityMps) / Math.abs(map.columns.step));
  const [rows, firstRow] = around(map.rows, spot.rangeM, rowReach);
  const across = isAzimuth ? (spot.azimuthDeg ?? 0) : spot.velocityMps;
  const [columns, firstColumn] = around(map.columns, across, Math.min(columnReach, (map.columns.length - 1) >> 1));
  const valuesDb = Float32Array.from({ length: rows.length * columns.length }, (_, index) => {
    const row = firstRow + Math.floor(index / columns.length);
    return (
      map.valuesDb[row * map.columns.length + wrap(firstColumn + (index % columns.length), map.columns.length)] ?? NaN
    );
  });
  return { rows, columns, valuesDb };
}

export function historyLength({ description: { radar } }: OpenRecording): number {
  const samples = radar.kind === 'pulsed' ? radar.channels * radar.pulses * radar.samples : Infinity;
  return Math.min(HISTORY.mostFrames, Math.max(HISTORY.fewestFrames, Math.floor(HISTORY.samples / samples)));
}

/** Range against CPI: each column holds the strongest Doppler bin at every range. */
export async function rangeHistory(recording: OpenRecording, { firstFrame, lastFrame }: Frames): Promise<Plane> {
  const columns: Axis = { name: 'CPI', unit: '', length: lastFrame - firstFrame + 1, start: firstFrame, step: 1 };
  let plane: Plane | undefined;
  for (let column = 0; column < columns.length; column++) {
    const { rows, valuesDb } = await withMaps(recording, firstFrame + column, (main) => strongestByRow(main()));
    plane ??= { rows, columns, valuesDb: new Float32Array(rows.length * columns.length) };
    for (let row = 0; row < rows.length; row++) plane.valuesDb[row * columns.length + column] = valuesDb[row];
  }
  return plane as Plane;
}

function strongestByRow({ rows, columns, power }: PowerMap): Omit<Plane, 'columns'> {
  const valuesDb = new Float32Array(rows.length);
  for (let row = 0; row < rows.length; row++) {
    let strongest = 0;
    for (let at = row * columns.length; at < (row + 1) * columns.length; at++)
      strongest = Math.max(strongest, power[at]);
    valuesDb[row] = toDb(strongest);
  }
  return { rows, valuesDb };
}
