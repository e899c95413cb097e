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
    // Waking a thread takes as long as a small operator, so threads spin briefly within a run, and never between runs.
    extra: { session: { force_spinning_stop: '1', intra_op: { spin_duration_us: '300' } } },
    ...overrides,
  });
}
