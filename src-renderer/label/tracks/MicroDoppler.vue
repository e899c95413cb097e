<script setup lang="ts">
import { clamp } from '@main/domain/axis';
import type { MapPoint } from '@main/plot/geometry';
import HeatMap from '@renderer/components/maps/HeatMap.vue';
import ViewPanel from '@renderer/components/ViewPanel.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { computed } from 'vue';
import { useDisplay } from '../display';
import { useFrame } from '../frame';
import MapOverlay from '../MapOverlay.vue';
import { crosshair } from '../projections';
import { useTracks } from './tracks';

const [navigation, frame, display, tracks] = [useNavigation(), useFrame(), useDisplay(), useTracks()];
const plane = computed(() => tracks.details?.microDoppler);
const levels = computed(() => plane.value && display.levelsOf(plane.value));

function seek({ x }: MapPoint): void {
  navigation.frame = clamp(Math.round(x), 0, frame.frameCount - 1);
}
</script>

<template>
  <HeatMap
    v-if="plane"
    :key="tracks.selected?.id"
    v-slot="{ geometry }"
    title="Micro-Doppler"
    v-bind="{ plane, levels }"
    @pick="seek"
  >
    <MapOverlay :geometry="geometry" :guides="crosshair(plane, frame.place.frame)" />
  </HeatMap>
  <ViewPanel v-else title="Micro-Doppler" />
</template>
