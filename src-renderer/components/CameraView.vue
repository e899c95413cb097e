<script setup lang="ts" generic="Kind extends Mark">
import { CameraOff } from '@lucide/vue';
import { clamp } from '@main/domain/axis';
import type { CameraBox } from '@main/domain/camera';
import { fromScreen, WHOLE_MAP, type MapPoint, type ScreenPoint, type Viewport } from '@main/domain/plot/geometry';
import { markAt, type Mark } from '@main/domain/plot/marks';
import { paintMarked } from '@main/domain/plot/paint-map';
import { boxBetween, fromMapBox, pictureGeometry, type MapBox } from '@main/domain/plot/picture';
import { useDevicePixelRatio, useElementSize } from '@vueuse/core';
import { computed, shallowRef, useTemplateRef, watch, watchPostEffect } from 'vue';
import EmptyState from './EmptyState.vue';
import type { Photo } from './photo';
import { useMapPointer } from './use-map-pointer';
import ViewPanel from './ViewPanel.vue';

/** A photo with marks, used like `HeatMap`: x and y are the photo's pixels from its top left. */
const {
  photo,
  marks = [],
  canDraw,
  title = 'Camera',
} = defineProps<{
  title?: string;
  photo?: Photo;
  /** Why there is no photo. */
  absence?: string;
  marks?: Kind[];
  /** Dragging draws a box. */
  canDraw?: boolean;
}>();
const viewport = defineModel<Viewport>('viewport', { default: () => WHOLE_MAP });
const emit = defineEmits<{
  pick: [point: MapPoint, mark: Kind | undefined, event: PointerEvent];
  hover: [point: MapPoint | undefined];
  draw: [box: CameraBox];
}>();

const canvas = useTemplateRef('canvas');
const { width, height } = useElementSize(useTemplateRef('frame'));
const { pixelRatio } = useDevicePixelRatio();
const drawn = shallowRef<MapBox>();
const geometry = computed(() =>
  pictureGeometry(photo ?? { width: 1, height: 1 }, { width: width.value, height: height.value }, viewport.value),
);

function draw(from: ScreenPoint, to: ScreenPoint, isDone: boolean): void {
  const { rows, columns } = geometry.value;
  const { x, y } = fromScreen(geometry.value, to);
  const box = boxBetween(fromScreen(geometry.value, from), {
    x: clamp(x, 0, columns.length),
    y: clamp(y, 0, rows.length),
  });
  drawn.value = isDone ? undefined : box;
  if (isDone && box.width > 0 && box.height > 0) emit('draw', fromMapBox(box));
}

const pointer = useMapPointer(
  canvas,
  geometry,
  viewport,
  (point, event) => emit('pick', fromScreen(geometry.value, point), markAt(geometry.value, marks, point), event),
  canDraw ? draw : undefined,
);

watch(pointer, (point) => emit('hover', point && fromScreen(geometry.value, point)));
watchPostEffect(() => {
  const painter = canvas.value?.getContext('2d');
  if (!painter || !photo) return;
  painter.reset();
  painter.scale(pixelRatio.value, pixelRatio.value);
  const outline: Mark[] = drawn.value ? [{ ...drawn.value, shape: 'box', colour: '#fff' }] : [];
  paintMarked(painter, { geometry: geometry.value, bitmap: photo.bitmap, marks: [...marks, ...outline] });
});
</script>

<template>
  <ViewPanel :title="title">
    <template #header><slot name="header" /></template>
    <div ref="frame" class="frame">
      <template v-if="photo">
        <canvas
          ref="canvas"
          role="img"
          :aria-label="`${title} map`"
          :width="width * pixelRatio"
          :height="height * pixelRatio"
          :data-geometry="JSON.stringify(geometry)"
        />
        <slot :geometry="geometry" />
      </template>
      <EmptyState v-else-if="absence" title="No picture" :icon="CameraOff">{{ absence }}</EmptyState>
    </div>
  </ViewPanel>
</template>

<style scoped>
.frame {
  position: relative;
  display: grid;
  overflow: hidden;
}
canvas {
  position: absolute;
  width: 100%;
  height: 100%;
  cursor: crosshair;
}
</style>
