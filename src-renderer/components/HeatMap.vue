<script setup lang="ts" generic="Kind extends Mark">
import { nearestBin } from '@main/domain/axis';
import type { Plane } from '@main/domain/plane';
import { autoLevels, type ColourMapName, type Levels } from '@main/domain/plot/colour-map';
import {
  fromScreen,
  plotArea,
  WHOLE_MAP,
  type Geometry,
  type MapPoint,
  type Viewport,
} from '@main/domain/plot/geometry';
import { markAt, type Mark } from '@main/domain/plot/marks';
import { paintMap } from '@main/domain/plot/paint-map';
import { useDevicePixelRatio, useElementSize } from '@vueuse/core';
import { computed, useTemplateRef, watch, watchPostEffect } from 'vue';
import { measure } from './format';
import { drawPlane } from './plane-bitmap';
import { useMapPointer } from './use-map-pointer';
import { useTheme } from './use-theme';
import ViewPanel from './ViewPanel.vue';

const {
  plane,
  marks = [],
  levels,
  colourMap = 'viridis',
  aspect,
} = defineProps<{
  title: string;
  plane: Plane;
  marks?: Kind[];
  levels?: Levels;
  colourMap?: ColourMapName;
  /** Width over height, where the map must keep its shape. */
  aspect?: number;
}>();
const viewport = defineModel<Viewport>('viewport', { default: () => WHOLE_MAP });
const emit = defineEmits<{
  pick: [point: MapPoint, mark: Kind | undefined, event: PointerEvent];
  hover: [point: MapPoint | undefined];
}>();

const canvas = useTemplateRef('canvas');
const { width, height } = useElementSize(useTemplateRef('frame'));
const { pixelRatio } = useDevicePixelRatio();
const theme = useTheme();
const cells = document.createElement('canvas');

const geometry = computed<Geometry>(() => {
  const { rows, columns } = plane;
  return { area: plotArea(width.value, height.value, aspect), viewport: viewport.value, rows, columns };
});
const coloured = computed(() => {
  const shown = levels ?? autoLevels(plane.valuesDb);
  drawPlane(cells, plane, shown, colourMap);
  return { bitmap: cells, levels: shown, colourMap };
});
const pointer = useMapPointer(canvas, geometry, viewport, (point, event) =>
  emit('pick', fromScreen(geometry.value, point), markAt(geometry.value, marks, point), event),
);
const readout = computed(() => {
  if (!pointer.value) return '';
  const { x, y } = fromScreen(geometry.value, pointer.value);
  const { rows, columns, valuesDb } = plane;
  const levelDb = valuesDb[nearestBin(rows, y) * columns.length + nearestBin(columns, x)];
  const level = Number.isNaN(levelDb) ? [] : [measure(levelDb, 'dB')];
  return [measure(y, rows.unit), measure(x, columns.unit), ...level].join(' · ');
});

watch(pointer, (point) => emit('hover', point && fromScreen(geometry.value, point)));
watchPostEffect(() => {
  const painter = canvas.value?.getContext('2d');
  if (!painter) return;
  painter.reset();
  painter.scale(pixelRatio.value, pixelRatio.value);
  paintMap(painter, { ...coloured.value, geometry: geometry.value, marks, textColour: theme.value.muted });
});
</script>

<template>
  <ViewPanel :title="title">
    <template #header>
      <span class="muted clipped">{{ readout }}</span>
      <slot name="header" />
    </template>
    <div ref="frame" class="frame">
      <canvas
        ref="canvas"
        role="img"
        :aria-label="`${title} map`"
        :width="width * pixelRatio"
        :height="height * pixelRatio"
        :data-geometry="JSON.stringify(geometry)"
      />
      <slot :geometry="geometry" />
    </div>
  </ViewPanel>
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
</style>
