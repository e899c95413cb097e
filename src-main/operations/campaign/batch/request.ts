// Makes a job's own input from what a batch was given.
import { InputError } from '@main/domain/errors';
import { unusedName } from '@main/domain/wording';
import type { Library } from '@main/library/library';
import { listRuns } from '@main/library/runs/runs';
import type { Field } from '@main/protocol/field';
import { max } from 'd3-array';
import filenamify from 'filenamify';
import { join } from 'node:path';

/** The inputs by which a job can be pointed at a recording. A run is the recording's newest. */
export const SUBJECTS = ['recording', 'recordings', 'run'];

export function subjectValue(library: Library, subject: string, ids: number[]): number | number[] {
  if (subject !== 'run') return subject === 'recording' ? ids[0] : ids;
  const newest = max(listRuns(library, ids[0]), ({ id }) => id);
  if (newest === undefined) throw new InputError('It has no run. Run a detector on it first.');
  return newest;
}

/** What is no number or truth value stays text, for the job's schema to refuse. */
function parsed({ type, isList }: Field, text = type === 'boolean' ? 'true' : ''): unknown[] {
  if (type === 'boolean') return [['true', 'false'].includes(text) ? text === 'true' : text];
  if (type === 'text') return [text];
  return (isList ? text.split(',') : [text]).map((item) =>
    Number.isFinite(Number(item || NaN)) ? Number(item) : item,
  );
}

/** Paths are refused here, so that the window's gate sees every one. */
export function readSettings(job: string, fields: Field[], settings: string[]): Record<string, unknown> {
  const open = fields.filter(({ isPath }) => !isPath);
  const values: Record<string, unknown> = {};
  for (const setting of settings) {
    const [name, text] = setting.split(/=(.*)/s);
    const field = open.find(({ key, flag }) => name === flag || name === key);
    if (!field) {
      const known = open.map(({ flag }) => flag).join(', ') || 'none';
      throw new InputError(`"${job}" has no setting "${name}". It has ${known}; files go in --file and --out.`);
    }
    const items = parsed(field, text);
    values[field.key] = field.isList ? [...((values[field.key] ?? []) as unknown[]), ...items] : items[0];
  }
  return values;
}

export function fileInput(job: string, fields: Field[], file?: string): object {
  if (file === undefined) return {};
  const field = fields.find(({ key, isPath }) => isPath && key !== 'out');
  if (!field) throw new InputError(`"${job}" reads no file. Leave out --file.`);
  return { [field.key]: field.isList ? [file] : file };
}

/** Returns a function that gives each recording a file of its own, also on a disk that ignores letter case. */
export function fileNamer(folder: string, extension: string): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    const stem = unusedName(filenamify(name, { replacement: '_' }), (tried) => taken.has(tried.toLowerCase()));
    taken.add(stem.toLowerCase());
    return join(folder, extension ? `${stem}.${extension}` : stem);
  };
}
