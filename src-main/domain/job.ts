import type { Outcome } from './errors';
import type { Progress } from './progress';

export interface Job {
  id: number;
  operation: string;
  input: Record<string, unknown>;
  title: string;
  status: 'queued' | 'running' | 'cancelling' | 'ended';
  progress?: Progress;
  outcome?: Outcome;
}
