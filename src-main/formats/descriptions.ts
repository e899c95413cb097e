import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { isRadarFile } from './arrays/radar-file';
import { readHead, withBytes } from './bytes';
import { extensionOf } from './listing';

/** Kinds of file that an import reads and no export writes. */
const READ_ONLY_KINDS =
  /\.(cfg|lua|sigmf-meta|npy|bin|pickle|jpe?g|mp4|mov|webm|mkv|(mmwave|setup)\.json)$|_LogFile\.txt$/i;
const OWN_NAMES =
  /(^|[._])(radar|config|meta|calibration|truth|annotations\w*)\.json$|_timestamp\.csv$|^calibrateResults|^default-calib\./i;
const HEAD_BYTES = 2 ** 12;

/** Whether this is a file that comes with radar data: its configuration, calibration, replica, pictures or labels. */
export function describesData(path: string): boolean {
  const name = basename(path);
  if (!statSync(path).isFile()) return false;
  if (READ_ONLY_KINDS.test(name) || OWN_NAMES.test(name)) return true;
  const head = withBytes(path, (bytes) => readHead(bytes, HEAD_BYTES)).toString();
  // A table that RadarDesk exported holds nothing that its library lacks.
  if (/(^|[._])labels\.csv$/i.test(name)) return head !== '' && !head.includes('radardeskKey');
  return extensionOf(name) === '.json' ? isRadarFile(path) : /apiname_|API:/.test(head);
}
