<script setup lang="ts">
import { Circle, Diamond, Square, X } from '@lucide/vue';
import { computed, type Component } from 'vue';
import { useRuns } from './use-runs';

/** A run's mark, as the maps draw it. */
const { runId } = defineProps<{ runId: number }>();
const ICONS: Record<string, Component> = { circle: Circle, diamond: Diamond, box: Square, cross: X };
const runs = useRuns();
const style = computed(() => runs.styleOf(runId));
</script>

<template>
  <component :is="ICONS[style.shape]" class="sign" :size="12" :stroke-width="3.5" :color="style.colour" />
</template>

<style scoped>
.sign {
  flex: none;
}
</style>
