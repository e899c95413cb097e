<script setup lang="ts">
import { call } from '@renderer/backend/call';
import OperationFields from '@renderer/components/OperationFields.vue';
import { useActions } from '@renderer/stores/actions';
import { useJobs } from '@renderer/stores/jobs';
import { computed, ref } from 'vue';
import { useGan } from './store';

const [gan, jobs] = [useGan(), useJobs()];
const values = ref<Record<string, unknown>>({});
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
    <OperationFields v-model="values" operation="gan evaluate" :omit="['model']" />
    <p class="muted">Compare settings on val, and keep test for the last word. It takes a few minutes.</p>
    <div class="row"><button class="primary" :disabled="!canEvaluate" @click="evaluate">Evaluate</button></div>
  </section>
</template>
