export interface Progress {
  /** What is being done, as in 'Reading crops'. */
  stage: string;
  /** Of this stage, from 0 to 1. */
  fraction: number;
  /** Whatever the job shows while it runs, such as scores or samples. */
  preview?: unknown;
  /** To be shown once, at once. */
  warning?: string;
}

/** Long work awaits this often: it tells the user how far the work is, and throws `Cancelled` once they cancel. */
export type Report = (progress: Progress) => Promise<void>;

export const reportNothing: Report = () => Promise.resolve();
