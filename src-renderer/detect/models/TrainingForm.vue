<script setup lang="ts">
import { ECHO_SOURCES } from '@main/domain/detection/transformer';
import { PRESETS, type PresetName } from '@main/domain/detection/transformer-presets';
import type { InputOf } from '@main/operations';
import { call } from '@renderer/backend/call';
import ActionKey from '@renderer/components/ActionKey.vue';
import OperationFields from '@renderer/components/OperationFields.vue';
import { useActions } from '@renderer/stores/actions';
import { useDraft } from '@renderer/stores/drafts';
import { computed } from 'vue';
import RadarChoice from './RadarChoice.vue';
import { useModels } from './use-models';

const DESCRIPTIONS: Record<PresetName, string> = {
  compact: 'A small transformer behind an adaptive filter, for noise and clutter. About ten minutes.',
  raw: 'The published network on raw I and Q, made small. For white noise only. A few minutes.',
  'paper-small': 'The published network of 2.85 million weights, trained as its authors did. Days on a CPU.',
  'paper-large':
    'The published network of 65 million weights, trained as its authors did. Too slow to finish on a CPU.',
};

const { isBusy } = defineProps<{ isBusy: boolean }>();
const models = useModels();
const settings = useDraft<InputOf<'transformer train'>>('transformer train');
const isMixed = computed({
  get: () => settings.value.echoSources !== undefined,
  set: (isTicked) => (settings.value.echoSources = isTicked ? [...ECHO_SOURCES] : undefined),
});
const preset = computed(() => settings.value.preset ?? 'compact');

async function train(): Promise<void> {
  models.chosenId = undefined;
  await call('transformer train', settings.value);
}

useActions([
  { id: 'models.train', menu: 'Detect', label: 'Train a model', keys: ['t'], isEnabled: () => !isBusy, run: train },
]);
</script>

<template>
  <section aria-label="Train a model">
    <h3>Train a model</h3>
    <form class="column" @submit.prevent="train">
      <RadarChoice v-model="settings.recording" :is-for-any="preset === 'compact'" />
      <OperationFields
        v-model="settings"
        operation="transformer train"
        :omit="['recording', 'overwrite']"
        :defaults="{ ...PRESETS[preset].recipe }"
      />
      <label class="row"><input v-model="isMixed" type="checkbox" />Mix in ray-traced echoes</label>
      <p class="muted">{{ DESCRIPTIONS[preset] }}</p>
      <button class="primary" :disabled="isBusy">Train<ActionKey of="models.train" is-hint /></button>
    </form>
  </section>
</template>

<style scoped>
input {
  margin: 0;
}
</style>
