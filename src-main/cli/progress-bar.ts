import type { Progress } from '@main/domain/progress';
import { Presets, SingleBar } from 'cli-progress';

export interface ProgressBar {
  show(progress: Progress): void;
  stop(): void;
}

const LOG_INTERVAL_MS = 5000;

/** On standard error: a live bar in a terminal, and in a log a line every few seconds, so none for a short job. */
export function createProgressBar(): ProgressBar {
  const bar = new SingleBar(
    {
      format: `${process.stderr.isTTY ? '{bar} ' : ''}{percentage}% {stage}`,
      barsize: 24,
      clearOnComplete: true,
      noTTYOutput: true,
      notTTYSchedule: LOG_INTERVAL_MS,
    },
    Presets.shades_classic,
  );
  return {
    show({ fraction, stage, warning }) {
      if (warning) {
        bar.stop();
        console.error(warning);
      }
      if (bar.isActive) bar.update(fraction, { stage });
      else if (process.stderr.isTTY || performance.now() > LOG_INTERVAL_MS) bar.start(1, fraction, { stage });
    },
    stop: () => bar.stop(),
  };
}
