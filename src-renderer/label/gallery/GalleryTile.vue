<script setup lang="ts">
import { planeOf } from '@main/domain/augmentation/crop';
import { isDoubted } from '@main/domain/labels/gallery';
import { percent } from '@main/domain/wording';
import ClassChip from '@renderer/components/ClassChip.vue';
import PlaneThumbnail from '@renderer/components/maps/PlaneThumbnail.vue';
import { useClasses } from '@renderer/stores/classes';
import { computed } from 'vue';
import ObjectPhoto from '../ObjectPhoto.vue';
import type { ShownCrop } from './use-crops';

const { crop } = defineProps<{ crop: ShownCrop; hasPhoto: boolean }>();
const classes = useClasses();
// Apart from the facts, so that a new class redraws nothing.
const values = computed(() => crop.values);
const planes = computed(() => values.value.planes.map((_, index) => planeOf(values.value, index)));
</script>

<template>
  <span class="planes">
    <ObjectPhoto
      v-if="hasPhoto && crop.labelId !== null"
      :label="crop.labelId"
      :crop-id="crop.crop"
      :class-id="crop.classId"
    />
    <PlaneThumbnail v-for="(plane, index) in planes" :key="index" :plane="plane" />
  </span>
  <span class="row caption">
    <span v-if="crop.classId === null" class="muted spacer">no class</span>
    <ClassChip v-else :of="crop.classId" class="spacer" />
    <span v-if="crop.trackId !== null" class="muted" :title="`Track ${crop.trackId}`">#{{ crop.trackId }}</span>
    <span v-if="!crop.isConfirmed && crop.classId !== null" class="warning" title="Not confirmed">
      {{ crop.confidence === null ? '' : percent(crop.confidence) }} ?
    </span>
    <span v-else-if="isDoubted(crop)" class="warning clipped" title="What the check takes it for">
      {{ classes.find(Number(crop.guessedClassId))?.name }}?
    </span>
    <span v-else-if="crop.isChecked" class="good">checked</span>
  </span>
</template>

<style scoped>
.planes {
  display: grid;
  grid-auto-flow: column;
  grid-auto-columns: minmax(0, 1fr);
  grid-template-rows: minmax(0, 1fr);
  gap: 2px;
}
canvas {
  width: 100%;
  height: 100%;
}
.caption {
  gap: 4px;
  font-size: 12px;
  white-space: nowrap;
}
</style>
