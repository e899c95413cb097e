<script setup lang="ts">
import { ChevronDown } from '@lucide/vue';
import { ComboboxAnchor, ComboboxContent, ComboboxInput, ComboboxItem, ComboboxRoot } from 'reka-ui';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { useRecordingSearch } from './use-recording-search';

/** Chooses one recording from a list that typing narrows. */
const { items, currentId } = defineProps<{
  label: string;
  items: { id: number; name: string }[];
  currentId?: number;
}>();
const emit = defineEmits<{ choose: [id: number] }>();
const { text, shown, note } = useRecordingSearch(() => items);
const [root, field] = [useTemplateRef('root'), useTemplateRef('field')];
const isTyping = ref(false);
const name = computed(() => items.find(({ id }) => id === currentId)?.name ?? '');

// Enter takes the first that matches.
watch(shown, () => isTyping.value && root.value?.highlightFirstItem?.(), { flush: 'post' });

function type(typed?: string): void {
  [isTyping.value, text.value] = [typed !== undefined, typed ?? ''];
}

function choose(id: unknown): void {
  emit('choose', Number(id));
  // The keys belong to the workspace again.
  if (!field.value?.$el.closest('form, dialog')) field.value?.$el.blur();
}
</script>

<template>
  <div class="picker">
    <ComboboxRoot
      ref="root"
      :model-value="currentId"
      ignore-filter
      open-on-click
      @update:model-value="choose"
      @update:open="$event || type()"
    >
      <ComboboxAnchor>
        <ComboboxInput
          ref="field"
          :model-value="isTyping ? text : name"
          :aria-label="label"
          :title="name"
          placeholder="Search recordings"
          @focus="$event.target.select()"
          @input="type($event.target.value)"
        />
        <ChevronDown :size="14" />
      </ComboboxAnchor>
      <ComboboxContent class="recording-choices" position="popper" align="start" :side-offset="2" :aria-label="label">
        <ComboboxItem v-for="item in shown" :key="item.id" class="clipped" :value="item.id">{{
          item.name
        }}</ComboboxItem>
        <p v-if="note" class="muted">{{ note }}</p>
      </ComboboxContent>
    </ComboboxRoot>
  </div>
</template>

<style scoped>
.picker {
  position: relative;
  min-width: 0;
}
.picker :deep(input[role]) {
  width: 100%;
  padding-right: 24px;
  text-overflow: ellipsis;
}
.picker :deep(svg) {
  position: absolute;
  top: 7px;
  right: 6px;
  pointer-events: none;
}
.picker :deep(.recording-choices) {
  z-index: 20;
  min-width: var(--reka-combobox-trigger-width);
  max-width: 480px;
  max-height: min(360px, var(--reka-combobox-content-available-height));
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface);
  box-shadow: var(--shadow);
  font-weight: normal;
}
.picker :deep(.recording-choices > *) {
  flex: none;
  padding: 4px 8px;
}
.picker :deep([data-highlighted]) {
  background: var(--selected);
}
.picker :deep([data-state='checked']) {
  color: var(--accent);
}
</style>
