<script setup lang="ts">
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import OperationFields from '@renderer/components/OperationFields.vue';
import { useDraft } from '@renderer/stores/drafts';
import { useJobs } from '@renderer/stores/jobs';
import { useNotices } from '@renderer/stores/notices';
import { ref } from 'vue';
import { useDataset, useGan } from './store';

const FRAMES = 1000;

const [dataset, gan, jobs, notices] = [useDataset(), useGan(), useJobs(), useNotices()];
const values = useDraft('dataset augment');
const usesGan = ref(false);

async function add(): Promise<void> {
  if (!dataset.id) return;
  const frames = Number(values.value.frames ?? FRAMES);
  const model = usesGan.value && gan.isUsable ? gan.id : undefined;
  const { warnings } = await call('dataset augment', { ...values.value, dataset: dataset.id, frames, model });
  notices.show(`Added ${counted(frames, 'augmented frame')}.`);
  for (const warning of warnings) notices.show(warning, 'warning');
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
      <label v-if="gan.isUsable" class="row">
        <input v-model="usesGan" type="checkbox" />Let the GAN make half of the objects
      </label>
      <button class="primary" :disabled="!!jobs.find('dataset augment')">Add frames</button>
    </form>
    <p class="muted">Objects from the training frames go to free places in other training frames.</p>
  </section>
</template>
