<script setup lang="ts">
import { ARM_TITLES, type Arm, type ArmName } from '@main/domain/augmentation/gan-evaluation';
import { percent } from '@main/domain/wording';
import { vRoving } from '@renderer/components/roving';
import { extent, mean as meanOf } from 'd3-array';
import { computed } from 'vue';

const { arms } = defineProps<{ arms: Arm[]; showsValidation: boolean }>();
const chosen = defineModel<ArmName>({ required: true });

const positionOf = computed(() => {
  const [low = 0, high = 1] = extent(arms.flatMap((arm) => [arm.low, arm.high]));
  return (share: number): number => 4 + (92 * (share - low)) / (high - low || 1);
});
</script>

<template>
  <table aria-label="Balanced accuracy">
    <thead>
      <tr>
        <th>Trained on</th>
        <th class="number">Accuracy</th>
        <th colspan="2" title="Over the classifiers' seeds">95 % interval</th>
        <th v-if="showsValidation" class="number">Validation</th>
      </tr>
    </thead>
    <tbody v-roving="'tr'">
      <tr
        v-for="{ name, mean, low, high, validation = [] } in arms"
        :key="name"
        :aria-selected="name === chosen"
        @focus="chosen = name"
      >
        <td>{{ ARM_TITLES[name] }}</td>
        <td class="number">{{ percent(mean, 1) }}</td>
        <td class="muted">± {{ (100 * (high - mean)).toFixed(1) }}</td>
        <td class="interval">
          <svg width="100%" height="12" aria-hidden="true">
            <line :x1="`${positionOf(low)}%`" :x2="`${positionOf(high)}%`" y1="6" y2="6" />
            <circle :cx="`${positionOf(mean)}%`" cy="6" r="3" />
          </svg>
        </td>
        <td v-if="showsValidation" class="number muted">{{ percent(meanOf(validation) ?? NaN, 1) }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
td {
  white-space: nowrap;
  cursor: pointer;
}
.interval {
  width: 100%;
}
svg {
  fill: var(--accent);
  stroke: var(--accent);
}
</style>
