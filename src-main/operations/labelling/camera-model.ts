import { roughCalibration } from '@main/domain/camera';
import { InputError } from '@main/domain/errors';
import type { Camera } from '@main/labelling/camera-match';
import type { OpenRecording } from '@main/library/open-recording';
import { cameraPicture } from '../camera';

/** The recording's calibration or, failing that, a rough one for the size of this frame's picture. */
export async function cameraOf(recording: OpenRecording, frame: number): Promise<Camera> {
  const { calibration } = recording;
  if (calibration) return { calibration, isRough: calibration.isRough ?? false };
  const size = recording.camera?.size;
  if (size) return { calibration: roughCalibration(size.widthPx, size.heightPx), isRough: true };
  const { image, absence } = await cameraPicture(recording, frame);
  if (!image) throw new InputError(`${absence} Place the label by range and azimuth instead.`);
  const { loadImage } = await import('@napi-rs/canvas');
  const { width, height } = await loadImage(image.bytes);
  return { calibration: roughCalibration(width, height), isRough: true };
}
