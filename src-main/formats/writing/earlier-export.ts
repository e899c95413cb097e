import { existsSync, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { readHead, withBytes } from '../bytes';
import { FOLDER_FILES } from '../crops/manifest';

const MANIFEST_START = '{"format":"radardesk-';
const NAMED_FILES = [...Object.values(FOLDER_FILES), 'data.yaml'];
const OTHER_FILES = [
  /^(unlabelled|(train|val|test)\/[^/]+)\/\d{6,}(-gan|-classical)?\.png$/,
  /^(images|labels)\/(train|val|test)\/(augmented-)?\d+-\d{6,}\.(png|txt)$/,
  /^(train|val|test)\/(augmented-)?\d+-\d{6,}\.npz$/,
  // The layouts of RADDet, CRUW and CARRADA.
  /^(train|val|test)\/(RAD|gt)\/part\d+\/(\d{6,}\.(npy|pickle)|radardesk\.json)$/,
  /^(sequences|annotations)\/\w+\/(augmented-)?\d+-\d{6,}(\.txt|\/radardesk\.json|\/\w+\/[\d_]+\.(npy|jpg))$/,
  /^(augmented-)?\d+-\d{6,}\/(radardesk\.json|\w+_processed\/\d+\.npy|annotations\/(box\/\w+\.json|dense\/\d+\/\w+\.npy))$/,
  /^(sensor_config|data_seq_ref|(annotations|light_dataset)_frame_oriented)\.json$/,
  /^annotations\/instances_(train|val|test)\.json$/,
  // File managers and Ultralytics leave these in whatever they read.
  /(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini)$/,
  /^labels\/\w+\.cache$/,
];

export function isExportFolder(folder: string): boolean {
  const path = join(folder, FOLDER_FILES.manifest);
  return (
    existsSync(path) && withBytes(path, (bytes) => readHead(bytes, MANIFEST_START.length)).toString() === MANIFEST_START
  );
}

/** A file in an export's folder that no export writes, and that is therefore the user's own. */
export function addedFileIn(folder: string): string | undefined {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)).replaceAll(sep, '/'))
    .find((file) => !NAMED_FILES.includes(file) && !OTHER_FILES.some((pattern) => pattern.test(file)));
}
