<script setup lang="ts">
import ActionKey from '@renderer/components/ActionKey.vue';
import JobProgress from '@renderer/components/JobProgress.vue';
import { useActions } from '@renderer/stores/actions';
import { useJobs } from '@renderer/stores/jobs';

const jobs = useJobs();
useActions([
  {
    id: 'jobs.cancel',
    menu: 'File',
    label: 'Cancel the newest job',
    keys: ['$mod+Shift+k'],
    isEnabled: () => jobs.active.length > 0,
    run: () => jobs.cancel(jobs.active[jobs.active.length - 1]),
  },
]);
</script>

<template>
  <footer aria-label="Jobs">
    <span v-if="jobs.active.length === 0" class="muted">No jobs running</span>
    <JobProgress v-for="job in jobs.active" :key="job.id" :job="job" />
    <span class="spacer" />
    <span v-if="jobs.active.length > 0" class="muted"><ActionKey of="jobs.cancel" /> cancel</span>
    <span class="muted"><ActionKey of="view.maximise" /> maximise pane</span>
    <span class="muted"><ActionKey of="view.nextPart" /> next pane</span>
    <span class="muted"><ActionKey of="help.keys" /> keys</span>
  </footer>
</template>

<style scoped>
footer {
  grid-column: 1 / -1;
  display: flex;
  align-items: center;
  gap: 20px;
  height: 28px;
  padding: 0 10px;
  background: var(--surface);
  border-top: 1px solid var(--line);
  font-size: 12px;
  white-space: nowrap;
}
</style>
