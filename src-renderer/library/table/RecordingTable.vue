<script setup lang="ts">
import { ArrowDown, ArrowUp } from '@lucide/vue';
import type { CatalogueOrder } from '@main/domain/campaign/catalogue';
import { useQuery } from '@renderer/backend/use-query';
import VirtualGrid from '@renderer/components/VirtualGrid.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { computed, shallowRef } from 'vue';
import { useImporting } from '../import/importing';
import RecordingRow from './RecordingRow.vue';
import { useTableView, type Catalogue } from './use-catalogue';

/** Only the rows on screen are fetched. */
const { catalogue } = defineProps<{ catalogue: Catalogue }>();
const [view, navigation, importing] = [useTableView(), useNavigation(), useImporting()];

const COLUMNS: [CatalogueOrder, string][] = [
  ['name', 'Name'],
  ['folder', 'Folder'],
  ['status', 'Status'],
  ['assignee', 'Assignee'],
  ['frames', 'Frames'],
  ['progress', 'Progress'],
];

const shown = shallowRef<number[]>([]);
const idAt = (position: number): number => catalogue.ids?.[position] ?? 0;
const { data } = useQuery('recording entries', () => ({ ids: shown.value.map(idAt) }));
const entries = computed(() => new Map(data.value?.entries.map((entry) => [entry.id, entry])));

function open(): void {
  if (navigation.recording) importing.open(navigation.recording.id, navigation.recording.kind);
}
</script>

<template>
  <div class="table">
    <div class="cells headings">
      <button
        v-for="[order, title] in COLUMNS"
        :key="order"
        class="quiet"
        :class="order"
        :aria-label="`Sort by ${order}`"
        :aria-pressed="view.order.sort === order"
        @click="view.sortBy(order)"
      >
        {{ title }}
        <component :is="view.order.descending ? ArrowDown : ArrowUp" v-if="view.order.sort === order" :size="12" />
      </button>
    </div>
    <VirtualGrid
      v-slot="{ position }"
      label="Recordings"
      menu="Recording"
      :count="catalogue.ids?.length ?? 0"
      :position="Math.max(0, catalogue.position)"
      :tile-height-px="42"
      :key-at="idAt"
      :is-selected="(at) => catalogue.selected.has(idAt(at))"
      :is-busy="(at) => !entries.has(idAt(at))"
      @move="catalogue.moveTo"
      @select-all="catalogue.selectAll"
      @open="open"
      @show="shown = $event"
    >
      <template v-for="entry in [entries.get(idAt(position))]" :key="entry?.revision">
        <RecordingRow v-if="entry" class="cells" :entry="entry" />
      </template>
    </VirtualGrid>
  </div>
</template>

<style scoped>
.table {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
}
.cells {
  display: grid;
  grid-template-columns: 44px minmax(0, 5fr) minmax(0, 2fr) 72px minmax(0, 2fr) 64px 158px;
  align-items: center;
  gap: 10px;
  padding: 0 10px;
  border-bottom: 1px solid var(--line);
}
.headings {
  overflow: hidden;
  scrollbar-gutter: stable;
}
.headings button {
  justify-content: start;
  gap: 2px;
  margin: 0 -5px;
  padding: 0 4px;
  font-size: 12px;
}
.headings [aria-pressed='false'] {
  color: var(--muted);
}
.headings .name {
  grid-column: span 2;
}
.headings .progress {
  margin-left: 3px;
}
.headings .frames {
  justify-content: end;
}
</style>
