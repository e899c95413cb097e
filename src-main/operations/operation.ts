import { InputError } from '@main/domain/errors';
import type { Report } from '@main/domain/progress';
import type { Library } from '@main/library/library';
import { requireSpared } from '@main/library/spared-files';
import type { z } from 'zod';
import { flagOf } from './fields';
import { inPlainWords } from './plain-words';

export interface Context {
  library: Library;
  /** Where `library` is opened, or made, only when it is first asked for: whether it is there. */
  hasLibrary?(): boolean;
  report: Report;
}

/** Something a user can do. Its schema gives its types, validation, defaults, CLI flags and form fields. */
export interface Operation<Schema extends z.ZodObject = z.ZodObject, Result extends object = object> {
  /** One short line, for help and for the status bar. */
  summary: string;
  /** Queries and edits answer at once from a thread; a job gets its own process, with progress and cancel. */
  kind: 'query' | 'edit' | 'job';
  /** Serves the window's drawing: still scriptable, but left out of the CLI's help. */
  isView?: boolean;
  /** A query that may compute for a second or more. The window gives it a second thread, so that keys never wait. */
  isSlow?: boolean;
  /** Vouches for the library, so a missing one is refused and not created. */
  needsExistingLibrary?: boolean;
  input: Schema;
  /** Whether it keeps all that its destination holds now, and so may write to a file that describes a source. */
  onlyAdds?(input: z.output<Schema>, context: Context): Promise<boolean>;
  /** Load heavy modules (networks, ONNX Runtime) with `await import()` in here, to keep start-up quick. */
  run(input: z.output<Schema>, context: Context): Result | Promise<Result>;
}

export function defineOperation<Schema extends z.ZodObject, Result extends object>(
  operation: Operation<Schema, Result>,
): Operation<Schema, Result> {
  return operation;
}

/** Checks the input, fills in its defaults and runs the operation here and now. */
export async function perform<Schema extends z.ZodObject, Result extends object>(
  operation: Operation<Schema, Result>,
  input: z.input<Schema>,
  context: Context,
): Promise<Result> {
  const parsed = operation.input.safeParse(input, { error: inPlainWords });
  if (parsed.success) {
    // Here, so that no operation with a `destination` can forget it.
    const { out, overwrite } = parsed.data;
    if (overwrite && typeof out === 'string' && !(await operation.onlyAdds?.(parsed.data, context)))
      requireSpared(context.library, out);
    return operation.run(parsed.data, context);
  }
  const problems = parsed.error.issues.map(({ path: [key, ...inner], message }) =>
    key === undefined ? message : `${[flagOf(operation.input, String(key)), ...inner].join('.')}: ${message}`,
  );
  throw new InputError(`${problems.join('; ')}.`);
}
