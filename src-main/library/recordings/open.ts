import { InputError } from '@main/domain/errors';
import type { Radar } from '@main/domain/radar';
import { requireFrame, type Frame, type Recording, type RecordingDescription } from '@main/domain/recording';
import { openRecording as openSource } from '@main/formats';
import { framesOf } from '@main/formats/companions';
import { requireUnchanged } from '@main/formats/source';
import { LRUCache } from 'lru-cache';
import type { Library } from '../library';
import { findRecording, type RecordingDetails } from './recordings';
import { findId, type Reference } from '../references';

interface Readable extends Pick<RecordingDetails, 'name' | 'source' | 'frameCount'> {
  description: RecordingDescription;
}

/** Its files open at the first read and close by themselves. */
export interface FrameReader extends Readable {
  readFrame(index: number): Promise<Frame>;
}

/** A recording with frames. */
export type OpenRecording = RecordingDetails & FrameReader;

const MOST_DESCRIBED = 64;
const MOST_OPEN = 4;
/** For this long after a check, a source is taken to be unchanged. */
const TRUST_MS = 1000;

const described = new LRUCache<string, OpenRecording>({ max: MOST_DESCRIBED });
const checked = new LRUCache<Readable, true>({ max: MOST_OPEN, ttl: TRUST_MS });
const readers = new LRUCache<Readable, Promise<Recording>>({ max: MOST_OPEN, dispose: closeSoon });

export function openRecording(library: Library, reference: Reference): OpenRecording {
  const id = findId(library, 'recordings', reference);
  const revision = library.db.prepare('SELECT revision FROM recordings WHERE id = ?').pluck().get(id);
  const key = JSON.stringify([library.folder, id, revision]);
  const recording = described.get(key) ?? withFrames(findRecording(library, id));
  described.set(key, recording);
  return recording;
}

function withFrames(details: RecordingDetails): OpenRecording {
  const { name, description } = details;
  if (!description) throw new InputError(`"${name}" is a set of crops with no frames. Choose a radar recording.`);
  return openReading({ ...details, description });
}

export function openReading<Details extends Readable>(details: Details): Details & FrameReader {
  return { ...details, readFrame: (index) => readFrame(details, index) };
}

const calibratedRadars = new WeakMap<FrameReader, Radar>();

/** Its radar as labelling sees it and cuts crops with it. */
export function calibratedRadarOf(recording: FrameReader & Pick<RecordingDetails, 'channelGains'>): Radar {
  const {
    description: { radar },
    channelGains,
  } = recording;
  // The recording may have been read anew since, with other antennas.
  const fits = radar.kind === 'fmcw' && channelGains?.length === 2 * radar.txCount * radar.rxCount;
  const calibrated = calibratedRadars.get(recording) ?? (fits ? { ...radar, channelGains } : radar);
  calibratedRadars.set(recording, calibrated);
  return calibrated;
}

/** The number in the name of each frame's file, where the frames have files of their own. */
export function sourceFrameNumbers({
  source,
  description,
}: Pick<RecordingDetails, 'source' | 'description'>): number[] | undefined {
  const numbers = description && framesOf({ source, description }).numbers;
  return numbers && [...new Set(numbers)];
}

async function readFrame(recording: Readable, index: number): Promise<Frame> {
  requireFrame(recording, index);
  try {
    if (!checked.has(recording)) {
      requireUnchanged(recording.source);
      checked.set(recording, true);
    }
    const reader = readers.get(recording) ?? openSource(recording.source);
    readers.set(recording, reader);
    return await (await reader).readFrame(index);
  } catch (error) {
    // A drive that comes back needs fresh handles, and a file that went missing is better named as such.
    readers.delete(recording);
    requireUnchanged(recording.source);
    throw error;
  }
}

/** Waits for the reads that are already under way. */
function closeSoon(reader: Promise<Recording>): void {
  const close = (): Promise<void> => reader.then((opened) => opened.close()).catch(() => undefined);
  setTimeout(close, TRUST_MS).unref();
}
