<script setup lang="ts">
import { useDisplay } from '../display';
import { useFrame } from '../frame';
import TourButton from '../tracks/TourButton.vue';
import DisplayMenu from './DisplayMenu.vue';
import RadarSpeed from './RadarSpeed.vue';

const [frame, display] = [useFrame(), useDisplay()];
</script>

<template>
  <DisplayMenu />

  <label class="row" title="Leave the stationary world out of the top and range-azimuth views, and of the objects">
    <input v-model="display.settings.hidesClutter" type="checkbox" /> Hide clutter
  </label>
  <template v-if="frame.hasDoppler">
    <RadarSpeed />
    <TourButton v-if="frame.frameCount > 1" />
  </template>
</template>

<style scoped>
label {
  gap: 3px;
}
</style>
