<script setup lang="ts">
import type { RealTime } from '@main/domain/engines';

defineProps<{ rows: RealTime[] }>();

const rounded = (value: number): number => (value < 100 ? Number(value.toPrecision(3)) : Math.ceil(value));
</script>

<template>
  <table aria-label="Real time">
    <thead>
      <tr>
        <th>Detector</th>
        <th class="number">Time per cell</th>
        <th class="number">Real-time factor</th>
        <th class="number">Devices needed</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ detector, microsecondsPerCell, realTimeFactor, devicesNeeded } in rows" :key="detector">
        <td>{{ detector }}</td>
        <td class="number">{{ rounded(microsecondsPerCell) }} µs</td>
        <td class="number" :class="{ good: realTimeFactor <= 1 }">{{ rounded(realTimeFactor) }}</td>
        <td class="number">{{ devicesNeeded }}</td>
      </tr>
    </tbody>
  </table>
  <p class="muted">
    On simulated noise from the reference radar. The factor is the time taken over the time recorded: up to 1, one
    device keeps pace.
  </p>
</template>
