<script setup lang="ts">
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import ActionKey from '@renderer/components/ActionKey.vue';
import OperationFields from '@renderer/components/OperationFields.vue';
import SpanField from '@renderer/review/SpanField.vue';
import type { Ends } from '@renderer/review/spans';
import { useActions } from '@renderer/stores/actions';
import { useDraft } from '@renderer/stores/drafts';
import { useJobs } from '@renderer/stores/jobs';
import { useNotices } from '@renderer/stores/notices';
import { computed, ref } from 'vue';
import { useDataset, useGan } from './store';

const PER_CLASS = 500;

const [dataset, gan, jobs, notices] = [useDataset(), useGan(), useJobs(), useNotices()];
const values = useDraft('gan generate');
const request = computed(() => ({
  ...values.value,
  perClass: values.value.balance ? undefined : Number(values.value.perClass ?? PER_CLASS),
}));
const [ranges, speeds] = [ref<Ends>([undefined, undefined]), ref<Ends>([undefined, undefined])];
const canAim = computed(() => gan.record?.makesObjects === true);
const isFree = computed(() => !jobs.find('gan generate') && !jobs.find('dataset augment'));
const canGenerate = computed(() => isFree.value && gan.isUsable);

function announce({ generated, warnings }: { generated: number; warnings: string[] }): void {
  const isBalanced = generated === 0 && warnings.length === 0;
  notices.show(isBalanced ? 'The classes are already balanced.' : `Added ${counted(generated, 'synthetic crop')}.`);
  for (const warning of warnings) notices.show(warning, 'warning');
}

/** One end alone asks for that very value. */
function aimOf([low, high]: Ends): number[] | undefined {
  const only = low ?? high;
  return canAim.value && only !== undefined ? [only, high ?? only] : undefined;
}

async function generate(): Promise<void> {
  const aim = { rangeM: aimOf(ranges.value), velocityMps: aimOf(speeds.value) };
  if (gan.id) announce(await call('gan generate', { ...request.value, ...aim, model: gan.id }));
}

async function augment(): Promise<void> {
  const result = dataset.id && (await call('dataset augment', { ...request.value, dataset: dataset.id }));
  if (result && 'counts' in result) announce(result);
}

useActions([
  {
    id: 'augment.generate',
    menu: 'Augment',
    label: 'Generate with the GAN',
    keys: ['g'],
    isEnabled: () => canGenerate.value,
    run: generate,
  },
  {
    id: 'augment.classical',
    menu: 'Augment',
    label: 'Augment classically',
    keys: ['c'],
    isEnabled: () => isFree.value,
    run: augment,
  },
]);
</script>

<template>
  <section aria-label="Add synthetic crops">
    <h3>Add synthetic crops</h3>
    <form class="column" @submit.prevent="generate">
      <OperationFields
        v-model="values"
        operation="gan generate"
        :omit="values.balance ? ['model', 'perClass'] : ['model']"
        :defaults="{ perClass: PER_CLASS }"
      />
      <div v-if="canAim" class="column aim">
        <SpanField v-model="ranges" label="Range (m)" />
        <SpanField v-model="speeds" label="Speed (m/s)" />
        <p class="muted">Leave these empty to follow the training crops. A negative speed approaches.</p>
      </div>
      <button class="primary" :disabled="!canGenerate">
        Generate with the GAN<ActionKey of="augment.generate" is-hint />
      </button>
    </form>
    <p v-if="!gan.isUsable" class="muted">
      {{ gan.job ? 'Pause the training, or wait for it.' : 'Train a GAN first.' }}
    </p>
    <button :disabled="!isFree" title="Shifts, mirrors, gain and noise on real crops" @click="augment">
      Augment classically<ActionKey of="augment.classical" is-hint />
    </button>
  </section>
</template>

<style scoped>
.aim {
  --span-width: 64px;
}
</style>
