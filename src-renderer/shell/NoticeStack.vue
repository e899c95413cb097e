<script setup lang="ts">
import { X } from '@lucide/vue';
import { useNotices } from '@renderer/stores/notices';
import { useTemplateRef, watch } from 'vue';

const notices = useNotices();
const stack = useTemplateRef('stack');

// Showing the popover anew lifts it above any dialog that opened since.
watch(
  () => notices.notices,
  () => [false, true].forEach((isOpen) => stack.value?.togglePopover(isOpen)),
);
</script>

<template>
  <div ref="stack" class="stack" popover="manual">
    <div
      v-for="{ id, tone, text, link } in notices.notices"
      :key="id"
      class="notice"
      :class="tone"
      :role="tone === 'error' ? 'alert' : 'status'"
    >
      <p>{{ text }}</p>
      <button v-if="link" @click="link.run()">{{ link.label }}</button>
      <button class="icon" aria-label="Dismiss" @click="notices.dismiss(id)"><X :size="14" /></button>
    </div>
  </div>
</template>

<style scoped>
.stack {
  inset: auto auto 84px 84px;
  width: 460px;
  padding: 0;
  border: 0;
  background: none;
  color: inherit;
  overflow: visible;
}
.notice {
  display: flex;
  align-items: center;
  gap: 8px;
  margin-top: 8px;
  padding: 8px 6px 8px 12px;
  border: 1px solid var(--line);
  border-left: 3px solid var(--tone, var(--accent));
  border-radius: var(--radius);
  background: var(--raised);
  box-shadow: var(--shadow);
}
p {
  flex: 1;
  color: var(--text);
  overflow-wrap: anywhere;
  user-select: text;
}
</style>
