import type { Job } from '@main/protocol/job';
import type { OperationName } from '@main/operations';
import { inWindowWords } from '@main/protocol/window-words';
import { bridge } from '@renderer/backend/call';
import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import { useNotices } from './notices';

/** The jobs that are queued or running. Their results go to whoever called them. */
export const useJobs = defineStore('jobs', () => {
  const active = shallowRef<Job[]>([]);

  bridge.on('jobChanged', (job) => {
    if (job.status === 'running' && job.progress?.warning)
      useNotices().show(inWindowWords(job.progress.warning), 'warning');
    const earlier = active.value.find(({ id }) => id === job.id);
    const others = active.value.filter((other) => other !== earlier);
    // Most reports carry no preview; the last one stays on show.
    const progress = job.progress && { ...job.progress, preview: job.progress.preview ?? earlier?.progress?.preview };
    active.value = job.status === 'ended' ? others : [...others, { ...job, progress }].sort((a, b) => a.id - b.id);
  });

  return {
    active,
    find: (operation: OperationName): Job | undefined => active.value.find((job) => job.operation === operation),
    cancel: (job: Job): Promise<void> => bridge.request('cancelJob', job.id),
  };
});
