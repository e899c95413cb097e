<script setup lang="ts">
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import { useFrame } from '../frame';
import LabelTimeline from '../LabelTimeline.vue';
import ConfirmAll from '../tracks/ConfirmAll.vue';
import TourPanel from '../tracks/TourPanel.vue';
import TrackLanes from '../tracks/TrackLanes.vue';
import TrackPanel from '../tracks/TrackPanel.vue';
import ClassPanel from './ClassPanel.vue';
import FrameNotes from './FrameNotes.vue';
import FrameViews from './FrameViews.vue';
import ObjectPanel from './ObjectPanel.vue';
import RadarSpeed from './RadarSpeed.vue';
import SelectionPanel from './SelectionPanel.vue';
import { useLabelActions } from './use-label-actions';

const frame = useFrame();
useLabelActions();
</script>

<template>
  <ResizablePanes id="label" :sizes="{ views: 'rest', inspector: '286px' }">
    <template #views><FrameViews /></template>
    <template #inspector>
      <aside class="inspector" aria-label="Inspector">
        <TourPanel />
        <ClassPanel />
        <SelectionPanel />
        <TrackPanel v-if="frame.frameCount > 1" />
        <ObjectPanel />
        <FrameNotes />
        <RadarSpeed v-if="frame.hasDoppler" />
      </aside>
    </template>
  </ResizablePanes>
  <LabelTimeline>
    <TrackLanes />
    <template #beside><ConfirmAll /></template>
  </LabelTimeline>
</template>
