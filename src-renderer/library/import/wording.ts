import { radarFileSchema } from '@main/domain/radar-file';
import type { Found, Inspection } from '@main/operations/import';
import { inWindowWords } from '@main/protocol/window-words';
import type { ArraySummary } from '../radar/radar-form';
import type { RadarChoice } from '../radar/use-radar-choice';

export const REPEAT_NOTES: Record<NonNullable<Found['repeat']>['relation'], (name: string) => string> = {
  same: (name) => `This is already in the library as "${name}".`,
  moved: (name) => `This is "${name}" in a new place. Importing relinks it, and keeps its labels.`,
  copy: (name) => `This looks like a copy of "${name}". Importing adds it a second time.`,
  'read-otherwise': (name) => `These files are in the library as "${name}", read otherwise. Importing keeps both.`,
};

const FIELD_TITLES = new Map(
  radarFileSchema.options
    .flatMap(({ shape }) => Object.entries(shape))
    .map(([key, schema]) => [key, (schema.meta() ?? ('unwrap' in schema ? schema.unwrap().meta() : undefined))?.title]),
);

/** Messages name a radar file's keys, such as sampleCoding. The form has titles. */
export function inFormWords(message: string): string {
  return inWindowWords(message).replace(
    /(?<=^| )"?([a-z]+(?:[A-Z][a-z]*)+)"?(?=[ ,:;]|\.( |$))/g,
    (text, key: string) => {
      const title = FIELD_TITLES.get(key);
      return title ? `"${title.replace(/ \(.*\)$/, '')}"` : text;
    },
  );
}

export function shapeText({ shape, isComplex }: ArraySummary): string {
  return `${shape.join(' × ')}, ${isComplex ? 'complex' : 'real'}`;
}

/** The command line's remedies name flags; here the form beside the question is the remedy. */
export function questionText(question: Inspection['question'], radar: RadarChoice): string | undefined {
  if (!question) return undefined;
  if (question.needs === 'variable') return 'This file holds several arrays. Choose the one with the radar data.';
  if (radar.faults.length > 0) return 'Fill in the parameters to see a preview.';
  if (question.needs === 'parameters') return question.message;
  const subject = question.array ? `this array (${shapeText(question.array)}) holds` : 'these samples are';
  if (!question.array && question.message.includes('lie beside it')) return question.message;
  return `No radar file says what ${subject}. Choose what the data is, or open its radar file or TI configuration.`;
}
