<script setup lang="ts">
import { call } from '@renderer/backend/call';
import ActionKey from '@renderer/components/ActionKey.vue';
import OperationFields from '@renderer/components/OperationFields.vue';
import { useActions } from '@renderer/stores/actions';
import { useDraft } from '@renderer/stores/drafts';
import { useJobs } from '@renderer/stores/jobs';
import { computed } from 'vue';
import { useGan } from './store';

const [gan, jobs] = [useGan(), useJobs()];
const values = useDraft('gan evaluate');
const canEvaluate = computed(() => gan.isUsable && !jobs.find('gan evaluate'));
const evaluate = async (): Promise<unknown> => gan.id && call('gan evaluate', { ...values.value, model: gan.id });

useActions([
  {
    id: 'augment.evaluate',
    menu: 'Augment',
    label: 'Evaluate the GAN',
    keys: ['e'],
    isEnabled: () => canEvaluate.value,
    run: evaluate,
  },
]);
</script>

<template>
  <section aria-label="Evaluate the GAN">
    <h3>Evaluate the GAN</h3>
    <form class="column" @submit.prevent="evaluate">
      <OperationFields v-model="values" operation="gan evaluate" :omit="['model']" />
      <p class="muted">Compare settings on the validation split, and keep the test split for the last word.</p>
      <button class="primary" :disabled="!canEvaluate">Evaluate<ActionKey of="augment.evaluate" is-hint /></button>
    </form>
  </section>
</template>
