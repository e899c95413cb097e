import { basename, dirname } from 'node:path';
import { range } from 'd3-array';
import { FileError, InputError } from '@main/domain/errors';
import { counted } from '@main/domain/wording';
import type { CameraStream } from '../format';
import { extensionOf } from '../listing';
import { messageOf } from '../text';
import { frameTimesOf, type RadarFrames, streamOf, type Timing } from './images';
import { pairByNumber, pairByTime, type Pairing } from './pairing';

export const VIDEO_EXTENSIONS = ['.mp4', '.m4v', '.mov', '.webm', '.mkv'];
const UNREADABLE_EXTENSIONS = ['.avi', '.wmv', '.mpg', '.mpeg', '.mts', '.flv'];
const REMEDY = 'Convert it to MP4 (H.264) or WebM.';
/** Nine hours at 30 pictures a second. */
const MAX_PICTURES = 1_000_000;

export function isVideo(path: string): boolean {
  return [...VIDEO_EXTENSIONS, ...UNREADABLE_EXTENSIONS].includes(extensionOf(path));
}

/** Pairs a video's pictures with the radar's frames. Where their timing cannot be known, it pairs none and says why. */
export async function videoStream(
  path: string,
  root: string,
  frames: RadarFrames,
  timing: Timing,
  warnings: string[],
): Promise<CameraStream | undefined> {
  const { timesS, ...size } = await indexVideo(path);
  const pairings = pairVideo(frames, timesS, timing, warnings);
  if (!pairings) {
    warnings.push(
      `${path} is not shown: it has ${counted(timesS.length, 'picture')} for ${counted(frames.frameCount, 'frame')}, and pairing by time needs framePeriodS in the radar file.`,
    );
    return undefined;
  }
  const pictures = timesS.map((timeS, position) => ({ file: basename(path), timeS, position }));
  return { ...streamOf({ kind: 'video', root, path: dirname(path) }, pictures, pairings, warnings), size };
}

function pairVideo(
  frames: RadarFrames,
  timesS: number[],
  { cameraRateHz, cameraOffsetS }: Timing,
  warnings: string[],
): (Pairing | null)[] | undefined {
  const frameTimesS = frameTimesOf(frames).map((timeS, _, [firstS]) => timeS - firstS);
  const pictureTimesS = timesS.map((timeS, index) => (cameraRateHz ? index / cameraRateHz : timeS - timesS[0]));
  const isTimed = !Number.isNaN(frameTimesS[0]);
  const shiftedS = pictureTimesS.map((timeS) => timeS + (cameraOffsetS ?? 0));
  const byTime = isTimed ? pairByTime(frameTimesS, shiftedS) : undefined;
  if (cameraOffsetS !== undefined) return byTime;
  // A camera that the radar triggers is saved at whatever rate its recorder likes.
  if (timesS.length === frames.frameCount && !cameraRateHz) {
    if (byTime?.some((pairing, frame) => pairing?.picture !== frame)) {
      warnings.push(
        'The video has one picture for each frame, so they are paired in order although their rates differ. To pair them by time, give a camera offset.',
      );
    }
    return pairByNumber(range(timesS.length), range(timesS.length));
  }
  if (byTime) warnings.push('The video is taken to start with the first frame. If it did not, give the camera offset.');
  return byTime;
}

/** The container's time of every picture, in the order shown. Nothing is decoded. */
async function indexVideo(path: string): Promise<{ timesS: number[]; widthPx: number; heightPx: number }> {
  const { EncodedPacketSink, FilePathSource, Input, MATROSKA, MP4, QTFF, WEBM } = await import('mediabunny');
  const input = new Input({ source: new FilePathSource(path), formats: [MP4, QTFF, WEBM, MATROSKA] });
  try {
    const track = await input.getPrimaryVideoTrack();
    if (!track || !(await track.getCodec()))
      throw new FileError(path, `it holds no video in a codec that RadarDesk can show. ${REMEDY}`);
    const timesS = new Set<number>();
    for await (const { timestamp } of new EncodedPacketSink(track).packets(undefined, undefined, {
      metadataOnly: true,
    })) {
      // What a cut leaves before time zero is needed for decoding, but is not part of the film.
      if (timestamp >= 0) timesS.add(timestamp);
      if (timesS.size > MAX_PICTURES)
        throw new FileError(path, `a video may have up to ${MAX_PICTURES} pictures. Cut it.`);
    }
    if (timesS.size === 0) throw new FileError(path, 'the video has no pictures. Copy or save it again.');
    const [widthPx, heightPx] = await Promise.all([track.getDisplayWidth(), track.getDisplayHeight()]);
    return { timesS: [...timesS].sort((a, b) => a - b), widthPx, heightPx };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new FileError(path, `this is not a sound MP4 or WebM video (${messageOf(error)}). ${REMEDY}`);
  } finally {
    input.dispose();
  }
}
