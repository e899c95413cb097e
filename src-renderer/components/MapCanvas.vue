<script setup lang="ts" generic="Kind extends Mark">
import { fromScreen, type Geometry, type MapPoint, type Viewport } from '@main/domain/plot/geometry';
import { markAt, type Mark } from '@main/domain/plot/marks';
import { useDevicePixelRatio, useElementSize } from '@vueuse/core';
import { computed, useTemplateRef, watch, watchPostEffect } from 'vue';
import { useMapKeys } from './use-map-keys';
import { useMapPointer } from './use-map-pointer';

/** The canvas of a heat map or a photo: it fills its room, pans and zooms, and reports the pointer in the map's units. */
const { title, marks, layOut, paint, onDrag } = defineProps<{
  title: string;
  marks: Kind[];
  layOut: (size: { width: number; height: number }) => Geometry;
  paint: (painter: CanvasRenderingContext2D, geometry: Geometry) => void;
  /** Takes the place of panning. */
  onDrag?: (from: MapPoint, to: MapPoint, isDone: boolean) => void;
}>();
const viewport = defineModel<Viewport>('viewport', { required: true });
const emit = defineEmits<{
  pick: [point: MapPoint, mark: Kind | undefined, event: PointerEvent];
  hover: [point: MapPoint | undefined];
}>();

const canvas = useTemplateRef('canvas');
const { width, height } = useElementSize(useTemplateRef('frame'));
const { pixelRatio } = useDevicePixelRatio();
const geometry = computed(() => layOut({ width: width.value, height: height.value }));

const pointer = useMapPointer(
  canvas,
  geometry,
  viewport,
  (point, event) => emit('pick', fromScreen(geometry.value, point), markAt(geometry.value, marks, point), event),
  onDrag && ((from, to, isDone) => onDrag(fromScreen(geometry.value, from), fromScreen(geometry.value, to), isDone)),
);
useMapKeys(canvas, geometry, viewport);

watch(pointer, (point) => emit('hover', point && fromScreen(geometry.value, point)));
watchPostEffect(() => {
  const painter = canvas.value?.getContext('2d');
  if (!painter) return;
  painter.reset();
  painter.scale(pixelRatio.value, pixelRatio.value);
  paint(painter, geometry.value);
});
</script>

<template>
  <div ref="frame" class="frame">
    <canvas
      ref="canvas"
      role="img"
      tabindex="0"
      :aria-label="`${title} map`"
      :width="width * pixelRatio"
      :height="height * pixelRatio"
      :data-geometry="JSON.stringify(geometry)"
    />
    <slot :geometry="geometry" />
  </div>
</template>

<style scoped>
.frame {
  position: relative;
  overflow: hidden;
}
canvas {
  position: absolute;
  width: 100%;
  height: 100%;
  cursor: crosshair;
}
canvas:not([data-tabbed]) {
  outline: none;
}
</style>
