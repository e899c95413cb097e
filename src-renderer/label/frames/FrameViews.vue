<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue';
import { topView } from '@main/domain/top-view';
import EmptyState from '@renderer/components/EmptyState.vue';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { computed } from 'vue';
import CloseUp from '../CloseUp.vue';
import { useFrame } from '../frame';
import { RANGE_AZIMUTH, RANGE_DOPPLER, TOP_VIEW } from '../projections';
import { useSelection } from '../selection';
import MicroDoppler from '../tracks/MicroDoppler.vue';
import { useTour } from '../tracks/tour';
import { useTracks } from '../tracks/tracks';
import LabelCamera from './LabelCamera.vue';
import RadarView from './RadarView.vue';

const [frame, navigation, selection, tour] = [useFrame(), useNavigation(), useSelection(), useTour()];
const tracks = useTracks();
const top = computed(() => frame.view && topView(frame.view.rangeAzimuth));

/** During the walk through all objects, a close-up takes the place of the micro-Doppler strip. */
const closeUp = computed(() => {
  if (!tour.stop || selection.trackId || !frame.details?.framesWithPicture) return undefined;
  const { clearest } = tour.stop;
  const item = { box: clearest, ...selection.draft, isSelected: true };
  return { ...frame.place, ...(!selection.draft && { frame: clearest.frame }), item };
});
/** Until then it is not known which panes there are, and they would jump under the pointer. */
const isDescribed = computed(() => frame.details?.id === frame.recordingId);
const empty = computed(() => ({
  camera: !frame.details?.framesWithPicture,
  doppler: !frame.hasDoppler,
  strip: !closeUp.value && !(frame.hasDoppler && tracks.selected),
}));
</script>

<template>
  <EmptyState v-if="frame.error" title="This frame cannot be shown" :icon="TriangleAlert">
    {{ frame.error }}
    <template #actions><button @click="navigation.go('library')">Open the Library</button></template>
  </EmptyState>
  <ResizablePanes
    v-else-if="frame.view && top && isDescribed"
    id="label-rows"
    :key="frame.recordingId"
    :sizes="{ upper: 54, lower: 46 }"
    is-stacked
  >
    <template #upper>
      <ResizablePanes id="label-upper" :sizes="{ camera: 50, top: 50 }" :empty="empty">
        <template #camera><LabelCamera /></template>
        <template #top>
          <RadarView
            title="Top view"
            :plane="top"
            :projection="TOP_VIEW"
            :aspect="top.columns.length / top.rows.length"
          />
        </template>
      </ResizablePanes>
    </template>
    <template #lower>
      <ResizablePanes id="label-lower" :sizes="{ azimuth: 34, doppler: 34, strip: 32 }" :empty="empty">
        <template #azimuth
          ><RadarView title="Range-azimuth" :plane="frame.view.rangeAzimuth" :projection="RANGE_AZIMUTH"
        /></template>
        <template #doppler
          ><RadarView title="Range-Doppler" :plane="frame.view.rangeDoppler" :projection="RANGE_DOPPLER"
        /></template>
        <template #strip>
          <CloseUp v-if="closeUp" title="Close-up" v-bind="closeUp" />
          <MicroDoppler v-else />
        </template>
      </ResizablePanes>
    </template>
  </ResizablePanes>
</template>
