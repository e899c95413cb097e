<script setup lang="ts">
import { useQuery } from '@renderer/backend/use-query';
import AutoLabelButton from '../auto/AutoLabelButton.vue';
import ClutterSwitch from '../ClutterSwitch.vue';
import { useFrame } from '../frame';
import TourButton from '../tracks/TourButton.vue';
import DisplayMenu from './DisplayMenu.vue';

const frame = useFrame();
const { data: details } = useQuery('recording show', () => ({ recording: frame.place.recording }), {
  followsEdits: false,
});
</script>

<template>
  <DisplayMenu />
  <ClutterSwitch />
  <TourButton v-if="frame.hasDoppler && frame.frameCount > 1" :class="{ primary: !details?.hasCamera }" />
  <AutoLabelButton v-if="details?.hasCamera" :recording="frame.place.recording" />
</template>
