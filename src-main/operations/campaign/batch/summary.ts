import type { Outcome } from '@main/domain/errors';
import { someNames } from '@main/domain/wording';
import type { RecordingSummary } from '@main/library/recordings/recordings';
import { group, rollups, sum } from 'd3-array';

/** One run of the job. */
export interface Attempt {
  recordings: RecordingSummary[];
  outcome: Outcome<object>;
}

export interface BatchSummary {
  done: number;
  failed: number;
  /** The counts in the jobs' results, added up. */
  totals: Record<string, number>;
  recordings: {
    recording: number;
    name: string;
    state: 'done' | 'failed';
    problem?: string;
    [count: string]: unknown;
  }[];
  warnings: string[];
}

/** A key in the plural counts things, and so does a participle such as "added". Ids, measures and settings are neither. */
const COUNT_KEY = /^(?!seed$|seconds$|warnings$|recordings$|classes$)[a-z]+(s|ed)$|^cells|Count$/;

function countsIn(outcome: Outcome<object>): [string, number][] {
  return Object.entries('value' in outcome ? outcome.value : {}).flatMap(([key, value]) => {
    const count = Array.isArray(value) ? value.length : value;
    return COUNT_KEY.test(key) && Number.isInteger(count) ? [[key, count]] : [];
  });
}

/** Each once, with the recordings that it is about unless that is all of them. */
function warningsOf(attempts: Attempt[]): string[] {
  const all = attempts.flatMap(({ recordings, outcome }) => {
    const { warnings }: { warnings?: string[] } = 'value' in outcome ? outcome.value : {};
    return [...new Set(warnings)].map((warning) => ({ warning, recordings }));
  });
  return Array.from(
    group(all, ({ warning }) => warning),
    ([warning, cases]) =>
      cases.length === attempts.length
        ? warning
        : `${someNames(cases.flatMap(({ recordings }) => recordings))}: ${warning}`,
  );
}

/** Failures come first, since a terminal shows only the start of a long table. */
export function summarise(attempts: Attempt[]): BatchSummary {
  const failed = attempts.flatMap(({ recordings, outcome }) =>
    'failure' in outcome
      ? recordings.map(({ id, name }) => ({
          recording: id,
          name,
          state: 'failed' as const,
          problem: outcome.failure.message,
        }))
      : [],
  );
  const done = attempts.flatMap(({ recordings, outcome }) => {
    const counts = recordings.length === 1 && Object.fromEntries(countsIn(outcome));
    return 'value' in outcome
      ? recordings.map(({ id, name }) => ({ recording: id, name, state: 'done' as const, ...counts }))
      : [];
  });
  const totals = rollups(
    attempts.flatMap(({ outcome }) => countsIn(outcome)),
    (counts) => sum(counts, ([, count]) => count),
    ([key]) => key,
  );
  return {
    done: done.length,
    failed: failed.length,
    totals: Object.fromEntries(totals),
    recordings: [...failed, ...done],
    warnings: warningsOf(attempts),
  };
}
