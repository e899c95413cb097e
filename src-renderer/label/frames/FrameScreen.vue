<script setup lang="ts">
import FrameTimeline from '@renderer/components/FrameTimeline.vue';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { useFrame } from '../frame';
import ConfirmAll from '../tracks/ConfirmAll.vue';
import TourPanel from '../tracks/TourPanel.vue';
import TrackLanes from '../tracks/TrackLanes.vue';
import TrackPanel from '../tracks/TrackPanel.vue';
import ClassPanel from './ClassPanel.vue';
import FrameViews from './FrameViews.vue';
import ObjectPanel from './ObjectPanel.vue';
import SelectionPanel from './SelectionPanel.vue';
import { useLabelActions } from './use-label-actions';

const [navigation, frame] = [useNavigation(), useFrame()];
useLabelActions();
</script>

<template>
  <ResizablePanes id="label" :sizes="{ views: 76, inspector: 24 }">
    <template #views><FrameViews /></template>
    <template #inspector>
      <aside class="inspector" aria-label="Inspector">
        <TourPanel />
        <ClassPanel />
        <SelectionPanel />
        <TrackPanel v-if="frame.frameCount > 1" />
        <ObjectPanel />
      </aside>
    </template>
  </ResizablePanes>
  <FrameTimeline
    v-if="frame.frameCount > 1"
    v-model="navigation.frame"
    :frame-count="frame.frameCount"
    :frame-period-s="frame.details?.description?.framePeriodS"
  >
    <TrackLanes />
    <template #beside><ConfirmAll /></template>
  </FrameTimeline>
</template>
