<script setup lang="ts">
import type { Calibration } from '@main/domain/camera';
import { toScreen, type Geometry, type MapPoint } from '@main/domain/plot/geometry';
import { computed } from 'vue';
import { rangeGrid, type GridLine } from './range-grid';

/** The range grid over a photo, and for each pair a line from the click to where the calibration puts it. */
const { geometry, camera, farthestM, misses } = defineProps<{
  geometry: Geometry;
  camera: Calibration;
  farthestM: number;
  misses: MapPoint[][];
}>();

const MARGIN_PX = 14;
const grid = computed(() => rangeGrid(camera, farthestM));
const frame = computed(() => {
  const { xPx, yPx, widthPx, heightPx } = geometry.area;
  return { x: xPx, y: yPx, width: widthPx, height: heightPx, viewBox: `${xPx} ${yPx} ${widthPx} ${heightPx}` };
});

function pathOf(points: MapPoint[]): string {
  return points.map((point) => Object.values(toScreen(geometry, point))).join(' ');
}

/** A line is named where it enters the picture: a ring at the left, a bearing at its near end. */
function captionOf({ text, points }: GridLine): { text: string; x: number; y: number }[] {
  const { x, y, width, height } = frame.value;
  const isInside = (at: number, start: number, length: number): boolean =>
    at > start + MARGIN_PX && at < start + length - MARGIN_PX / 2;
  const first = points
    .map((point) => toScreen(geometry, point))
    .find(({ xPx, yPx }) => isInside(xPx, x, width - MARGIN_PX) && isInside(yPx, y, height));
  return first ? [{ text, x: first.xPx, y: first.yPx - 3 }] : [];
}
</script>

<template>
  <svg class="overlay" role="img" aria-label="Range grid">
    <svg v-bind="frame">
      <polyline v-for="{ text, points } in grid.bearings" :key="text" class="bearing" :points="pathOf(points)" />
      <polyline v-for="{ text, points } in grid.rings" :key="text" :points="pathOf(points)" />
      <polyline v-for="(points, index) in misses" :key="index" class="miss" :points="pathOf(points)" />
      <text v-for="{ text, x, y } in [...grid.rings, ...grid.bearings].flatMap(captionOf)" :key="text" :x="x" :y="y">
        {{ text }}
      </text>
    </svg>
  </svg>
</template>

<style scoped>
.overlay {
  position: absolute;
  width: 100%;
  height: 100%;
  pointer-events: none;
}
polyline {
  fill: none;
  stroke: #7fe9ff;
  filter: drop-shadow(0 0 1px #000);
}
.bearing {
  stroke-opacity: 0.45;
}
.miss {
  stroke: #ff7b72;
  stroke-width: 2;
}
text {
  fill: #c9f6ff;
  stroke: #000b;
  stroke-width: 3;
  font-size: 11px;
  paint-order: stroke;
}
</style>
