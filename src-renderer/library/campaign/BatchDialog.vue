<script setup lang="ts">
import { counted } from '@main/domain/wording';
import type { OperationName } from '@main/operations';
import { bridge } from '@renderer/backend/call';
import FormDialog from '@renderer/components/FormDialog.vue';
import OperationFields from '@renderer/components/OperationFields.vue';
import { computed, ref, watch } from 'vue';
import { useCampaign } from './use-campaign';

const { ids } = defineProps<{ ids: number[] }>();
const campaign = useCampaign();

/** `asks` is for the folder that a job writes to, or the file that it reads. */
const JOBS: { job: OperationName; title: string; asks?: 'out' | 'file' }[] = [
  { job: 'label auto', title: 'Label with the camera' },
  { job: 'suggest classes', title: 'Suggest labels with a classifier' },
  { job: 'track find', title: 'Find moving objects' },
  { job: 'label check', title: 'Check the labels' },
  { job: 'track confirm-all', title: 'Confirm all tracks' },
  { job: 'calibration import', title: 'Import one calibration', asks: 'file' },
  { job: 'label export', title: 'Export the labels', asks: 'out' },
  { job: 'dataset create', title: 'Make one dataset' },
  { job: 'detect', title: 'Detect targets' },
  { job: 'trial run', title: 'Run one trial' },
  { job: 'run export', title: "Export the newest run's detections", asks: 'out' },
  { job: 'recording reread', title: 'Read the files again' },
];
const OMITTED = ['recording', 'run', 'list', 'overwrite', 'format'];

const chosen = ref(0);
const values = ref<Record<string, unknown>>({});
const current = computed(() => JOBS[chosen.value]);
watch(chosen, () => (values.value = {}));

async function start(): Promise<void> {
  const { job, title, asks } = current.value;
  const question =
    asks === 'out'
      ? ({ kind: 'folder', title: 'Choose a folder for the files' } as const)
      : ({ kind: 'file', title } as const);
  const path = asks && (await bridge.request('choosePath', question));
  if (asks && !path) return;
  const settings = Object.entries(values.value).flatMap(([key, value]) =>
    [value ?? []].flat().map((item) => `${key}=${item}`),
  );
  await campaign.runBatch(title, { job, recordings: ids, settings, ...(asks && { [asks]: path }) });
}
</script>

<template>
  <FormDialog
    :title="`Run a job on ${counted(ids.length, 'recording')}`"
    width="520px"
    action="Run"
    @submit="start"
    @close="campaign.batchOf = undefined"
  >
    <label class="field">
      Job
      <select v-model="chosen" autofocus>
        <option v-for="({ job, title }, index) in JOBS" :key="job" :value="index">{{ title }}</option>
      </select>
    </label>
    <OperationFields :key="current.job" v-model="values" :operation="current.job" :omit="OMITTED" />
    <p class="muted">A recording that fails does not stop the others. A summary appears when all are done.</p>
  </FormDialog>
</template>
