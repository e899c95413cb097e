import { join } from 'node:path';
import { FileError } from '@main/domain/errors';
import { isRadarFile } from './arrays/radar-file';
import type { Listing } from './listing';

const READABLE =
  'RadarDesk reads .npy, .npz, .mat, HDF5, SigMF and raw I/Q files with a radar file, TI captures, public data sets in their own layout, and folders of crops with a subfolder per class.';
const ARCHIVE = /\.(zip|tar|t?gz|t?bz2|t?xz|zst|7z|rar)$/i;
const TI_CONFIGURATION = /(\.cfg|\.(mmwave|setup)\.json|_LogFile\.txt)$/i;

/** Why nothing can be imported from `at`, judged by the files that were `seen` there. */
export function noDataError(at: Listing, seen: Listing[]): FileError {
  const paths = seen.flatMap(({ folder, files }) => files.map((name) => join(folder, name)));
  const archive = paths.find((path) => ARCHIVE.test(path));
  if (archive) return new FileError(archive, 'this is an archive. Unpack it first, and import the folder.');
  const configuration = paths.find((path) => TI_CONFIGURATION.test(path) || (!at.isFolder && isRadarFile(path)));
  if (configuration) {
    const remedy = 'Import the capture, with this file beside it or given with --config.';
    return new FileError(configuration, `this is a radar's configuration, and holds no samples. ${remedy}`);
  }
  const cause = at.isFolder ? 'no radar data was found here' : 'this is no radar recording';
  return new FileError(at.path, `${cause}. ${READABLE}`);
}
