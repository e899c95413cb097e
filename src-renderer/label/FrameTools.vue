<script setup lang="ts">
import { useDisplay } from './display';
import DisplayMenu from './DisplayMenu.vue';
import { useFrame } from './frame';

const [frame, display] = [useFrame(), useDisplay()];
</script>

<template>
  <DisplayMenu />
  <template v-if="frame.hasDoppler">
    <label class="row" title="Leave the stationary world out of the top and range-azimuth views, and of the objects">
      <input v-model="display.settings.hidesClutter" type="checkbox" /> Hide clutter
    </label>
  </template>
</template>

<style scoped>
label {
  gap: 3px;
}
</style>
