<script setup lang="ts">
import { useClasses } from '@renderer/stores/classes';
import { computed } from 'vue';

const { of } = defineProps<{ of: number | string }>();
const classes = useClasses();
const found = computed(() => classes.find(of));
</script>

<template>
  <span class="chip">
    <span class="swatch" :style="{ background: found?.colour ?? 'var(--muted)' }" />
    <span class="clipped">{{ found?.name ?? of }}</span>
  </span>
</template>

<style scoped>
.chip {
  display: inline-flex;
  align-items: center;
  gap: 6px;
  min-width: 0;
}
.swatch {
  flex: none;
  width: 9px;
  height: 9px;
  border-radius: 2px;
}
</style>
