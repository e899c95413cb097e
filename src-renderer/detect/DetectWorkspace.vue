<script setup lang="ts">
import ScreenSwitch from '@renderer/components/ScreenSwitch.vue';
import { ref } from 'vue';
import { SCREENS } from './screens';

const screen = ref('Runs');
</script>

<template>
  <component :is="SCREENS[screen]" aria-label="Detect">
    <ScreenSwitch v-model="screen" :names="Object.keys(SCREENS)" />
  </component>
</template>
