<script setup lang="ts">
import { measure } from '@renderer/components/format';
import type { Scene } from '@renderer/detect/use-runs';
import { useActions, type Action } from '@renderer/stores/actions';
import { useVirtualizer } from '@tanstack/vue-virtual';
import { useElementSize } from '@vueuse/core';
import { range } from 'd3-array';
import { computed, useTemplateRef, watch } from 'vue';
import { acrossText } from './across';
import PatchThumbnail from './PatchThumbnail.vue';
import StatusBadge from './StatusBadge.vue';
import type { Queue } from './use-queue';

/** The queue as a list or as a gallery. Only the rows on screen exist. */
const { queue, isGallery } = defineProps<{ scene: Scene; queue: Queue; isGallery: boolean }>();
const emit = defineEmits<{ show: [positions: number[]] }>();

const TILE_WIDTH_PX = 116;
const rowHeightPx = isGallery ? 150 : 52;
const scroller = useTemplateRef('scroller');
const { width } = useElementSize(scroller);
const columns = computed(() => (isGallery ? Math.max(1, Math.floor(width.value / TILE_WIDTH_PX)) : 1));
const rows = useVirtualizer(
  computed(() => ({
    count: Math.ceil(queue.items.length / columns.value),
    getScrollElement: () => scroller.value,
    estimateSize: () => rowHeightPx,
  })),
);
const shown = computed(() =>
  rows.value
    .getVirtualItems()
    .flatMap(({ index }) => range(index * columns.value, Math.min(queue.items.length, (index + 1) * columns.value))),
);

watch(shown, (positions) => emit('show', positions), { immediate: true });
watch(
  [() => queue.current.value?.id, columns],
  () => rows.value.scrollToIndex(Math.floor(queue.position.value / columns.value)),
  { flush: 'post' },
);

function placeOf(position: number): Record<string, string> {
  const [row, column] = [Math.floor(position / columns.value), position % columns.value];
  const share = 100 / columns.value;
  return { top: `${row * rowHeightPx}px`, height: `${rowHeightPx}px`, left: `${column * share}%`, width: `${share}%` };
}

function moves(id: string, label: string, key: string, by: () => number): Action[] {
  const move = (extend: boolean) => () => queue.moveTo(queue.position.value + by(), { extend });
  return [
    { id: `queue.${id}`, menu: 'Queue', label, keys: [key], repeats: true, run: move(false) },
    {
      id: `queue.${id}.extend`,
      menu: 'Queue',
      label: `${label}, selecting`,
      keys: [`Shift+${key}`],
      repeats: true,
      run: move(true),
    },
  ];
}

useActions([
  ...moves('next', 'Next', 'ArrowRight', () => 1),
  ...moves('previous', 'Previous', 'ArrowLeft', () => -1),
  ...moves('down', 'Down', 'ArrowDown', () => columns.value),
  ...moves('up', 'Up', 'ArrowUp', () => -columns.value),
  { id: 'queue.all', menu: 'Queue', label: 'Select all', keys: ['$mod+a'], run: () => queue.selectAll() },
]);
</script>

<template>
  <div ref="scroller" class="scroller" :class="{ gallery: isGallery }">
    <div
      role="listbox"
      aria-label="Detections"
      aria-multiselectable="true"
      :style="{ height: `${rows.getTotalSize()}px` }"
    >
      <div
        v-for="[position, found] in shown.map((at) => [at, queue.items[at]] as const)"
        :key="found.id"
        role="option"
        :aria-selected="queue.selectedIds.value.has(found.id)"
        :style="placeOf(position)"
        @click="queue.moveTo(position, { extend: $event.shiftKey, toggle: $event.ctrlKey || $event.metaKey })"
      >
        <PatchThumbnail class="picture" :recording="scene.id" :spot="found" />
        <span class="clipped">
          {{ measure(found.rangeM, scene.grid.range.unit) }}
          <template v-if="!isGallery">· {{ acrossText(scene.grid, found) }}</template>
        </span>
        <StatusBadge class="badge" :status="found.status" />
        <span class="muted clipped detail">
          frame {{ found.frame }} · {{ found.snrDb.toFixed(0) }} dB
          <template v-if="!isGallery && found.reason">· {{ found.reason }}</template>
        </span>
      </div>
    </div>
  </div>
</template>

<style scoped>
.scroller {
  overflow-y: scroll;
}
[role='listbox'] {
  position: relative;
}
[role='option'] {
  position: absolute;
  display: grid;
  grid-template: 'picture . badge' 1fr 'picture detail badge' 1fr / 42px minmax(0, 1fr) auto;
  align-items: center;
  gap: 0 8px;
  padding: 5px 8px;
  border-radius: var(--radius);
  font-size: 12px;
  cursor: pointer;
}
.gallery [role='option'] {
  grid-template: 'picture picture' minmax(0, 1fr) '. badge' 20px 'detail detail' auto / minmax(0, 1fr) auto;
  padding: 6px;
}
[aria-selected='true'] {
  background: var(--selected);
  box-shadow: inset 0 0 0 1px var(--accent);
}
.picture {
  grid-area: picture;
  align-self: stretch;
  min-height: 0;
}
.badge {
  grid-area: badge;
}
.detail {
  grid-area: detail;
  font-size: 11px;
}
</style>
