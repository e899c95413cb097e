<script setup lang="ts">
import type { DetectionEvaluation } from '@main/domain/detection/evaluation';
import { pfaText } from '@main/domain/detection/run';
import EChart from '@renderer/components/EChart.vue';
import ViewPanel from '@renderer/components/ViewPanel.vue';
import { computed, ref } from 'vue';
import { gateChart, levelChart, pdChart } from './charts';
import Snr0Table from './Snr0Table.vue';

const { evaluation } = defineProps<{ evaluation: DetectionEvaluation }>();
const cases = [...new Set(evaluation.pdCurves.map((curve) => curve.swerling))];
const pfas = [...new Set(evaluation.pdCurves.map((curve) => curve.pfa))];
const swerling = ref(cases[0]);
const pfa = ref(pfas.includes(1e-4) ? 1e-4 : pfas[0]);

const atPfa = computed(() => evaluation.pdCurves.filter((curve) => curve.pfa === pfa.value));
const pds = computed(() => pdChart(atPfa.value.filter((curve) => curve.swerling === swerling.value)));
const [gates, levels] = [gateChart(evaluation), levelChart(evaluation)];
</script>

<template>
  <div class="results">
    <div class="main">
      <div class="row choices">
        <select v-model="swerling" aria-label="Target">
          <option v-for="each in cases" :key="each" :value="each">Swerling {{ each }}</option>
        </select>
        <select v-model="pfa" aria-label="Pfa shown">
          <option v-for="each in pfas" :key="each" :value="each">Pfa {{ pfaText(each) }}</option>
        </select>
        <span class="muted clipped">
          Simulated, {{ evaluation.trials.toLocaleString('en') }} trials a point, 95 % intervals<template
            v-if="evaluation.heldPfas.includes(pfa)"
            >, all at the same measured Pfa</template
          >
        </span>
      </div>
      <ViewPanel title="Pd against SNR"><EChart :option="pds" label="Pd against SNR" /></ViewPanel>
      <Snr0Table :curves="atPfa" />
    </div>
    <ViewPanel title="Pfa against the threshold"
      ><EChart :option="gates" label="Pfa against the threshold"
    /></ViewPanel>
    <ViewPanel title="Pfa against the noise level"><EChart :option="levels" label="Pfa against noise" /></ViewPanel>
  </div>
</template>

<style scoped>
.results {
  display: grid;
  grid-template: repeat(2, minmax(0, 1fr)) / minmax(0, 7fr) minmax(0, 3fr);
}
.main {
  display: grid;
  grid-row: span 2;
  grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
  row-gap: 6px;
  border-right: 1px solid var(--line);
}
.choices {
  padding: 8px 10px 0;
}
</style>
