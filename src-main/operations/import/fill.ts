import type { CropSetFinding, RecordingFinding } from '@main/formats/format';
import { readCrops } from '@main/formats';
import { writeInBatches } from '@main/library/batches';
import { cropWriter } from '@main/library/crops';
import { openRecording } from '@main/library/open-recording';
import { truthWriter } from '@main/library/truth';
import type { Context } from '../operation';

/**
 * Gives a filled draft's rows their classes, in the transaction that publishes it. New classes are added only then, so
 * an import that fails or is killed leaves none behind.
 */
export type AssignClasses = (classIdOf: (sourceName: string) => number | null) => void;

export async function fillCropSet(id: number, finding: CropSetFinding, context: Context): Promise<AssignClasses> {
  const { library, report } = context;
  const storeCrop = cropWriter(library);
  const insert = library.db.prepare(
    'INSERT INTO importedCrops (recordingId, position, cropId, groupName, sourceFile) VALUES (?, ?, ?, ?, ?)',
  );
  const runs: { className: string; first: number; last: number }[] = [];
  await writeInBatches(
    library,
    readCrops(finding.source),
    ({ crop, className, group, file }, position) => {
      insert.run(id, position, storeCrop(crop), group, file);
      const run = runs.at(-1);
      if (run?.className === className) run.last = position;
      else runs.push({ className, first: position, last: position });
    },
    (written) => report({ stage: 'Reading crops', fraction: written / finding.cropCount }),
  );
  const assign = library.db.prepare(
    'UPDATE importedCrops SET classId = ? WHERE recordingId = ? AND position BETWEEN ? AND ?',
  );
  return (classIdOf) => runs.forEach(({ className, first, last }) => assign.run(classIdOf(className), id, first, last));
}

export async function fillRecording(id: number, finding: RecordingFinding, context: Context): Promise<AssignClasses> {
  const { library, report } = context;
  const { truth = [], description } = finding;
  // A source whose ends cannot be read is refused now, not in the middle of someone's work.
  const recording = openRecording(library, id);
  for (const frame of new Set([0, description.frameCount - 1])) await recording.readFrame(frame);
  await writeInBatches(library, truth, truthWriter(library, id), (written) =>
    report({ stage: `Importing ${finding.name}`, fraction: written / Math.max(1, truth.length) }),
  );
  return () => undefined;
}
