<script setup lang="ts">
import { useLocalStorage } from '@vueuse/core';
import { SplitterGroup, SplitterPanel, SplitterResizeHandle, type SplitterPanelProps } from 'reka-ui';
import { computed } from 'vue';
import PaneContent from './PaneContent.vue';

export type PaneSizes = Record<string, number | `${number}px` | 'rest'>;

/**
 * Panes side by side or stacked. Each key of `sizes` names a slot and gives its share in percent. Beside a side panel,
 * which has a width in pixels instead, the other pane takes the rest. A pane that is named in `empty` gives its room to the others.
 */
const {
  id,
  sizes,
  empty = {},
} = defineProps<{ id: string; sizes: PaneSizes; isStacked?: boolean; empty?: Record<string, boolean> }>();
const names = computed(() => Object.keys(sizes).filter((name) => !empty[name]));

const SMALL_WINDOW_PX = 1280;
const LEAST = { share: 12, ofSideWidth: 0.85 };
// A larger window's room goes mostly to the data.
const growth = Math.sqrt(window.innerWidth / SMALL_WINDOW_PX);

// The splitter would remember a side panel as a share, which is wrong in a window of another size.
const hasSides = Object.values(sizes).includes('rest');
const widthsPx = useLocalStorage<Partial<Record<string, number>>>(`side-widths ${id}`, {}, { writeDefaults: false });
const openingWidthsPx = { ...widthsPx.value };
const shownSizes: Record<string, number> = {};

function limitsOf(name: string): SplitterPanelProps {
  const size = sizes[name];
  if (size === 'rest') return { minSize: LEAST.share };
  if (typeof size === 'number') return { defaultSize: size, minSize: LEAST.share };
  const defaultSize = openingWidthsPx[name] ?? growth * parseFloat(size);
  return { sizeUnit: 'px', defaultSize, minSize: LEAST.ofSideWidth * parseFloat(size) };
}

function rememberSides(): void {
  if (hasSides) widthsPx.value = { ...shownSizes };
}
</script>

<template>
  <SplitterGroup :auto-save-id="hasSides ? null : id" :direction="isStacked ? 'vertical' : 'horizontal'">
    <template v-for="(name, index) in names" :key="name">
      <SplitterResizeHandle
        v-if="index > 0"
        class="handle"
        aria-label="Resize panes"
        @dragging="$event || rememberSides()"
        @keyup="$event.key === 'Tab' || rememberSides()"
      />
      <SplitterPanel
        :id="`${id}-${name}`"
        class="pane"
        v-bind="limitsOf(name)"
        :order="Object.keys(sizes).indexOf(name)"
        @resize="shownSizes[name] = $event"
      >
        <PaneContent :name="`${id}-${name}`"><slot :name="name" /></PaneContent>
      </SplitterPanel>
    </template>
  </SplitterGroup>
</template>

<style scoped>
.pane {
  /* A change in one pane then costs no layout in the others. */
  contain: strict;
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
}
.handle {
  flex: 0 0 1px;
  background: var(--line);
}
.handle:focus-visible {
  z-index: 1;
  outline-offset: 0;
}
.handle:is([data-state='hover'], [data-state='drag']) {
  background: var(--accent);
}
</style>
