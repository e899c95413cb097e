import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { locateModel } from '@main/labelling/detector/catalogue';
import { openBoxSource, type BoxOrigin } from '@main/labelling/suggestions/box-source';
import { isAutoLabelled } from '@main/library/labels/auto-labelled';
import type { Library } from '@main/library/library';
import { openRecording } from '@main/library/recordings/open';
import { findRecording, type RecordingDetails } from '@main/library/recordings/recordings';
import type { Reference } from '@main/library/references';
import { sum } from 'd3-array';
import { labelRecording } from './auto-label';

export interface AutoLabelRequest extends BoxOrigin {
  recordings: Reference[];
  leastScore: number;
  /** As 'FROM=TO'. */
  classes?: string[];
  isAgain: boolean;
}

interface Counts {
  tracks: number;
  labels: number;
}

export function distinctRecordings(library: Library, references: Reference[]): RecordingDetails[] {
  return [...new Map(references.map((one) => findRecording(library, one)).map((one) => [one.id, one])).values()];
}

export async function labelRecordings(
  library: Library,
  { recordings, boxes, model, leastScore, classes: choices, isAgain }: AutoLabelRequest,
  report: Report,
): Promise<Counts & { recordings: (Counts & { recording: number })[]; warnings: string[] }> {
  if (boxes !== undefined && model !== undefined) throw new InputError('Give a file of boxes or a detector, not both.');
  const all = distinctRecordings(library, recordings);
  if (boxes !== undefined && all.length > 1) {
    throw new InputError("Boxes belong to one recording's pictures. Label each recording with its own file of boxes.");
  }
  if (boxes === undefined) locateModel(model);
  const done: (Counts & { recording: number })[] = [];
  const warnings: string[] = [];
  for (const [index, { id, name }] of all.entries()) {
    if (!isAgain && isAutoLabelled(library, id)) {
      warnings.push(`"${name}" was labelled before, and is left as it is. Ask for it again (--again) to redo it.`);
      continue;
    }
    const own: Report = ({ stage, ...progress }) =>
      report({ ...progress, stage: all.length > 1 ? `${stage} (${index + 1} of ${all.length})` : stage });
    try {
      const recording = openRecording(library, id);
      const source = await openBoxSource(library, recording, { boxes, model }, leastScore);
      const result = await labelRecording(recording, { source, choices, isAgain }, { library, report: own }).finally(
        source.close,
      );
      done.push({ recording: id, tracks: result.tracks, labels: result.labels });
      warnings.push(...result.warnings);
    } catch (error) {
      // One recording with no camera must not hold up a night's work.
      if (!(error instanceof InputError) || all.length === 1) throw error;
      warnings.push(`"${name}" was not labelled. ${error.message}`);
    }
  }
  return {
    tracks: sum(done, ({ tracks }) => tracks),
    labels: sum(done, ({ labels }) => labels),
    recordings: done,
    warnings,
  };
}
