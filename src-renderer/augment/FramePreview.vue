<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue';
import { isInserted, type FrameObject } from '@main/domain/augmentation/frames';
import { foldOnto } from '@main/domain/axis';
import type { Plane } from '@main/domain/plane';
import type { Mark } from '@main/plot/marks';
import { useQuery } from '@renderer/backend/use-query';
import EmptyState from '@renderer/components/EmptyState.vue';
import HeatMap from '@renderer/components/maps/HeatMap.vue';
import { useClasses } from '@renderer/stores/classes';
import { computed } from 'vue';

/** A dataset's augmented frames, one at a time, as an export would make them. */
const { datasetId, count } = defineProps<{ datasetId: number; count: number }>();
const position = defineModel<number>({ default: 0 });
const classes = useClasses();
const { data, error } = useQuery('synthetic frame', () => ({ dataset: datasetId, position: position.value }));
const preview = computed(() => data.value?.preview);

function markOf(object: FrameObject, { columns }: Plane): Mark {
  const isAzimuth = columns.name === 'Azimuth';
  const { name, colour = 'white' } = classes.find(object.classId) ?? {};
  return {
    shape: 'box',
    x: isAzimuth ? object.azimuthDeg : foldOnto(columns, object.velocityMps),
    y: object.rangeM,
    width: isAzimuth ? object.azimuthExtentDeg : object.velocityExtentMps,
    height: object.rangeExtentM,
    colour,
    text: isAzimuth ? name : undefined,
    isDashed: isInserted(object),
    isDecoration: true,
  };
}
</script>

<template>
  <div class="preview" role="group" aria-label="Augmented frames">
    <div class="row steps">
      <slot />
      <span class="muted clipped spacer">
        <template v-if="preview"
          >Dashed boxes were inserted into frame {{ preview.frame }} of {{ preview.source }}.</template
        >
      </span>
      <button type="button" class="icon" aria-label="Previous frame" :disabled="position === 0" @click="position--">
        <ChevronLeft :size="16" />
      </button>
      <span class="muted">{{ position + 1 }} of {{ count.toLocaleString('en') }}</span>
      <button type="button" class="icon" aria-label="Next frame" :disabled="position + 1 >= count" @click="position++">
        <ChevronRight :size="16" />
      </button>
    </div>
    <EmptyState v-if="error" title="No preview">{{ error }}</EmptyState>
    <div v-else class="across">
      <HeatMap
        v-for="plane in preview?.planes"
        :key="plane.columns.name"
        :title="`Range and ${plane.columns.name.toLowerCase()}`"
        :plane="plane"
        :marks="preview?.objects.map((object) => markOf(object, plane))"
      />
    </div>
  </div>
</template>

<style scoped>
.preview {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
}
.steps {
  padding: 6px 10px;
  white-space: nowrap;
}
</style>
