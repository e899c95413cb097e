<script setup lang="ts">
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import OperationFields from '@renderer/components/OperationFields.vue';
import { useDraft } from '@renderer/stores/drafts';
import { useJobs } from '@renderer/stores/jobs';
import { useNotices } from '@renderer/stores/notices';
import { computed, ref } from 'vue';
import { useDataset, useGan } from './store';

const FRAMES = 1000;

const [dataset, gan, jobs, notices] = [useDataset(), useGan(), useJobs(), useNotices()];
const values = useDraft('dataset augment');
const usesGan = ref(true);
const hasObjects = computed(() => gan.isUsable && gan.record?.makesObjects === true);

async function add(): Promise<void> {
  if (!dataset.id) return;
  const frames = Number(values.value.frames ?? FRAMES);
  const model = usesGan.value && hasObjects.value ? gan.id : undefined;
  const result = await call('dataset augment', { ...values.value, dataset: dataset.id, frames, model });
  if (!('inserted' in result)) return;
  const objects = `${counted(result.inserted - result.generated, 'real object')} and ${counted(result.generated, 'generated one')}`;
  notices.show(`Added ${counted(frames, 'augmented frame')}, with ${objects}.`);
  for (const warning of result.warnings) notices.show(warning, 'warning');
}
</script>

<template>
  <section aria-label="Add augmented frames">
    <h3>Add augmented frames</h3>
    <form class="column" @submit.prevent="add">
      <OperationFields
        v-model="values"
        operation="dataset augment"
        :omit="['dataset', 'model', 'perClass', 'balance']"
        :defaults="{ frames: FRAMES }"
      />
      <label v-if="hasObjects" class="row">
        <input v-model="usesGan" type="checkbox" />Let the GAN make half of the objects
      </label>
      <button class="primary" :disabled="!!jobs.find('dataset augment')">Add frames</button>
    </form>
    <p class="muted">Objects from the training frames go to free places in other training frames.</p>
  </section>
</template>
