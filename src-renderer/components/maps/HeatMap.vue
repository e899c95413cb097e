<script setup lang="ts" generic="Kind extends Mark">
import { nearestBin } from '@main/domain/axis';
import type { Plane } from '@main/domain/plane';
import { autoLevels, type Levels } from '@main/plot/colour-map';
import { plotArea, WHOLE_MAP, type Geometry, type MapPoint, type Viewport } from '@main/plot/geometry';
import type { Mark } from '@main/plot/marks';
import { paintMap } from '@main/plot/paint-map';
import { usePreferences } from '@renderer/stores/preferences';
import { storeToRefs } from 'pinia';
import { computed, shallowRef } from 'vue';
import { measure } from '../format';
import MapCanvas from './MapCanvas.vue';
import { drawPlane } from './plane-bitmap';
import { useTheme } from '../use-theme';
import ViewPanel from '../ViewPanel.vue';

const {
  plane,
  marks = [],
  levels,
  aspect,
} = defineProps<{
  title: string;
  plane: Plane;
  marks?: Kind[];
  levels?: Levels;
  /** Width over height, where the map must keep its shape. */
  aspect?: number;
}>();
const viewport = defineModel<Viewport>('viewport', { default: () => WHOLE_MAP });
const emit = defineEmits<{
  pick: [point: MapPoint, mark: Kind | undefined];
  hover: [point: MapPoint | undefined];
}>();

const theme = useTheme();
const { colourMap, units } = storeToRefs(usePreferences());
const cells = document.createElement('canvas');
const hovered = shallowRef<MapPoint>();

const coloured = computed(() => {
  const shown = levels ?? autoLevels(plane.valuesDb);
  drawPlane(cells, plane, shown, colourMap.value);
  return { bitmap: cells, levels: shown, colourMap: colourMap.value };
});
const readout = computed(() => {
  if (!hovered.value) return '';
  const { x, y } = hovered.value;
  const { rows, columns, valuesDb } = plane;
  const levelDb = valuesDb[nearestBin(rows, y) * columns.length + nearestBin(columns, x)];
  const level = Number.isNaN(levelDb) ? [] : [measure(levelDb, 'dB')];
  return [measure(y, rows.unit), measure(x, columns.unit), ...level].join(' · ');
});

function layOut({ width, height }: { width: number; height: number }): Geometry {
  return { area: plotArea(width, height, aspect), viewport: viewport.value, rows: plane.rows, columns: plane.columns };
}

function paint(painter: CanvasRenderingContext2D, geometry: Geometry): void {
  paintMap(painter, { ...coloured.value, geometry, marks, textColour: theme.value.muted, units: units.value });
}
</script>

<template>
  <ViewPanel :title="title" :content="() => ({ map: { plane, marks, levels, colourMap, viewport, aspect, units } })">
    <template #header>
      <span class="muted clipped">{{ readout }}</span>
      <slot name="header" />
    </template>
    <MapCanvas
      v-slot="{ geometry }"
      v-model:viewport="viewport"
      v-bind="{ title, marks, layOut, paint }"
      @pick="(...picked) => emit('pick', ...picked)"
      @hover="emit('hover', (hovered = $event))"
    >
      <slot :geometry="geometry" />
    </MapCanvas>
  </ViewPanel>
</template>
