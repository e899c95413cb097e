<script setup lang="ts">
import { ENGINE_TITLES, type EngineSetting, type RealTime } from '@main/domain/engines';
import { inWindowWords } from '@main/protocol/window-words';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import JobProgress from '@renderer/components/JobProgress.vue';
import ModalDialog from '@renderer/components/ModalDialog.vue';
import { useJobs } from '@renderer/stores/jobs';
import { computed, ref } from 'vue';
import AppearanceSettings from './AppearanceSettings.vue';
import CameraModels from './CameraModels.vue';
import EngineTable from './EngineTable.vue';
import RealTimeTable from './RealTimeTable.vue';

const emit = defineEmits<{ close: [] }>();
const jobs = useJobs();
const job = computed(() => jobs.find('doctor') ?? jobs.find('engines install'));
const { data: status, error } = useQuery('engines show', () => ({}));
const realTime = ref<RealTime[]>();
const problem = ref<string>();

const settings = computed((): EngineSetting[] => {
  const { engines = [], setting } = status.value ?? {};
  const offered = engines.filter(({ engine, state }) => state !== 'absent' || engine === setting);
  return ['auto', ...offered.map(({ engine }) => engine)];
});

async function test(): Promise<void> {
  realTime.value = (await call('doctor', {})).realTime;
}

async function install(): Promise<void> {
  problem.value = (await call('engines install', {})).warnings.join(' ');
  await test();
}

async function use(event: Event): Promise<void> {
  await call('engines use', { engine: (event.target as HTMLSelectElement).value as EngineSetting });
  realTime.value = undefined;
}
</script>

<template>
  <ModalDialog title="Settings" width="760px" @close="emit('close')">
    <p v-if="error || problem" class="error">{{ error ?? problem }}</p>
    <h3>Appearance</h3>
    <AppearanceSettings />
    <h3>Camera detector</h3>
    <CameraModels />
    <h3>Engine</h3>
    <template v-if="status">
      <label class="row">
        Engine for training and inference
        <select :value="status.setting" :disabled="status.isOverridden || Boolean(job)" @change="use">
          <option v-for="setting in settings" :key="setting" :value="setting">{{ ENGINE_TITLES[setting] }}</option>
        </select>
        <span class="muted">
          {{ status.isOverridden ? 'Set by RADARDESK_ENGINE.' : 'Applies to jobs that start from now on.' }}
        </span>
      </label>
      <table aria-label="In use">
        <thead>
          <tr>
            <th>Work</th>
            <th>Runs on</th>
            <th>Why</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ work, engine, reason } in status.inUse" :key="work">
            <td class="clipped">{{ work }}</td>
            <td class="clipped">{{ ENGINE_TITLES[engine] }}</td>
            <td class="muted">{{ inWindowWords(reason) }}</td>
          </tr>
        </tbody>
      </table>
      <h3>Engines on this machine</h3>
      <EngineTable :engines="status.engines" :threads="status.threads" />
      <h3>Real time</h3>
      <RealTimeTable v-if="realTime" :rows="realTime" />
      <p v-else class="muted">Test this machine to see how near to real time it detects.</p>
    </template>
    <template #footer>
      <JobProgress v-if="job" :job="job" class="spacer" />
      <button v-if="status?.canInstall" :disabled="Boolean(job)" @click="install">Install the NVIDIA parts</button>
      <button class="primary" :disabled="Boolean(job)" @click="test">Test this machine</button>
    </template>
  </ModalDialog>
</template>

<style scoped>
h3 {
  margin-top: 8px;
}
</style>
