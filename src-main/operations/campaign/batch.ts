import { Cancelled, InputError, outcomeOf, valueOf, type Failure } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import { unusedName } from '@main/domain/wording';
import type { Library } from '@main/library/library';
import { catalogueEntries } from '@main/library/recordings/catalogue';
import { listRuns } from '@main/library/runs/runs';
import type { Field } from '@main/protocol/field';
import { max, sum } from 'd3-array';
import filenamify from 'filenamify';
import { join } from 'node:path';
import { z } from 'zod';
import { fieldsOf } from '../fields';
import { destination, filePath } from '../inputs';
import { defineOperation, perform, type Operation } from '../operation';
import { selectedIds, selectionInputs } from './selection';

/** The inputs by which a job can be pointed at a recording. A run is the recording's newest. */
const SUBJECTS = ['recording', 'recordings', 'run'];
/** These make one thing of the whole selection, which they take in this input. */
const POOLING: Record<string, string> = { 'dataset create': 'from', 'trial run': 'recordings' };
/** Numbers in a result that name something, and so are not to be added up. */
const NAMING = /^(id|recording|run|label|track|model|dataset|comment|revision|seed|threshold|(first|last)?frame)$|Id$/i;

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
    .regex(/^\w*$/, 'give letters, such as csv')
    .default('csv')
    .meta({ title: 'The extension of those files' }),
  overwrite: destination.overwrite,
});

export interface BatchSummary {
  done: number;
  failed: number;
  /** The counts in the jobs' results, added up. */
  totals: Record<string, number>;
  recordings: {
    recording: number;
    name: string;
    state: 'done' | 'failed';
    problem?: string;
    [count: string]: unknown;
  }[];
  warnings: string[];
}

export function batchOperation(operations: Record<string, Operation>): Operation<typeof input, BatchSummary> {
  return defineOperation({
    summary: 'Run a job on each of many recordings, with one summary',
    kind: 'job',
    input,
    async run({ job, settings, file, out, extension, overwrite, ...selection }, { library, report }) {
      const operation = Object.hasOwn(operations, job) ? operations[job] : undefined;
      const fields = operation ? fieldsOf(operation.input) : [];
      const subject = POOLING[job] ?? SUBJECTS.find((key) => fields.some((field) => field.key === key));
      if (!operation || !subject)
        throw new InputError(
          `"${job}" is no command that works on a recording. Give one such as "track find" or detect.`,
        );
      const given = { ...readSettings(job, fields, subject, settings), ...fileInput(job, fields, file) };
      const entries = catalogueEntries(library, selectedIds(library, selection));
      const parts = job in POOLING ? [entries] : entries.map((entry) => [entry]);

      const fileNames = new Set<string>();
      function pathFor(name: string): object {
        if (out === undefined) return {};
        const stem = unusedName(filenamify(name, { replacement: '_' }), (taken) => fileNames.has(taken.toLowerCase()));
        fileNames.add(stem.toLowerCase());
        return { out: join(out, extension ? `${stem}.${extension}` : stem), overwrite };
      }

      const [recordings, counts, failures]: [BatchSummary['recordings'], Record<string, number>[], Failure[]] = [
        [],
        [],
        [],
      ];
      const warnings = new Set<string>();
      for (const [index, part] of parts.entries()) {
        const own: Report = ({ stage, fraction, warning }) =>
          report({
            stage: `${index + 1} of ${parts.length}: ${stage}`,
            fraction: (index + fraction) / parts.length,
            warning,
          });
        await own({ stage: part[0].name, fraction: 0 });
        const ids = part.map(({ id }) => id);
        const outcome = await outcomeOf(() => {
          const request = {
            list: false,
            ...given,
            ...pathFor(part[0].name),
            [subject]: subjectOf(library, subject, ids),
          };
          return perform(operation, request, { library, report: own });
        });
        if ('failure' in outcome && outcome.failure.kind === 'cancelled') throw new Cancelled();
        if ('failure' in outcome) failures.push(outcome.failure);
        else counts.push(countsIn(outcome.value));
        for (const text of ('value' in outcome && (outcome.value as { warnings?: string[] }).warnings) || [])
          warnings.add(text);
        const told =
          'failure' in outcome
            ? { state: 'failed' as const, problem: outcome.failure.message }
            : { state: 'done' as const, ...(part.length === 1 && counts.at(-1)) };
        recordings.push(...part.map(({ id, name }) => ({ recording: id, name, ...told })));
      }
      if (counts.length === 0) valueOf({ failure: failures[0] });
      const keys = [...new Set(counts.flatMap(Object.keys))];
      const totals = Object.fromEntries(keys.map((key) => [key, sum(counts, (one) => one[key])]));
      const done = recordings.filter(({ state }) => state === 'done').length;
      // Failures come first, since a terminal shows only the start of a long table.
      recordings.sort((one, other) => other.state.localeCompare(one.state));
      return { done, failed: recordings.length - done, totals, recordings, warnings: [...warnings] };
    },
  });
}

function subjectOf(library: Library, subject: string, ids: number[]): number | number[] {
  if (subject !== 'run') return subject === 'recording' ? ids[0] : ids;
  const newest = max(listRuns(library, ids[0]), ({ id }) => id);
  if (newest === undefined) throw new InputError('It has no run. Run a detector on it first.');
  return newest;
}

/** Paths are refused here, so that the window's gate sees every one. */
function readSettings(job: string, fields: Field[], subject: string, settings: string[]): Record<string, unknown> {
  const open = fields.filter(({ key, isPath }) => key !== subject && !isPath);
  const values: Record<string, unknown> = {};
  for (const setting of settings) {
    const [name, text] = setting.split(/=(.*)/s) as [string, string?];
    const field = open.find(({ key, flag }) => name === flag || name === key);
    if (!field)
      throw new InputError(
        `"${job}" has no setting "${name}". It has ${open.map(({ flag }) => flag).join(', ') || 'none'}; files go in --file and --out.`,
      );
    const isNumeric = field.type === 'number' || field.type === 'integer';
    const items = field.isList && isNumeric ? (text ?? '').split(',') : [text];
    const parsed = items.map((item) =>
      isNumeric ? Number(item || NaN) : field.type === 'boolean' ? (BOOLEANS[item ?? 'true'] ?? item) : item,
    );
    values[field.key] = field.isList ? [...((values[field.key] ?? []) as unknown[]), ...parsed] : parsed[0];
  }
  return values;
}

const BOOLEANS: Record<string, boolean> = { true: true, false: false };

function fileInput(job: string, fields: Field[], file?: string): object {
  if (file === undefined) return {};
  const field = fields.find(({ key, isPath }) => isPath && key !== 'out');
  if (!field) throw new InputError(`"${job}" reads no file. Leave out --file.`);
  return { [field.key]: field.isList ? [file] : file };
}

/** Whole numbers, and the lengths of lists. */
function countsIn(result: object): Record<string, number> {
  const entries = Object.entries(result).map(([key, value]) => [key, Array.isArray(value) ? value.length : value]);
  const isOwn = (key: string): boolean => !NAMING.test(key) && !['warnings', 'recordings', 'chain'].includes(key);
  return Object.fromEntries(
    entries.filter(
      ([key, value]) =>
        Number.isInteger(value) && isOwn(key) && !/[a-z](M|S|Db|Deg|Mps|Hz|Px)$|^p(d|fa)|Pfa$|^seconds$/.test(key),
    ),
  );
}
