<script setup lang="ts">
import type { Plane } from '@main/domain/plane';
import type { MapPoint } from '@main/plot/geometry';
import { markAt } from '@main/plot/marks';
import type { MapBox } from '@main/plot/picture';
import HeatMap from '@renderer/components/maps/HeatMap.vue';
import { computed } from 'vue';
import { useDisplay } from '../display';
import { useEdits } from '../edits';
import { useFrame } from '../frame';
import { DETECTION_COLOUR, itemMark, type ItemMark } from '../item-marks';
import MapOverlay from '../MapOverlay.vue';
import type { Projection } from '../projections';
import { useSelection } from '../selection';

/** One of the three radar maps, with the frame's detections, objects and labels on it. */
const { plane, projection } = defineProps<{ title: string; plane: Plane; projection: Projection; aspect?: number }>();
const [frame, display, selection, edits] = [useFrame(), useDisplay(), useSelection(), useEdits()];

const levels = computed(() => display.levelsOf(plane));
const boxes = computed(() =>
  selection.items.map((item) => {
    const mark = itemMark(
      item,
      { ...projection.pointOf(item.box, plane), ...projection.sizeOf(item.box) },
      { isBrief: true },
    );
    // Names would hide the echoes, and colours say the same.
    return item.isSelected ? mark : { ...mark, text: undefined };
  }),
);
const selected = computed(() => (display.hidesOverlays ? undefined : boxes.value.find(({ isSelected }) => isSelected)));
const dots = computed(() =>
  (display.settings.showsDetections ? (frame.view?.detections ?? []) : []).map((place): ItemMark => ({
    ...projection.pointOf(place, plane),
    shape: 'dot',
    colour: DETECTION_COLOUR,
    isDecoration: true,
  })),
);
const marks = computed(() => (display.hidesOverlays ? [] : [...dots.value, ...boxes.value]));

async function pick(point: MapPoint, mark?: ItemMark): Promise<void> {
  if (mark?.item) selection.select(mark.item);
  else await edits.selectPlace(projection.placeOf(point));
}

async function edit(to: MapBox): Promise<void> {
  const from = selected.value;
  if (from?.item) await edits.reshape({ box: projection.edited(from.item.box, from, to) });
}
</script>

<template>
  <HeatMap
    v-slot="{ geometry }"
    v-bind="{ title, plane, aspect, levels, marks }"
    @pick="pick"
    @hover="selection.cursor = $event && projection.placeOf($event)"
  >
    <MapOverlay
      :geometry="geometry"
      :guides="projection.guides(selection.cursor ?? {}, plane)"
      :box="selected"
      @edit="edit"
      @pick="selection.pickOther(markAt(geometry, marks, $event)?.item)"
    />
  </HeatMap>
</template>
