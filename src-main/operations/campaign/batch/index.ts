import { Cancelled, InputError, outcomeOf, valueOf } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { catalogueEntries } from '@main/library/recordings/catalogue';
import { z } from 'zod';
import { fieldsOf } from '../../fields';
import { destination, filePath } from '../../inputs';
import { defineOperation, perform, type Operation } from '../../operation';
import { selectedIds, selectionInputs } from '../selection';
import { fileInput, fileNamer, readSettings, SUBJECTS, subjectValue } from './request';
import { summarise, type Attempt, type BatchSummary } from './summary';

/** These make one thing of the whole selection, which they take in this input. */
const POOLING = new Map([
  ['dataset create', 'from'],
  ['trial run', 'recordings'],
]);

const input = z.object({
  job: z.string().meta({ title: 'Job', description: 'A command, such as "track find"', isPositional: true }),
  ...selectionInputs,
  settings: z
    .array(z.string())
    .default([])
    .meta({ title: "The job's own settings", description: 'Each as FLAG=VALUE, or a bare FLAG', flag: 'set' }),
  file: filePath.optional().meta({ title: 'The file that the job reads' }),
  out: filePath
    .optional()
    .meta({ title: 'A folder for what the job writes', description: 'One file for each recording' }),
  extension: z
    .string()
    .regex(/^[\w-]*$/, 'give letters, such as csv')
    .default('csv')
    .meta({ title: 'The extension of those files' }),
  overwrite: destination.overwrite,
});

export function batchOperation(operations: Record<string, Operation>): Operation<typeof input, BatchSummary> {
  return defineOperation({
    summary: 'Run a job on each of many recordings, with one summary',
    kind: 'job',
    input,
    async run({ job, settings, file, out, extension, overwrite, ...selection }, { library, report }) {
      const operation = Object.hasOwn(operations, job) ? operations[job] : undefined;
      const subject = POOLING.get(job) ?? SUBJECTS.find((key) => operation && key in operation.input.shape);
      if (!operation || !subject)
        throw new InputError(
          `"${job}" is no command that works on a recording. Give one such as "track find" or detect.`,
        );
      const fields = fieldsOf(operation.input).filter(({ key }) => key !== subject);
      // A summary has no use for a list of every detection.
      const given = { list: false, ...readSettings(job, fields, settings), ...fileInput(job, fields, file) };
      const fileFor = out === undefined ? undefined : fileNamer(out, extension);
      const entries = catalogueEntries(library, selectedIds(library, selection));
      const parts = POOLING.has(job) ? [entries] : entries.map((entry) => [entry]);

      const attempts: Attempt[] = [];
      for (const [index, recordings] of parts.entries()) {
        const own: Report = ({ stage, fraction, warning }) =>
          report({
            stage: `${index + 1} of ${parts.length}: ${stage}`,
            fraction: (index + fraction) / parts.length,
            warning,
          });
        const [{ name }] = recordings;
        const outcome = await outcomeOf(async () => {
          await own({ stage: name, fraction: 0 });
          const pointed = subjectValue(
            library,
            subject,
            recordings.map(({ id }) => id),
          );
          const request = { ...given, ...(fileFor && { out: fileFor(name), overwrite }), [subject]: pointed };
          return perform(operation, request, { library, report: own });
        });
        if ('failure' in outcome && outcome.failure.kind === 'cancelled') throw new Cancelled();
        attempts.push({ recordings, outcome });
      }
      if (attempts.every(({ outcome }) => 'failure' in outcome)) valueOf(attempts[0].outcome);
      return summarise(attempts);
    },
  });
}
