<script setup lang="ts">
import { SlidersHorizontal } from '@lucide/vue';
import { COLOUR_MAPS } from '@main/plot/colour-map';
import { usePreferences, USUAL_COLOUR_MAP } from '@renderer/stores/preferences';
import { useDisplay } from '../display';

const [display, preferences] = [useDisplay(), usePreferences()];

function restoreDefaults(): void {
  display.reset();
  preferences.colourMap = USUAL_COLOUR_MAP;
}
</script>

<template>
  <button class="opener" popovertarget="display-menu"><SlidersHorizontal :size="14" /> Display</button>
  <div id="display-menu" popover>
    <div class="grid">
      <label for="colour-map">Colour map</label>
      <select id="colour-map" v-model="preferences.colourMap" class="wide">
        <option v-for="name in Object.keys(COLOUR_MAPS)" :key="name">{{ name }}</option>
      </select>
      <label for="low-level">Darkest</label>
      <input id="low-level" v-model.number="display.settings.lowDb" type="range" min="-10" max="40" />
      <span class="number">{{ display.settings.lowDb }} dB</span>
      <label for="high-level">Brightest</label>
      <input id="high-level" v-model.number="display.settings.highDb" type="range" min="5" max="100" />
      <span class="number">{{ display.settings.highDb }} dB</span>
      <span class="muted whole">Levels count from each map's noise floor.</span>
      <label class="row whole"
        ><input v-model="display.settings.showsDetections" type="checkbox" /> CFAR detections</label
      >
      <label class="row whole"
        ><input v-model="display.settings.showsProposals" type="checkbox" /> Unlabelled objects</label
      >
      <button class="whole" @click="restoreDefaults">Restore defaults</button>
    </div>
  </div>
</template>

<style scoped>
.opener {
  anchor-name: --display-menu;
}
[popover] {
  position-anchor: --display-menu;
  position-area: bottom span-right;
  margin: 6px 0;
  padding: 12px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--surface);
  color: inherit;
  box-shadow: var(--shadow);
}
.grid {
  display: grid;
  grid-template-columns: auto 140px 48px;
  align-items: center;
  gap: 8px 10px;
}
.wide {
  grid-column: span 2;
}
.whole {
  grid-column: 1 / -1;
}
</style>
