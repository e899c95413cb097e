import type { EngineName } from '@main/domain/engines';
import { createRequire } from 'node:module';
import type * as OnnxRuntime from 'onnxruntime-node';
import { isInstalled, loadPart } from './engines/parts';
import './no-telemetry';
import { defaultThreads } from './threads';

/** ONNX Runtime's execution providers. */
export type Provider = Exclude<EngineName, 'tensorflow'>;

export interface RuntimeOptions {
  /** By default RADARDESK_THREADS, or else every core. */
  threads?: number;
  provider?: Provider;
}

// CUDA would otherwise round the factors of every product to 10 bits, which the tiled convolutions cannot afford.
process.env.NVIDIA_TF32_OVERRIDE ??= '0';

/** A process can hold one copy of the library, so the copy that has CUDA serves every provider. */
export const ort: typeof OnnxRuntime = isInstalled('cuda')
  ? loadPart('cuda')
  : createRequire(import.meta.url)('onnxruntime-node');

/** Takes a model, or the path of its file. */
export function openSession(
  onnx: Uint8Array | string,
  { threads = defaultThreads(), provider = 'cpu' }: RuntimeOptions,
  overrides: OnnxRuntime.InferenceSession.SessionOptions = {},
): Promise<OnnxRuntime.InferenceSession> {
  return ort.InferenceSession.create(onnx as Uint8Array, {
    executionProviders: [provider],
    intraOpNumThreads: threads,
    logSeverityLevel: 3,
    // A pattern is one block for a whole run, and Electron ends a process that asks for 2 GiB at once.
    enableMemPattern: false,
    // Waking a thread takes as long as a small operator, so threads spin briefly within a run, and never between runs.
    extra: { session: { force_spinning_stop: '1', intra_op: { spin_duration_us: '50' } } },
    ...overrides,
  });
}
