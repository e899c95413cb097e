import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { calibrationSchema } from '@main/domain/camera';
import { truthObjectSchema } from '@main/domain/truth';
import { imageStream, type RadarFrames } from './camera/images';
import type { Companions, ImportRequest, RecordingFinding } from './format';
import { extensionOf, findName, list, type Listing, numberIn, stemOf } from './listing';
import { readLabelTable } from './tables/labels';
import { readJson } from './text';

const CAMERA_FOLDERS = ['camera', 'images', 'camera_images', 'images_0', 'photos', 'rgb'];

type Found = Pick<RecordingFinding, 'source' | 'description' | 'warnings'>;

/** Other files know a frame by its file's number in a series, and else by its position. */
function framesOf({ source, description }: Found): RadarFrames {
  const numbers = source.files.flatMap((name) => numberIn(name) ?? []);
  const isNumbered = source.files.length > 1 && new Set(numbers).size === description.frameCount;
  return { ...description, numbers: isNumbered ? numbers : undefined };
}

/** The camera, calibration, truth and labels that the request names, or that lie beside the data. Adds to `warnings`. */
export function findCompanions(found: Found, request: ImportRequest, frames = framesOf(found)): Companions {
  const { source, warnings } = found;
  const homes = homesOf(found);
  const stem = stemOf(source.files[0]);
  const beside = (kind: 'files' | 'folders', ...names: string[]): string | undefined => {
    const own = names.flatMap((name) => [`${stem}.${name}`, `${stem}_${name}`]);
    for (const { home, isShared } of homes) {
      const name = findName(home[kind], ...own, ...(isShared && names[0] !== 'calibration.json' ? [] : names));
      if (name) return join(home.folder, name);
    }
    return undefined;
  };

  const cameraPath = request.camera ? resolve(request.camera) : beside('folders', ...CAMERA_FOLDERS);
  const calibrationPath = beside('files', 'calibration.json');
  const truthPath = beside('files', 'truth.json');
  const labelsPath = request.labels ? resolve(request.labels) : beside('files', 'labels.csv');
  return {
    camera: cameraPath ? imageStream(cameraPath, source.root, frames, request, warnings) : undefined,
    calibration: calibrationPath ? readJson(calibrationPath, calibrationSchema) : undefined,
    truth: truthPath ? readJson(truthPath, z.array(truthObjectSchema)) : undefined,
    labels: labelsPath ? readLabelTable(labelsPath, frames, warnings) : [],
  };
}

/**
 * Where companions may lie: with the data, and above a folder that only holds the radar's part. A folder that is shared
 * with other recordings gives only what is named after this one.
 */
function homesOf({ source }: Found): { home: Listing; isShared: boolean }[] {
  const home = list(source.root);
  const extension = extensionOf(source.files[0]);
  const alike = home.files.filter((name) => extensionOf(name) === extension && !/replica|waveform/i.test(name));
  // One more may be a partial last frame.
  const isShared = alike.length > source.files.length + (source.files.length > 1 ? 1 : 0);
  const isRadarPart = /^(radar|frames|adc|raw)([-_]\D*)?$/i.test(basename(source.root));
  return [home, ...(isRadarPart ? [list(dirname(source.root))] : [])].map((listing) => ({ home: listing, isShared }));
}
