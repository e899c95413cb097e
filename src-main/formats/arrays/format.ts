import { basename, join } from 'node:path';
import { group } from 'd3-array';
import { readHead, withBytes } from '../bytes';
import { findCompanions } from '../companions';
import { CONTAINER_EXTENSIONS } from '../containers/open';
import { SIGMF_DATA, SIGMF_META, sigmfDataPath } from '../containers/sigmf';
import { type Format, ImportQuestion, type ImportRequest, type RecordingFinding } from '../format';
import { extensionOf, type Listing, stemOf } from '../listing';
import { findEach } from '../several';
import { refuseForeignFile } from '../signatures';
import { ARRAYS_ID, inspectArrays, NotASeries } from './inspect';
import { findRadarDraft } from './radar-file';
import { type ArraySettings, openArrays } from './recording';

const RAW_EXTENSIONS = ['.bin', '.dat', '.raw', '.iq', '.cfile', '.cf32', '.cs16', '.cs8', '.cu8', '.sc16', '.fc32'];
const GENERIC_NAMES = /^(frames?|data|radar|adc(_?data)?|iq|cpis?)$/i;

/** Any array whose meaning a radar file gives. It takes what no more particular format has claimed. */
export const arrayFormat: Format<ArraySettings> = {
  id: ARRAYS_ID,
  open: openArrays,
  async recognise(at, request) {
    const names = dataFiles(at, request);
    if (names.length === 0) return [];
    // Names that differ only in their numbers form a series.
    const groups = [...group(names, (name) => name.toLowerCase().replace(/\d+/g, '#')).values()];
    const each = (files: string[]): Promise<RecordingFinding[]> =>
      recogniseFiles(at, files, request, groups.length === 1);
    return findEach(groups, each);
  },
};

function dataFiles({ folder, files, isFolder }: Listing, request: ImportRequest): string[] {
  const withExtension = (...extensions: string[]): string[] =>
    files.filter((name) => extensions.includes(extensionOf(name)));
  const described = withExtension(SIGMF_META).map((name) => basename(sigmfDataPath(join(folder, name))));
  const known = [...new Set([...withExtension(...CONTAINER_EXTENSIONS, SIGMF_DATA), ...described])];
  const bare = isFolder ? withExtension(...RAW_EXTENSIONS) : files.filter((name) => extensionOf(name) !== '.json');
  if (known.length + bare.length === 0) return [];
  if (known.length === 0) {
    const path = join(folder, bare[0]);
    withBytes(path, (bytes) => refuseForeignFile(path, readHead(bytes, 32)));
  }

  const path = join(folder, known[0] ?? bare[0]);
  const draft = findRadarDraft(path, request);
  const { dataType, replica } = draft?.fields ?? {};
  if (known.length === 0 && !dataType) {
    if (!RAW_EXTENSIONS.includes(extensionOf(path))) return [];
    const cause =
      'bare samples do not say what they are. Give their configuration with --config: a radar file with "dataType" and the counts, or the TI .cfg or mmWave Studio file of a DCA1000 capture.';
    throw new ImportQuestion(path, cause, { needs: draft ? 'parameters' : 'radar' });
  }
  const chosen = dataType && bare.length > 0 && !described.length ? bare : known;
  return chosen.filter((name) => !isFolder || typeof replica !== 'string' || name !== basename(replica));
}

async function recogniseFiles(
  at: Listing,
  files: string[],
  request: ImportRequest,
  isAlone: boolean,
): Promise<RecordingFinding[]> {
  const { folder } = at;
  const draft = findRadarDraft(join(folder, files[0]), request);
  const separately = (): Promise<RecordingFinding[]> =>
    findEach(files, (name) => recogniseFiles(at, [name], request, false));
  // Files with a radar file each are recordings of their own.
  if (
    files.length > 1 &&
    draft &&
    !request.radar &&
    !request.config &&
    stemOf(draft.path).startsWith(stemOf(files[0]))
  ) {
    return separately();
  }
  try {
    const finding = await inspectArrays({ root: folder, files, draft, variable: request.variable });
    const stem = stemOf(files[0]);
    const series = isAlone ? basename(folder) : `${basename(folder)} ${stem}`;
    const name = files.length > 1 ? series : GENERIC_NAMES.test(stem) ? basename(folder) : stem;
    return [{ name, ...finding, ...findCompanions(finding, request) }];
  } catch (error) {
    if (error instanceof NotASeries) return separately();
    throw error;
  }
}
