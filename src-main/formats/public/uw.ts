import { basename, join } from 'node:path';
import type { FmcwFile } from '@main/domain/radar-file';
import { counted } from '@main/domain/wording';
import { inspectArrays } from '../arrays/inspect';
import { findRadarDraft } from '../arrays/radar-file';
import { type ArraySettings, openArrays } from '../arrays/recording';
import { findCompanions } from '../companions';
import type { Format, ImportedLabel } from '../format';
import { list, numberIn } from '../listing';
import { footprintBox } from '../tables/labels';
import { numberAt, readTable } from '../tables/table';
import { numberedFiles, sequenceRoot } from './sequence';

const FRAMES = 'radar_raw_frame';
const LABELS = 'text_labels';

/** The files carry no parameters; these are the ones that the data set's authors publish for their AWR1843. */
const RADAR: FmcwFile = {
  kind: 'fmcw',
  axes: ['sample', 'loop', 'rx', 'tx'],
  startHz: 77e9,
  slopeHzPerS: 21.0017e12,
  sampleRateHz: 4e6,
  loopPeriodS: 120e-6,
  framePeriodS: 1 / 30,
  samples: 128,
  loops: 255,
};

export const UW_CLASSES: Record<number, string | undefined> = {
  0: 'person',
  2: 'car',
  3: 'motorbike',
  5: 'bus',
  7: 'truck',
  80: 'cyclist',
};

/** The University of Washington's raw ADC data set (Gao, Luo, Xing, Roy and Liu, doi 10.21227/xm40-jx59). */
export const uwFormat: Format<ArraySettings> = {
  id: 'uw',
  open: openArrays,
  async recognise(at, request) {
    const root = sequenceRoot(at, [FRAMES]);
    const files = root ? numberedFiles(root, FRAMES, '.mat').map(({ file }) => file) : [];
    if (!root || files.length === 0) return [];
    const builtIn = { path: root, folder: root, fields: RADAR, warnings: [] };
    const draft = findRadarDraft(join(root, files[0]), request) ?? builtIn;
    const finding = await inspectArrays({ root, files, draft, variable: request.variable });
    const { source, description, warnings } = finding;
    const numbers = source.files.map((file) => numberIn(file) ?? NaN);
    const { folders } = list(root);
    const frames = { ...description, numbers, sharesNumbers: true };
    const companions = await findCompanions(finding, request, frames);
    const ownLabels = folders.includes(LABELS) && !request.labels ? readLabels(root, numbers, warnings) : [];
    return [
      {
        ...finding,
        ...companions,
        name: basename(root),
        formatTitle: 'UW raw ADC sequence',
        source: { ...source, format: 'uw' },
        labels: [...companions.labels, ...ownLabels],
      },
    ];
  },
};

/** A file per frame, paired by its number: the folders start and end at different ones. */
function readLabels(root: string, frameNumbers: number[], warnings: string[]): ImportedLabel[] {
  const positions = new Map(frameNumbers.map((number, position) => [number, position]));
  const files = numberedFiles(root, LABELS, '.csv').map(({ file, number }) => ({ file, frame: positions.get(number) }));
  const strays = files.filter(({ frame }) => frame === undefined).length;
  if (strays > 0) warnings.push(`Left out ${counted(strays, 'label file')} whose radar frame is not in the sequence.`);
  return files.flatMap(({ file, frame }) => (frame === undefined ? [] : readUwLabels(join(root, file), frame)));
}

export function readUwLabels(path: string, frame: number): ImportedLabel[] {
  const table = readTable(path);
  const first = table.rows.findIndex(({ cells }) => table.numberOf(cells[0]) !== undefined);
  return table.rows.slice(Math.max(0, first)).map((row) => {
    const [track, code, rightM, forwardM, widthM, lengthM] = [0, 1, 2, 3, 4, 5].map((column) =>
      numberAt(table, row, column),
    );
    return {
      frame,
      track,
      className: UW_CLASSES[code] ?? `class ${code}`,
      ...footprintBox({ rightM, forwardM }, widthM, lengthM),
    };
  });
}
