import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { FileError, InputError } from '@main/domain/errors';
import { type RadarFile, radarFileSchema } from '@main/domain/radar-file';
import { type ArraySummary, ImportQuestion, type ImportRequest } from '../format';
import { extensionOf, findName, isOfAnotherTake, list, stemOf } from '../listing';
import { describeIssues, parseJson, plainName, readSmallFile } from '../text';
import type { BoardClue } from '../ti/boards';

const MAX_RADAR_FILE_BYTES = 8 * 2 ** 20;
const FIELDS = new Map(
  radarFileSchema.options.flatMap(({ shape }) => Object.keys(shape)).map((field) => [plainName(field), field]),
);
const WORD_FIELDS = ['kind', 'waveform', 'scale', 'sampleCoding', 'dataType', 'captureLayout'];
const NOTE_FIELDS = /^([_$#/].*|name|title|description|comments?|notes?)$/i;
const GENERAL_NAMES = /^(radar|profile|config|setup|mmwave|param)/;
const AXIS_SYNONYMS: Record<string, string | undefined> = { cpi: 'frame', doppler: 'velocity', angle: 'azimuth' };

/** A radar file that is not checked yet, as the data's own container may still fill its gaps. */
export interface RadarDraft {
  /** What errors name. */
  path: string;
  /** Where a replica's file is looked for. */
  folder: string;
  fields: Record<string, unknown>;
  warnings: string[];
  /** It came from a maker's configuration, whose counts tell the array's axes, and which may leave the board open. */
  configured?: { boards?: BoardClue; isRealSampled?: boolean };
}

/** The radar file for `dataPath`: the one in the request, or else one that lies beside the data or a folder above. */
export function findRadarDraft(dataPath: string, request: ImportRequest): RadarDraft | undefined {
  const folder = dirname(request.config ? resolve(request.config) : dataPath);
  if (request.radar) return { path: dataPath, folder, fields: request.radar, warnings: [] };
  const path = request.config ? resolve(request.config) : radarFileBeside(dataPath);
  const draft = path === undefined ? undefined : readRadarDraft(path);
  if (draft && !request.config) draft.warnings.push(...strangerWarnings(draft.path, dataPath));
  return draft;
}

/** Names a configuration that was taken only because no other lies beside the data. */
export function strangerWarnings(configPath: string, dataPath: string): string[] {
  const [name, own] = [basename(configPath), stemOf(dataPath)].map(plainName);
  if (name.startsWith(own) || own.startsWith(plainName(stemOf(stemOf(configPath)))) || GENERAL_NAMES.test(name))
    return [];
  return [
    `The parameters are those of ${basename(configPath)}, the only such file beside the data. If it belongs to another recording, give the right one.`,
  ];
}

export function readRadarDraft(path: string): RadarDraft {
  const content = parseJson(path, readSmallFile(path, MAX_RADAR_FILE_BYTES));
  if (typeof content !== 'object' || content === null || Array.isArray(content)) {
    throw new FileError(path, 'a radar file is a JSON object with "kind" and "axes".');
  }
  const fields: Record<string, unknown> = {};
  const warnings: string[] = [];
  for (const [key, value] of Object.entries(content)) {
    const field = FIELDS.get(plainName(key));
    const meant = field ?? [...FIELDS.values()].find((name) => withoutUnit(name) === withoutUnit(key));
    if (meant !== field && !(meant && meant in content)) {
      throw new FileError(path, `"${key}" is no field of a radar file. Write "${meant}", in the unit that name says.`);
    }
    if (field && field in fields) throw new FileError(path, `"${field}" is given twice. Keep one.`);
    if (field && value !== null) fields[field] = tidy(field, value);
    if (!field && !NOTE_FIELDS.test(key))
      warnings.push(`${path}: "${key}" is no field of a radar file, and is not used.`);
  }
  return { path, folder: dirname(path), fields, warnings };
}

export function checkRadarDraft({ path, fields }: RadarDraft, array?: ArraySummary): RadarFile {
  const result = radarFileSchema.safeParse(fields, { reportInput: true });
  if (result.success) return result.data;
  const isKindWrong = result.error.issues[0].path[0] === 'kind';
  const cause = isKindWrong ? '"kind" must be "fmcw", "pulsed" or "processed"' : describeIssues(result.error);
  throw new ImportQuestion(path, `in the radar file, ${cause}.`, { needs: 'parameters', array });
}

function withoutUnit(key: string): string {
  return plainName(key).replace(/([kmg]?hz(per[mu]?s)?|[mun]?s|[mck]?m|mps|kmh|deg|rad)$/, '');
}

/** Letter case, plurals and quotes around a number change nothing. */
function tidy(field: string, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => (typeof item === 'string' ? tidy(field, item) : item));
  if (typeof value !== 'string' || field === 'variable' || field === 'replica') return value;
  const word = value.trim().toLowerCase();
  if (field === 'axes') {
    const singular = word.replace(/s$/, '');
    return Object.hasOwn(AXIS_SYNONYMS, singular) ? AXIS_SYNONYMS[singular] : singular;
  }
  if (WORD_FIELDS.includes(field)) return word;
  return word !== '' && Number.isFinite(Number(word)) ? Number(word) : value;
}

function radarFileBeside(dataPath: string): string | undefined {
  const folder = dirname(dataPath);
  const { files } = list(folder);
  const stem = stemOf(dataPath);
  const named = findName(files, `${stem}.radar.json`, 'radar.json');
  const namesake = findName(files, `${stem}.json`);
  if (namesake && isRadarFile(join(folder, namesake))) return join(folder, namesake);
  if (named) return join(folder, named);

  // A file named after other data is that data's own.
  const stems = new Set(files.filter((name) => extensionOf(name) !== '.json').map(stemOf));
  const others = files
    .filter((name) => extensionOf(name) === '.json' && !stems.has(stemOf(name).replace(/\.radar$/, '')))
    .filter((name) => !isOfAnotherTake(stemOf(name).replace(/\.radar$/, ''), stem) && isRadarFile(join(folder, name)));
  if (others.length > 1) {
    const cause = `several radar files lie beside it (${others.join(', ')}). Choose one with --config.`;
    throw new ImportQuestion(dataPath, cause, { needs: 'radar' });
  }
  if (others.length === 1) return join(folder, others[0]);
  // Probably meant as the radar file: reading it says what is wrong with it.
  if (namesake && !isJson(join(folder, namesake))) return join(folder, namesake);
  const above = join(dirname(folder), 'radar.json');
  return isRadarFile(above) ? above : undefined;
}

export function isRadarFile(path: string): boolean {
  const fields = fieldsOrNothing(path);
  return fields !== undefined && 'kind' in fields && 'axes' in fields;
}

function isJson(path: string): boolean {
  return fieldsOrNothing(path) !== undefined;
}

function fieldsOrNothing(path: string): RadarDraft['fields'] | undefined {
  try {
    return existsSync(path) ? readRadarDraft(path).fields : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
