<script setup lang="ts">
import { X } from '@lucide/vue';
import { onBeforeUnmount, onMounted, useTemplateRef } from 'vue';

/** Open for as long as it is mounted: put `v-if` on it. */
const { width = '440px' } = defineProps<{ title: string; width?: string }>();
const emit = defineEmits<{ close: [] }>();
const dialog = useTemplateRef('dialog');

onMounted(() => dialog.value?.showModal());
// Only a dialog that is closed, not just removed, hands the focus back to what opened it.
onBeforeUnmount(() => dialog.value?.close());
</script>

<template>
  <dialog ref="dialog" :aria-label="title" :style="{ width }" @close="emit('close')">
    <h2 class="clipped">{{ title }}</h2>
    <div class="body column"><slot /></div>
    <footer v-if="$slots.footer" class="row"><slot name="footer" /></footer>
    <button type="button" class="icon close" aria-label="Close" @click="emit('close')"><X :size="16" /></button>
  </dialog>
</template>

<style scoped>
dialog {
  display: flex;
  flex-direction: column;
  padding: 0;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--surface);
  color: inherit;
  box-shadow: var(--shadow);
  /* It may be opened from a toolbar. */
  font-size: 13px;
  white-space: normal;
}
dialog::backdrop {
  background: #0007;
}
h2 {
  flex: none;
  padding: 14px 44px 0 16px;
}
.body {
  padding: 14px 16px;
  overflow-y: auto;
}
/* A long dialog scrolls, and does not squeeze its parts into each other. */
.body > :deep(section) {
  flex-shrink: 0;
}
footer {
  justify-content: flex-end;
  padding: 10px 16px;
  border-top: 1px solid var(--line);
}
.close {
  position: absolute;
  top: 10px;
  right: 10px;
}
</style>
