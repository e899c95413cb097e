<script setup lang="ts">
import { Grid3x3 } from '@lucide/vue';
import { SAMPLES_PER_CLASS } from '@main/domain/augmentation/gan';
import type { TrialResult } from '@main/domain/augmentation/gan-sweep';
import { counted } from '@main/domain/wording';
import { call } from '@renderer/backend/call';
import { useQuery } from '@renderer/backend/use-query';
import { choiceTitle } from '@renderer/components/choice-titles';
import { chosenOrNewest } from '@renderer/components/chosen';
import EmptyState from '@renderer/components/EmptyState.vue';
import ItemSelect from '@renderer/components/ItemSelect.vue';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import { vRoving } from '@renderer/components/roving';
import ViewPanel from '@renderer/components/ViewPanel.vue';
import { ascending, descending } from 'd3-array';
import { computed, ref } from 'vue';
import CropGrid from './CropGrid.vue';
import RemoveButton from '@renderer/components/RemoveButton.vue';
import { useDataset } from './store';

const COLUMNS: { key: keyof TrialResult; title: string; decimals?: number }[] = [
  { key: 'preset', title: 'Network' },
  { key: 'dropout', title: 'Dropout', decimals: 2 },
  { key: 'flipFactor', title: 'Flip', decimals: 2 },
  { key: 'kid', title: 'Distance', decimals: 3 },
  { key: 'coverage', title: 'Coverage', decimals: 2 },
  { key: 'generator', title: 'Generator', decimals: 3 },
  { key: 'discriminator', title: 'Discriminator', decimals: 3 },
  { key: 'combined', title: 'Combined', decimals: 3 },
  { key: 'paperScore', title: 'Published', decimals: 3 },
];

const dataset = useDataset();
const list = useQuery('sweep list', () => (dataset.id ? { dataset: dataset.id } : undefined));
const sweeps = computed(() => list.data.value?.sweeps ?? []);
const [chosenId, chosenTrial] = [ref<number>(), ref<number>()];
const sweep = computed(() => chosenOrNewest(sweeps.value, chosenId.value));

// The combined score says nothing of quality, so it is never the default order.
const order = ref({ key: 'kid' as keyof TrialResult, isAscending: true });
const rows = computed(() => {
  const { key, isAscending } = order.value;
  const numbered = sweep.value?.results.map((result, trial) => ({ ...result, trial })) ?? [];
  return numbered.sort((a, b) => (isAscending ? ascending : descending)(a[key] ?? Infinity, b[key] ?? Infinity));
});
const shown = computed(() => rows.value.find(({ trial }) => trial === chosenTrial.value) ?? rows.value.at(0));
const grid = useQuery(
  'sweep samples',
  () => sweep.value && shown.value && { sweep: sweep.value.id, trial: shown.value.trial },
);

const remove = async (): Promise<unknown> => sweep.value && call('sweep remove', { sweep: sweep.value.id, yes: true });

function sortBy(key: keyof TrialResult): void {
  order.value = { key, isAscending: order.value.key !== key || !order.value.isAscending };
}

function cellText(value: string | number | undefined, decimals?: number): string {
  return typeof value === 'number' ? value.toFixed(decimals) : choiceTitle(value ?? '–');
}
</script>

<template>
  <ResizablePanes v-if="sweep" id="sweep" :sizes="{ table: 58, samples: 42 }" is-stacked>
    <template #table>
      <ViewPanel title="Trials">
        <template #header>
          <span class="muted">
            {{ rows.length }} of {{ sweep.trialCount }} done · {{ counted(sweep.epochs, 'epoch') }} · width
            {{ sweep.width }}
          </span>
          <ItemSelect label="Sweep" :items="sweeps" :current-id="sweep.id" @choose="chosenId = $event" />
          <RemoveButton :name="sweep.name" :remove="remove"
            >Its table and samples go with it. {{ dataset.lastModelNote || '' }}</RemoveButton
          >
        </template>
        <div class="scroller">
          <table aria-label="Trials">
            <thead v-roving="'button'">
              <tr>
                <th
                  v-for="{ key, title, decimals } in COLUMNS"
                  :key="key"
                  :class="{ number: decimals }"
                  :aria-sort="order.key !== key ? undefined : order.isAscending ? 'ascending' : 'descending'"
                >
                  <button class="quiet" @click="sortBy(key)">{{ title }}</button>
                </th>
              </tr>
            </thead>
            <tbody v-roving="'tr'">
              <tr v-for="row in rows" :key="row.trial" :aria-selected="row === shown" @focus="chosenTrial = row.trial">
                <td v-for="{ key, decimals } in COLUMNS" :key="key" :class="{ number: decimals }">
                  {{ cellText(row[key], decimals) }}
                </td>
              </tr>
            </tbody>
          </table>
        </div>
      </ViewPanel>
    </template>
    <template #samples>
      <ViewPanel title="Samples of the chosen trial">
        <div class="scroller">
          <p v-if="shown && shown.kid === undefined" class="warning">This trial diverged, so it has no samples.</p>
          <CropGrid :crops="grid.data.value?.samples ?? []" label="Trial samples" :columns="SAMPLES_PER_CLASS / 2" />
        </div>
      </ViewPanel>
    </template>
  </ResizablePanes>
  <EmptyState v-else title="No sweep yet" :icon="Grid3x3">
    A sweep trains one GAN for each mix of network, dropout and flip factor, and lists them side by side. Start one on
    the right.
  </EmptyState>
</template>

<style scoped>
.scroller {
  padding: 0 10px 10px;
  overflow-y: auto;
}
header > select,
th button {
  height: 22px;
}
th button {
  padding: 0;
}
th[aria-sort='ascending'] button::after {
  content: '↑';
}
th[aria-sort='descending'] button::after {
  content: '↓';
}
tbody tr {
  cursor: pointer;
}
</style>
