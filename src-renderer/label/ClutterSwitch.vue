<script setup lang="ts">
import { useDisplay } from './display';

const display = useDisplay();
</script>

<template>
  <label class="row" title="Leave the stationary world out of the top and range-azimuth views, and of the objects">
    <input v-model="display.settings.hidesClutter" type="checkbox" /> Hide clutter
  </label>
</template>

<style scoped>
label {
  gap: 3px;
}
</style>
