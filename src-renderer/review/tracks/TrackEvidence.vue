<script setup lang="ts">
import { counted } from '@main/domain/wording';
import { floorOf } from '@main/plot/colour-map';
import { useQuery } from '@renderer/backend/use-query';
import EmptyState from '@renderer/components/EmptyState.vue';
import HeatMap from '@renderer/components/maps/HeatMap.vue';
import { max } from 'd3-array';
import { computed } from 'vue';

/** The map integrated along a track. A real target stands at its centre. */
const { runId, track } = defineProps<{ runId: number; track: number }>();
const { data, error } = useQuery('review evidence', () => ({ run: runId, track }), { followsEdits: false });

// Integration leaves the background within a decibel or two, and a faint target only a few over it.
const levels = computed(() => {
  const valuesDb = data.value?.plane.valuesDb;
  return valuesDb && { lowDb: floorOf(valuesDb), highDb: Math.ceil(max(valuesDb) ?? 1) };
});
</script>

<template>
  <EmptyState v-if="error" title="The evidence cannot be shown">{{ error }}</EmptyState>
  <HeatMap v-else-if="data" :title="`Along track ${data.track}`" :plane="data.plane" :levels="levels">
    <template #header
      ><span class="muted">mean of {{ counted(data.frames, 'map') }}</span></template
    >
  </HeatMap>
  <div v-else />
</template>
