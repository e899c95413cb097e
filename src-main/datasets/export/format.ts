import type { Dataset } from '@main/domain/augmentation/dataset';
import type { Report } from '@main/domain/progress';
import { byteSize } from '@main/domain/wording';
import { requireRoom } from '@main/formats/writing/folder';
import { writeWhole, type Destination } from '@main/formats/writing/write-whole';
import type { Library } from '@main/library/library';

export interface ExportChoices {
  synthetic: boolean;
  unlabelled: boolean;
  cubeSide?: number;
  view: 'range-azimuth' | 'range-doppler';
}

export interface ExportSummary {
  real: number;
  synthetic: number;
  /** What those two count. */
  unit: 'crop' | 'box' | 'frame';
  /** Worked out beforehand, and so a little off. */
  bytes: number;
  warnings: string[];
}

/** An export that is known but not yet written. */
export interface ExportPlan extends ExportSummary {
  write(path: string): Promise<void>;
}

export interface ExportFormat {
  title: string;
  description: string;
  /** Of the name that the window proposes. */
  ending: string;
  /** The choices that make a difference to it. */
  choices: (keyof ExportChoices)[];
  hasFrames?: boolean;
  plan(library: Library, dataset: Dataset, choices: ExportChoices, report: Report): Promise<ExportPlan>;
}

/** Smaller ones are over before anybody could stop them. */
const NOTABLE_BYTES = 1e8;

/** Says how large it will be, and writes nothing where it would not fit. */
export async function writeExport(
  { write, ...summary }: ExportPlan,
  to: Destination,
  report: Report,
): Promise<ExportSummary> {
  requireRoom(to.path, summary.bytes);
  const size = `The export will take about ${byteSize(summary.bytes)}.`;
  await report({ stage: size, fraction: 0, warning: summary.bytes >= NOTABLE_BYTES ? size : undefined });
  await writeWhole(to, write);
  return summary;
}
