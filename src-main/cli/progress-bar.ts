import type { Progress } from '@main/domain/progress';
import { Presets, SingleBar } from 'cli-progress';

export interface ProgressBar {
  show(progress: Progress): void;
  stop(): void;
}

/** On standard error: a live bar in a terminal, and a line every few seconds in a log. */
export function createProgressBar(): ProgressBar {
  const bar = new SingleBar(
    { format: '{bar} {percentage}% {stage}', clearOnComplete: true, noTTYOutput: true, notTTYSchedule: 5000 },
    Presets.legacy,
  );
  return {
    show({ fraction, stage }) {
      if (bar.isActive) bar.update(fraction, { stage });
      else bar.start(1, fraction, { stage });
    },
    stop: () => bar.stop(),
  };
}
