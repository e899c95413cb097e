import type { z } from 'zod';
import { FileError } from '@main/domain/errors';
import { readBytes, withBytes } from './bytes';

export const MAX_TEXT_BYTES = 128 * 2 ** 20;

/** The whole of a file that is meant to be small. */
export function readSmallFile(path: string, maxBytes = MAX_TEXT_BYTES): Buffer {
  return withBytes(path, (bytes) => {
    if (bytes.size <= maxBytes) return readBytes(bytes, 0, bytes.size);
    throw new FileError(path, `a file of this kind may hold up to ${maxBytes / 2 ** 20} MiB. Is it the right one?`);
  });
}

export function parseJson(path: string, content: Uint8Array = readSmallFile(path)): unknown {
  if (content.length === 0) throw new FileError(path, 'the file is empty.');
  try {
    return JSON.parse(new TextDecoder().decode(content));
  } catch (error) {
    throw new FileError(path, `this is not valid JSON in UTF-8 (${messageOf(error)}). Correct it and try again.`);
  }
}

export function readJson<Value>(path: string, schema: z.ZodType<Value>, content?: Uint8Array): Value {
  const result = schema.safeParse(parseJson(path, content), { reportInput: true });
  if (result.success) return result.data;
  throw new FileError(path, `${describeIssues(result.error)}.`);
}

/** One line on what is wrong, for a value that was checked with `reportInput`. */
export function describeIssues({ issues }: z.ZodError): string {
  return issues
    .slice(0, 8)
    .map(({ path, input, message }) => {
      const field = path.length > 0 ? `"${path.join('.')}"` : 'the content';
      return input === undefined ? `${field} is missing` : `${field} is wrong (${message})`;
    })
    .join('; ');
}

export function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/[\s\p{Cc}]+/gu, ' ');
}

/** Letters and digits only, so that 'Range (m)', 'range_m' and 'rangeM' compare equal. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
