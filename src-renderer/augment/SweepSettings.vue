<script setup lang="ts">
import { PRESET_NAMES } from '@main/domain/augmentation/gan';
import { PAPER_SWEEPS } from '@main/domain/augmentation/gan-sweep';
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import ActionKey from '@renderer/components/ActionKey.vue';
import { choiceTitle } from '@renderer/components/choice-titles';
import OperationFields from '@renderer/components/OperationFields.vue';
import { useActions } from '@renderer/stores/actions';
import { useDraft } from '@renderer/stores/drafts';
import { useJobs } from '@renderer/stores/jobs';
import { computed, watch } from 'vue';
import { useDataset } from './store';

const DIMENSIONS = [
  { flag: 'presets', key: 'preset', title: 'Networks', options: PRESET_NAMES.filter((name) => name !== 'recommended') },
  { flag: 'dropouts', key: 'dropout', title: 'Dropouts', options: [0, 0.25, 0.5, 0.75] },
  { flag: 'flipFactors', key: 'flipFactor', title: 'Flip factors', options: [0, 0.1, 0.3, 0.5] },
] as const;

const [dataset, jobs] = [useDataset(), useJobs()];
const values = useDraft('sweep run');
const paper = computed(() => PAPER_SWEEPS[(values.value.grid ?? 'table-2') as keyof typeof PAPER_SWEEPS]);
const trialCount = computed(() =>
  DIMENSIONS.reduce((count, { flag }) => count * (values.value[flag] as unknown[]).length, 1),
);
const canRun = computed(() => trialCount.value > 0 && !jobs.find('sweep run'));

watch(
  paper,
  ({ trials }) =>
    DIMENSIONS.forEach(({ flag, key }) => (values.value[flag] = [...new Set(trials.map((trial) => trial[key]))])),
  { immediate: !values.value.presets },
);

const run = async (): Promise<unknown> => dataset.id && call('sweep run', { ...values.value, dataset: dataset.id });

useActions([
  { id: 'augment.sweep', menu: 'Augment', label: 'Run the sweep', keys: ['s'], isEnabled: () => canRun.value, run },
]);
</script>

<template>
  <section aria-label="Sweep">
    <h3>Sweep</h3>
    <form class="column" @submit.prevent="run">
      <OperationFields
        v-model="values"
        operation="sweep run"
        :omit="['dataset']"
        :defaults="{ epochs: paper.epochs }"
      />
      <div v-for="{ flag, title, options } in DIMENSIONS" :key="flag" role="group" :aria-label="title">
        <p class="muted">{{ title }}</p>
        <label v-for="option in options" :key="option"
          ><input v-model="values[flag]" type="checkbox" :value="option" />{{ choiceTitle(option) }}</label
        >
      </div>
      <button class="primary" :disabled="!canRun">
        Run {{ counted(trialCount, 'trial') }}<ActionKey of="augment.sweep" is-hint />
      </button>
    </form>
    <p class="muted">
      Choose by the distance from real crops (lower is better) and their coverage (higher is). The combined score only
      says how even the contest is.
    </p>
  </section>
</template>

<style scoped>
label {
  margin-right: 10px;
  white-space: nowrap;
}
</style>
