<script setup lang="ts">
import { counted, percent } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { choiceTitle } from '@renderer/components/choice-titles';
import ItemSelect from '@renderer/components/ItemSelect.vue';
import RemoveButton from '@renderer/components/RemoveButton.vue';
import { saveFile } from '@renderer/components/save-file';
import { clock } from '@renderer/components/format';
import { useActions } from '@renderer/stores/actions';
import { computed } from 'vue';
import { useDataset, useGan } from './store';

const [dataset, gan] = [useDataset(), useGan()];
const kept = computed(() => gan.record?.checks.find(({ step }) => step === gan.record?.keptStep));
const STATUS_TITLES = { training: 'Training', paused: 'Paused', finished: 'Finished', failed: 'Failed' };

const NETWORKS = [
  { network: 'generator', key: 'o' },
  { network: 'classifier', key: 'Shift+o' },
];

function exportOnnx(network: string): Promise<void> {
  const request = { model: Number(gan.id), classifier: network === 'classifier' };
  return saveFile(`${gan.stored?.name} ${network}.onnx`, (to) => call('model export', { ...request, ...to }));
}

useActions(
  NETWORKS.map(({ network, key }) => ({
    id: `augment.export-${network}`,
    menu: 'Augment',
    label: `Export the ${network} as ONNX…`,
    keys: [key],
    isEnabled: () => gan.isUsable,
    run: () => exportOnnx(network),
  })),
);
</script>

<template>
  <section v-if="gan.id" aria-label="GAN summary">
    <div class="row">
      <h3>GAN</h3>
      <ItemSelect class="spacer" label="GAN" :items="gan.all" :current-id="gan.id" @choose="gan.chosenId = $event" />
      <RemoveButton
        :name="gan.stored?.name ?? 'this GAN'"
        :remove="() => call('gan remove', { model: gan.id!, yes: true })"
      >
        {{ dataset.lastModelNote || 'The crops that it generated stay in the dataset.' }}
      </RemoveButton>
    </div>
    <template v-if="gan.record">
      <dl class="facts">
        <dt>Status</dt>
        <dd>{{ STATUS_TITLES[gan.record.status] }}</dd>
        <dt>Makes</dt>
        <dd>{{ gan.record.makesObjects ? 'Objects, as this radar sees them' : 'Pictures' }}</dd>
        <dt>Trained</dt>
        <dd>{{ counted(gan.record.steps, 'step') }} in {{ clock(gan.record.seconds) }}</dd>
        <template v-if="gan.live">
          <dt>Time left</dt>
          <dd>{{ clock(gan.live.secondsLeft) }}</dd>
        </template>
        <template v-if="kept">
          <dt>Kept</dt>
          <dd>step {{ kept.step.toLocaleString('en') }}</dd>
          <dt>Coverage of real crops</dt>
          <dd>{{ percent(kept.coverage) }}</dd>
        </template>
      </dl>
      <div v-if="gan.isUsable" class="row">
        <span class="muted spacer">As ONNX</span>
        <button v-for="{ network } in NETWORKS" :key="network" @click="exportOnnx(network)">
          {{ choiceTitle(network) }}…
        </button>
      </div>
      <p v-for="warning in gan.record.warnings" :key="warning" class="warning">{{ warning }}</p>
    </template>
  </section>
</template>
