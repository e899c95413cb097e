// An exported picture says in a PNG text chunk what it is, since it may be renamed and leave its manifest behind.
import type { ImportedCrop } from '../format';

export type Mark = Partial<Pick<ImportedCrop, 'group' | 'isSynthetic'>>;

const KEYWORD = 'RadarDesk';
/** The name of a synthetic picture, which outlives an editor that drops the chunk. */
const SYNTHETIC_NAME = /\d{6}-(gan|classical)\b[^/]*$/;

/** A text chunk holds Latin-1 only, and a query string is ASCII. */
export function markText({ group, isSynthetic }: Required<Mark>): Record<string, string> {
  return { [KEYWORD]: String(new URLSearchParams({ group, synthetic: String(isSynthetic) })) };
}

export function markOf(file: string, texts: Record<string, string> = {}): Mark {
  const fields = KEYWORD in texts ? new URLSearchParams(texts[KEYWORD]) : undefined;
  const isSynthetic = fields?.get('synthetic') === 'true' || SYNTHETIC_NAME.test(file);
  return { ...(fields?.has('group') && { group: String(fields.get('group')) }), ...(isSynthetic && { isSynthetic }) };
}
