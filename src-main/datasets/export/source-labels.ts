import { InputError } from '@main/domain/errors';
import { suggestClass } from '@main/domain/labels/class-names';
import type { ProcessedRadar } from '@main/domain/radar';
import { counted } from '@main/domain/wording';
import { numberIn, stemOf } from '@main/formats/listing';
import { ANNOTATIONS, CARRADA_BOX_AXES, CARRADA_CLASSES } from '@main/formats/public/carrada-labels';
import { NOTE_FILE } from '@main/formats/public/export-note';
import { isLabelledSet, type LabelledSet } from '@main/formats/public/labelled-sets';
import { RADDET_RADAR } from '@main/formats/public/raddet';
import { UW_CLASSES } from '@main/formats/public/uw';
import { folderWriter } from '@main/formats/writing/folder';
import {
  carradaAnnotations,
  cruwLines,
  raddetTruth,
  radiateAnnotations,
  uwLines,
  type SetLabel,
} from '@main/formats/writing/set-labels';
import { writeWhole, type Destination } from '@main/formats/writing/write-whole';
import { classNamesById } from '@main/library/labels/classes';
import { listLabels } from '@main/library/labels/labels';
import type { Library } from '@main/library/library';
import { sourceFrameNumbers } from '@main/library/recordings/open';
import type { RecordingDetails } from '@main/library/recordings/recordings';
import { group, max } from 'd3-array';
import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { raddetClassOf, roadClassOf } from './set-classes';

interface Labelled {
  root: string;
  /** Each frame's file, relative to the root, with its labels. */
  frames: { file: string; number: number; labels: SetLabel[] }[];
  /** All of them, and each with a track. */
  labels: SetLabel[];
  radar: ProcessedRadar;
}

interface LabelFormat {
  /** Nothing for a class that the format has no word for. */
  classOf(className: string): string | undefined;
  /** By their paths from the set's top folder. */
  files(labelled: Labelled): [string, string | Uint8Array][];
}

const uwCodeOf = (className: string): string | undefined =>
  Object.keys(UW_CLASSES).find((code) => suggestClass(UW_CLASSES[Number(code)] ?? '', [className]) === className) ??
  /^class (\d+)$/.exec(className)?.[1];

const raddet: LabelFormat = {
  classOf: raddetClassOf,
  files: ({ frames, radar }) =>
    frames.map(({ file, labels }) => [
      `${['gt', ...file.split('/').slice(1, -1), stemOf(file)].join('/')}.pickle`,
      raddetTruth(labels, radar),
    ]),
};

const LABEL_FORMATS: Record<LabelledSet, LabelFormat> = {
  raddet,
  'raddet-adc': raddet,
  cruw: {
    classOf: roadClassOf,
    files: ({ root, labels }) => [[`annotations/${basename(dirname(root))}/${basename(root)}.txt`, cruwLines(labels)]],
  },
  carrada: {
    classOf: (className) => CARRADA_CLASSES.find((name) => name === roadClassOf(className)),
    files({ root, labels, radar }) {
      const isExport = existsSync(join(root, NOTE_FILE));
      const { instances, files } = carradaAnnotations(labels, isExport ? radar : CARRADA_BOX_AXES, CARRADA_CLASSES);
      const own = files.map(([file, text]): [string, string] => [`${basename(root)}/${file}`, text]);
      return [[ANNOTATIONS, JSON.stringify({ [basename(root)]: instances })], ...own];
    },
  },
  uw: {
    classOf: uwCodeOf,
    files: ({ frames }) =>
      frames.flatMap(({ number, labels }): [string, string][] =>
        labels.length > 0 ? [[`text_labels/${String(number).padStart(10, '0')}.csv`, uwLines(labels)]] : [],
      ),
  },
  radiate: {
    classOf: (className) => (className === 'motorcycle' ? 'motorbike' : className),
    files: ({ frames, labels, radar }) => [
      ['annotations/annotations.json', radiateAnnotations(labels, radar, frames[frames.length - 1].number)],
    ],
  },
};

/** Writes a recording's confirmed labels into a folder, as the public set that it comes from keeps them. */
export async function exportSourceLabels(
  library: Library,
  recording: RecordingDetails,
  destination: Destination,
): Promise<{ labels: number; warnings: string[] }> {
  const { id, name, source, description } = recording;
  if (!isLabelledSet(source.format))
    throw new InputError(
      `"${name}" is not from RADDet, CRUW, CARRADA, RADIATE or the UW set, so its labels' own format is the CSV table.`,
    );
  const format = LABEL_FORMATS[source.format];
  const [classNames, numbers] = [
    classNamesById(library),
    sourceFrameNumbers(recording) ?? [numberIn(source.files[0]) ?? 0],
  ];
  const confirmed = listLabels(library, { recordingId: id }).filter(
    ({ isConfirmed, isGhost }) => isConfirmed && !isGhost,
  );
  const lastTrack = max(confirmed, ({ trackId }) => trackId) ?? 0;
  const labels = confirmed.flatMap((label, index) => {
    const className = label.isIgnored ? undefined : format.classOf(classNames[label.classId]);
    const track = label.trackId ?? lastTrack + 1 + index;
    return className === undefined ? [] : [{ ...label, className, track, frame: numbers[label.frame] }];
  });
  const byFrame = group(labels, ({ frame }) => frame);
  const frames = numbers.map((number, frame) => ({
    file: source.files[frame],
    number,
    labels: byFrame.get(number) ?? [],
  }));
  const radar = description?.radar.kind === 'processed' ? description.radar : RADDET_RADAR;
  await writeWhole(destination, async (staged) => {
    mkdirSync(staged);
    for (const [file, content] of format.files({ root: source.root, frames, labels, radar }))
      folderWriter(staged).write(file, content);
  });
  const lost = confirmed.length - labels.length;
  const warnings =
    lost > 0
      ? [`Left out ${counted(lost, 'label')} that this format cannot say: of a class that it lacks, or to be ignored.`]
      : [];
  return { labels: labels.length, warnings };
}
