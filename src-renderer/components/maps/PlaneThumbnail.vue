<script setup lang="ts">
import type { Plane } from '@main/domain/plane';
import { autoLevels, type Levels } from '@main/plot/colour-map';
import { usePreferences } from '@renderer/stores/preferences';
import { useTemplateRef, watchPostEffect } from 'vue';
import { drawPlane } from './plane-bitmap';

/** A plane with no axes, for grids and lists. Size it with CSS. */
const { plane, levels } = defineProps<{ plane: Plane; levels?: Levels }>();
const preferences = usePreferences();
const canvas = useTemplateRef('canvas');

watchPostEffect(
  () => canvas.value && drawPlane(canvas.value, plane, levels ?? autoLevels(plane.valuesDb), preferences.colourMap),
);
</script>

<template>
  <canvas ref="canvas" role="img" :aria-label="`${plane.rows.name} against ${plane.columns.name.toLowerCase()}`" />
</template>

<style scoped>
canvas {
  display: block;
  border-radius: 2px;
  image-rendering: pixelated;
}
</style>
