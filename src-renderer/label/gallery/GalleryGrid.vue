<script setup lang="ts">
import { useActions, type Action } from '@renderer/stores/actions';
import { useVirtualizer } from '@tanstack/vue-virtual';
import { useElementSize } from '@vueuse/core';
import { range } from 'd3-array';
import { computed, useTemplateRef, watch } from 'vue';
import GalleryTile from './GalleryTile.vue';
import type { CropList } from './use-crop-list';
import { useCrops } from './use-crops';

/** Only the rows on screen exist, and only their crops are fetched. */
const { list } = defineProps<{ list: CropList }>();
const emit = defineEmits<{ open: [] }>();

const TILE = { widthPx: 148, heightPx: 102 };
const scroller = useTemplateRef('scroller');
const { width, height } = useElementSize(scroller);
const columns = computed(() => Math.max(1, Math.floor(width.value / TILE.widthPx)));
const rows = useVirtualizer(
  computed(() => ({
    count: Math.ceil(list.keys.value.length / columns.value),
    getScrollElement: () => scroller.value,
    estimateSize: () => TILE.heightPx,
    overscan: 2,
  })),
);
const tiles = computed(() =>
  rows.value
    .getVirtualItems()
    .flatMap(({ index }) => range(index * columns.value, Math.min(list.keys.value.length, (index + 1) * columns.value)))
    .map((position) => ({ position, key: list.keys.value[position] })),
);
const crops = useCrops(() => tiles.value.map(({ key }) => key));

watch([list.position, columns], () => rows.value.scrollToIndex(Math.floor(list.position.value / columns.value)), {
  flush: 'post',
});

function placeOf(position: number): Record<string, string> {
  const [row, column] = [Math.floor(position / columns.value), position % columns.value];
  const share = 100 / columns.value;
  return {
    top: `${row * TILE.heightPx}px`,
    height: `${TILE.heightPx}px`,
    left: `${column * share}%`,
    width: `${share}%`,
  };
}

const page = (): number => columns.value * Math.max(1, Math.floor(height.value / TILE.heightPx));
const MOVES: [key: string, label: string, by: () => number][] = [
  ['ArrowRight', 'Next crop', () => 1],
  ['ArrowLeft', 'Previous crop', () => -1],
  ['ArrowDown', 'Down', () => columns.value],
  ['ArrowUp', 'Up', () => -columns.value],
  ['PageDown', 'Page down', page],
  ['PageUp', 'Page up', () => -page()],
  ['End', 'Last crop', () => Infinity],
  ['Home', 'First crop', () => -Infinity],
];

useActions([
  ...MOVES.flatMap(([key, label, by]) =>
    [false, true].map((extend): Action => ({
      id: `gallery.${key}${extend ? '.extend' : ''}`,
      menu: 'Gallery',
      label: extend ? `${label}, selecting` : label,
      keys: [extend ? `Shift+${key}` : key],
      repeats: true,
      run: () => list.moveTo(list.position.value + by(), { extend }),
    })),
  ),
  { id: 'gallery.all', menu: 'Gallery', label: 'Select all', keys: ['$mod+a'], run: list.selectAll },
  {
    id: 'gallery.one',
    menu: 'Gallery',
    label: 'Select one',
    keys: ['Escape'],
    run: () => list.moveTo(list.position.value),
  },
]);
</script>

<template>
  <div ref="scroller" class="scroller">
    <div role="listbox" aria-label="Crops" aria-multiselectable="true" :style="{ height: `${rows.getTotalSize()}px` }">
      <div
        v-for="{ key, position } in tiles"
        :key="key"
        role="option"
        :aria-selected="list.selected.value.has(key)"
        :aria-posinset="position + 1"
        :aria-setsize="list.keys.value.length"
        :aria-busy="!crops.has(key)"
        :style="placeOf(position)"
        @click="list.moveTo(position, { extend: $event.shiftKey, toggle: $event.ctrlKey || $event.metaKey })"
        @dblclick="emit('open')"
      >
        <GalleryTile v-if="crops.has(key)" :crop="crops.get(key)!" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.scroller {
  padding: 0 6px;
  overflow-y: scroll;
}
[role='listbox'] {
  position: relative;
}
[role='option'] {
  position: absolute;
  display: grid;
  grid-template: minmax(0, 1fr) 20px / minmax(0, 1fr);
  padding: 6px 6px 3px;
  border-radius: var(--radius);
  cursor: pointer;
  contain: strict;
}
[aria-selected='true'] {
  background: var(--selected);
  box-shadow: inset 0 0 0 1.5px var(--accent);
}
</style>
