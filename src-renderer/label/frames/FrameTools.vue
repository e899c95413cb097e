<script setup lang="ts">
import ClutterSwitch from '../ClutterSwitch.vue';
import { useFrame } from '../frame';
import TourButton from '../tracks/TourButton.vue';
import DisplayMenu from './DisplayMenu.vue';
import RadarSpeed from './RadarSpeed.vue';

const frame = useFrame();
</script>

<template>
  <DisplayMenu />
  <ClutterSwitch />
  <template v-if="frame.hasDoppler">
    <RadarSpeed />
    <TourButton v-if="frame.frameCount > 1" />
  </template>
</template>
