import { parse } from 'yaml';
import type { z } from 'zod';
import { FileError } from '@main/domain/errors';
import { describeIssues, messageOf, readSmallFile } from '../text';

const MAX_YAML_BYTES = 2 ** 20;

export function readYaml<Value>(path: string, schema: z.ZodType<Value>): Value {
  const text = readSmallFile(path, MAX_YAML_BYTES).toString();
  let content: unknown;
  try {
    // OpenCV begins its files with a directive that is not YAML, and ROS ends a printed message with an empty document.
    content = parse(
      text
        .replace(/^%YAML:.*/, '')
        .trimEnd()
        .replace(/\n---$/, ''),
      { logLevel: 'error' },
    );
  } catch (error) {
    throw new FileError(path, `this is not valid YAML (${messageOf(error)}).`);
  }
  const result = schema.safeParse(content, { reportInput: true });
  if (result.success) return result.data;
  throw new FileError(path, `${describeIssues(result.error)}.`);
}
