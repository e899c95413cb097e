import type { GpuEngine } from '@main/domain/engines';
import type { Report } from '@main/domain/progress';

export interface Job {
  report: Report;
  warn(text: string): void;
  /** Awaited before the engine's driver is loaded, so that the job's parent knows whom to blame for a crash. */
  announce(engine: GpuEngine): Promise<unknown>;
}

/** Only a job's process may load a driver: anywhere else, a crash would take the window or the command with it. */
export const thisProcess: { job?: Job; hasUsedGpu?: boolean } = {};
