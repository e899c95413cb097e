import { InputError } from '@main/domain/errors';
import { availableParallelism } from 'node:os';
import { InferenceSession } from 'onnxruntime-node';

export interface RuntimeOptions {
  /** By default RADARDESK_THREADS, or else every core. */
  threads?: number;
}

function defaultThreads(): number {
  const setting = process.env.RADARDESK_THREADS;
  if (!setting) return availableParallelism();
  if (!/^[1-9]\d{0,3}$/.test(setting.trim()))
    throw new InputError(`RADARDESK_THREADS is "${setting}". Set it to a number of threads, such as 4, or unset it.`);
  return Number(setting);
}

export function openSession(
  onnx: Uint8Array,
  { threads = defaultThreads() }: RuntimeOptions,
  overrides: InferenceSession.SessionOptions = {},
): Promise<InferenceSession> {
  return InferenceSession.create(onnx, {
    intraOpNumThreads: threads,
    logSeverityLevel: 3,
    // Idle threads would otherwise spin, and starve the window and other jobs.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
    ...overrides,
  });
}
