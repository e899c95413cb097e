<script setup lang="ts">
import { SplitterGroup, SplitterPanel, SplitterResizeHandle } from 'reka-ui';

/** Panes side by side or stacked. Each key of `sizes` names a slot and gives its share in percent. */
defineProps<{ id: string; sizes: Record<string, number>; isStacked?: boolean }>();
</script>

<template>
  <SplitterGroup :auto-save-id="id" :direction="isStacked ? 'vertical' : 'horizontal'">
    <template v-for="(size, name, index) in sizes" :key="name">
      <SplitterResizeHandle v-if="index > 0" class="handle" aria-label="Resize panes" />
      <SplitterPanel :id="`${id}-${name}`" class="pane" :default-size="size" :min-size="12" :order="index">
        <slot :name="name" />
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
.handle:is([data-state='hover'], [data-state='drag']) {
  background: var(--accent);
}
</style>
