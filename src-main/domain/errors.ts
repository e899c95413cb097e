/** Something the user can put right. Its message names the cause and the remedy; the CLI exits with 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

export class FileError extends InputError {
  constructor(path: string, cause: string) {
    super(`${path}: ${cause}`);
  }
}

export class Cancelled extends Error {
  override readonly name = 'Cancelled';

  constructor() {
    super('Cancelled.');
  }
}

/** An error as it crosses between threads and processes. */
export interface Failure {
  kind: 'input' | 'cancelled' | 'fault';
  message: string;
  stack?: string;
}

export type Outcome<Value = unknown> = { value: Value } | { failure: Failure };

// The system's own wording for these already names the file and the cause.
const USER_FIXABLE_CODES = ['ENOENT', 'EACCES', 'EPERM', 'EISDIR', 'ENOTDIR', 'EEXIST', 'EROFS', 'ENOSPC'];

export function toFailure(error: unknown): Failure {
  if (!(error instanceof Error)) return { kind: 'fault', message: String(error) };
  if (error instanceof Cancelled) return { kind: 'cancelled', message: error.message };
  const isFixable = error instanceof InputError || ('code' in error && USER_FIXABLE_CODES.includes(String(error.code)));
  if (isFixable) return { kind: 'input', message: error.message };
  return { kind: 'fault', message: error.message, stack: error.stack };
}

export async function outcomeOf<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await work() };
  } catch (error) {
    return { failure: toFailure(error) };
  }
}

export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if ('value' in outcome) return outcome.value;
  const { kind, message, stack } = outcome.failure;
  if (kind === 'cancelled') throw new Cancelled();
  throw kind === 'input' ? new InputError(message) : Object.assign(new Error(message), { stack });
}
