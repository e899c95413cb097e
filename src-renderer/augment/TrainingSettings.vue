<script setup lang="ts">
import { Pause, Play } from '@lucide/vue';
import { DEFAULT_MINUTES, fewCropsWarnings, PRESETS, type PresetName } from '@main/domain/augmentation/gan';
import { call } from '@renderer/backend/call';
import ActionKey from '@renderer/components/ActionKey.vue';
import OperationFields from '@renderer/components/OperationFields.vue';
import { useActions } from '@renderer/stores/actions';
import { useDraft } from '@renderer/stores/drafts';
import { useJobs } from '@renderer/stores/jobs';
import { computed } from 'vue';
import { useDataset, useGan } from './store';

const DESCRIPTIONS: Record<PresetName, string> = {
  recommended: 'A conditional GAN for few labels. From raw samples it learns objects, and otherwise pictures.',
  gan: 'A plain GAN, as de Andrade et al. published it. It knows no classes, so a classifier sorts its crops.',
  cgan: 'A conditional GAN, as de Andrade et al. published it. It learns from labelled crops only.',
  dcgan:
    'A convolutional GAN, as de Andrade et al. published it. It knows no classes, so a classifier sorts its crops.',
};

const [dataset, gan, jobs] = [useDataset(), useGan(), useJobs()];
const values = useDraft('gan train');
const preset = computed(() => (values.value.preset ?? 'recommended') as PresetName);
const defaults = computed(() => ({
  ...PRESETS[preset.value],
  minutes: values.value.epochs || values.value.steps ? undefined : DEFAULT_MINUTES,
}));
const warnings = computed(() => fewCropsWarnings(dataset.current?.counts.train ?? {}));
const canResume = computed(() => !gan.job && gan.record?.status === 'paused');
const isFinished = computed(() => !gan.job && gan.record?.status === 'finished');

const train = async (): Promise<unknown> => dataset.id && call('gan train', { ...values.value, dataset: dataset.id });
const repeat = async (): Promise<unknown> => gan.id && call('gan repeat', { model: gan.id });
const extraMinutes = computed(() => Number(values.value.minutes ?? DEFAULT_MINUTES));
const extend = async (): Promise<unknown> =>
  gan.id && call('gan resume', { model: gan.id, minutes: extraMinutes.value });

async function pauseOrResume(): Promise<void> {
  if (gan.job) await jobs.cancel(gan.job);
  else if (gan.id) await call('gan resume', { model: gan.id });
}

useActions([
  { id: 'augment.train', menu: 'Augment', label: 'Train a GAN', keys: ['t'], isEnabled: () => !gan.job, run: train },
  {
    id: 'augment.pause',
    menu: 'Augment',
    label: 'Pause or resume training',
    keys: ['p'],
    isEnabled: () => !!gan.job || canResume.value,
    run: pauseOrResume,
  },
  {
    id: 'augment.extend',
    menu: 'Augment',
    label: 'Train further',
    keys: ['Shift+p'],
    isEnabled: () => isFinished.value,
    run: extend,
  },
  {
    id: 'augment.repeat',
    menu: 'Augment',
    label: 'Repeat from the seed',
    keys: ['Shift+t'],
    isEnabled: () => isFinished.value,
    run: repeat,
  },
]);
</script>

<template>
  <section aria-label="Train a GAN">
    <h3>Train a GAN</h3>
    <form class="column" @submit.prevent="train">
      <OperationFields v-model="values" operation="gan train" :omit="['dataset']" :defaults="defaults" />
      <p class="muted">{{ DESCRIPTIONS[preset] }}</p>
      <p v-for="warning in warnings" :key="warning" class="warning">{{ warning }}</p>
      <div class="row">
        <button class="primary" :disabled="!!gan.job">Train<ActionKey of="augment.train" is-hint /></button>
        <button v-if="gan.job || canResume" type="button" @click="pauseOrResume">
          <component :is="gan.job ? Pause : Play" :size="14" />{{ gan.job ? 'Pause' : 'Resume'
          }}<ActionKey of="augment.pause" is-hint />
        </button>
        <template v-if="isFinished">
          <button type="button" :title="`Train the chosen GAN for ${extraMinutes} min more`" @click="extend">
            Train further
          </button>
          <button type="button" title="Train the chosen GAN again, step for step" @click="repeat">Repeat</button>
        </template>
      </div>
    </form>
  </section>
</template>
