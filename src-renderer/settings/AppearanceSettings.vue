<script setup lang="ts">
import type { Units } from '@main/domain/units';
import { capitalised } from '@main/domain/wording';
import { COLOUR_MAPS } from '@main/plot/colour-map';
import { usePreferences } from '@renderer/stores/preferences';

const THEMES = { auto: 'As the system', light: 'Light', dark: 'Dark' };
const SPEEDS: Record<Units['speed'], string> = { 'm/s': 'm/s', 'km/h': 'km/h', mph: 'mph', kn: 'Knots' };
const RANGES: Record<Units['longRange'], string> = { km: 'Kilometres', NM: 'Nautical miles', mi: 'Miles' };

const preferences = usePreferences();
</script>

<template>
  <section class="choices" aria-label="Appearance">
    <label class="field">
      Theme
      <select v-model="preferences.theme">
        <option v-for="(title, theme) in THEMES" :key="theme" :value="theme">{{ title }}</option>
      </select>
    </label>
    <label class="field">
      Speeds
      <select v-model="preferences.units.speed">
        <option v-for="(title, unit) in SPEEDS" :key="unit" :value="unit">{{ title }}</option>
      </select>
    </label>
    <label class="field">
      Colour map
      <select v-model="preferences.colourMap">
        <option v-for="name in Object.keys(COLOUR_MAPS)" :key="name" :value="name">{{ capitalised(name) }}</option>
      </select>
    </label>
    <label class="field">
      Long ranges
      <select v-model="preferences.units.longRange">
        <option v-for="(title, unit) in RANGES" :key="unit" :value="unit">{{ title }}</option>
      </select>
    </label>
  </section>
  <p class="muted">Units apply to maps and read-outs. Forms and exported tables stay in metres and m/s.</p>
</template>

<style scoped>
.choices {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 8px 40px;
}
</style>
