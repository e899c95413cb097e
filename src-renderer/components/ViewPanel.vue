<script setup lang="ts">
import { Maximize2, Minimize2 } from '@lucide/vue';
import { useActionStore } from '@renderer/stores/actions';
import { useMaximisable } from '@renderer/stores/panes';
import { computed, provide, shallowRef, useTemplateRef } from 'vue';
import { PANEL_CHART, type FigureContent } from './figures/use-figure';
import SavePicture from './SavePicture.vue';

const { title } = defineProps<{ title: string; content?: () => FigureContent }>();
const chart = shallowRef<() => FigureContent>();
provide(PANEL_CHART, chart);
const actions = useActionStore();
// A title may count frames, and the pane stays the same one.
const isMaximised = useMaximisable(useTemplateRef('panel'), () => title.replace(/\b(CPI|frame)s? \d.*/i, ''));
const resizing = computed(() => `${isMaximised.value ? 'Restore' : 'Maximise'} the pane`);
</script>

<template>
  <section ref="panel" class="panel" :aria-label="title">
    <header class="row">
      <h3 class="clipped">{{ title }}</h3>
      <span class="spacer" />
      <slot name="header" />
      <SavePicture :title="title" :content="content ?? chart" />
      <button
        class="icon resize"
        :aria-label="resizing"
        :title="`${resizing} (${actions.keyOf('view.maximise')})`"
        tabindex="-1"
        @click="isMaximised = !isMaximised"
      >
        <component :is="isMaximised ? Minimize2 : Maximize2" :size="13" />
      </button>
    </header>
    <slot />
  </section>
</template>

<style scoped>
.panel {
  display: grid;
  grid-template: 26px minmax(0, 1fr) / minmax(0, 1fr);
  min-height: 0;
}
header {
  padding: 0 10px;
  overflow: hidden;
  font-size: 11px;
  white-space: nowrap;
}
button.resize {
  width: 20px;
  height: 20px;
  margin: 0 -4px 0 -6px;
}
dialog .resize {
  display: none;
}
</style>
