import { findFmcwPeaks } from '@main/detect/fmcw/peaks';
import { turnOf } from '@main/domain/axis';
import type { Spur } from '@main/domain/detection/recipe';
import { NOMINAL_PERIOD_S } from '@main/domain/labels/track';
import { requireFrame, tickOf, type RecordingDescription } from '@main/domain/recording';
import type { Library } from '@main/library/library';
import { calibratedRadarOf, openRecording, type OpenRecording } from '@main/library/recordings/open';
import { radarSpeedReader } from '@main/library/recordings/radar-speeds';
import type { Reference } from '@main/library/references';
import { cubeAxes, radCube, type RadCube } from '@main/signal/rad-cube';
import { LRUCache } from 'lru-cache';
import { type Scene, type Sightings, sightingsOf } from '@main/tracking/sightings';
import { spursOf } from './spurs';

export type SceneReader = (frame: number) => Promise<Scene>;

const PFA = 1e-4;
const KEPT_BYTES = 2 ** 28;
const scenes = new LRUCache<string, Scene>({
  max: 512,
  maxSize: KEPT_BYTES,
  sizeCalculation: ({ cube }) => bytesOf(cube),
});
const recordingKeys = new WeakMap<OpenRecording, string>();

export function sceneReader(library: Library, recording: OpenRecording): SceneReader {
  // A recording is opened anew when it is edited, so its scenes go stale with it.
  const recordingKey = recordingKeys.get(recording) ?? crypto.randomUUID();
  recordingKeys.set(recording, recordingKey);
  const givenSpeedAt = radarSpeedReader(library, recording.id);
  return async (frame) => {
    requireFrame(recording, frame);
    const givenMps = givenSpeedAt(frame);
    const key = [recordingKey, frame, givenMps].join();
    const scene = scenes.get(key) ?? sceneOf(await readCube(recording, frame), givenMps, await spursOf(recording));
    scenes.set(key, scene);
    return scene;
  };
}

async function readCube(recording: OpenRecording, index: number): Promise<RadCube> {
  return radCube(calibratedRadarOf(recording), await recording.readFrame(index));
}

/** The length of a recording's Doppler axis: speeds this far apart look the same. */
export function turnMpsOf({ description }: OpenRecording): number {
  return turnOf(cubeAxes(description.radar).velocity);
}

/** A recording's frames, to track in. */
export interface Film extends Pick<RecordingDescription, 'frameCount' | 'framePeriodS' | 'ticks'> {
  sceneAt: SceneReader;
}

export function frameTimeS(film: Pick<Film, 'framePeriodS' | 'ticks'>, frame: number): number {
  return tickOf(film, frame) * (film.framePeriodS ?? NOMINAL_PERIOD_S);
}

export function filmOf(library: Library, recording: OpenRecording): Film {
  return { ...recording.description, sceneAt: sceneReader(library, recording) };
}

export interface OpenScene {
  recording: OpenRecording;
  frame: number;
  scene: Scene;
}

export async function openScene(library: Library, reference: Reference, frame: number): Promise<OpenScene> {
  const recording = openRecording(library, reference);
  return { recording, frame, scene: await sceneReader(library, recording)(frame) };
}

export function sceneOf(cube: RadCube, givenRadarSpeedMps?: number, spurs?: Spur[]): Scene {
  let sightings: Sightings | undefined;
  return {
    cube,
    look: () =>
      (sightings ??= sightingsOf(cube, findFmcwPeaks(cube, PFA, { chain: { spurs } }).peaks, givenRadarSpeedMps)),
  };
}

function bytesOf({ raw, range, azimuth, velocity }: RadCube): number {
  const depth = raw ? 2 * raw.radar.txCount * raw.radar.rxCount : azimuth.length;
  return range.length * velocity.length * depth * Float32Array.BYTES_PER_ELEMENT;
}
