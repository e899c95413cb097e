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

const HEADROOM_DB = 3;

// Integration leaves the background within a decibel or two, and a faint target only a few over it. The scale follows the
// centre, since a strong target that crosses the track would leave it dark.
const levels = computed(() => {
  const valuesDb = data.value?.plane.valuesDb;
  if (!valuesDb) return undefined;
  const lowDb = floorOf(valuesDb);
  const centreDb = max([lowDb, valuesDb[valuesDb.length >> 1]]) ?? 0;
  return { lowDb, highDb: Math.ceil(Math.min(max(valuesDb) ?? 1, centreDb + HEADROOM_DB)) };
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
