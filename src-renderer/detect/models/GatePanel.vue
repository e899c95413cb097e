<script setup lang="ts">
import { pfaText } from '@main/domain/detection/run';
import { gateOf, type ScoreCurve } from '@main/domain/detection/transformer';
import EChart from '@renderer/components/EChart.vue';
import ViewPanel from '@renderer/components/ViewPanel.vue';
import { vSavedValue } from '@renderer/components/saved-value';
import { range } from 'd3-array';
import type { EChartsOption } from 'echarts';
import { computed, ref } from 'vue';

const { curve } = defineProps<{ curve: ScoreCurve }>();
const k = ref(0.1);
/** Whichever of the two was typed last holds when k changes. */
const wanted = ref<{ gate?: number; pfa: number }>({ pfa: 1e-4 });
const current = computed(() => gateOf(curve, k.value, wanted.value));

function whenValid(event: Event, highest: number, use: (value: number) => unknown): void {
  const value = Number((event.target as HTMLInputElement).value);
  if (value > 0 && value < highest) use(value);
}

const option = computed((): EChartsOption => {
  const gates = range(2, 8.1, 0.25).map((score) => gateOf(curve, k.value, { pfa: 10 ** -score }));
  const measured = gates.filter(({ isExtrapolated }) => !isExtrapolated);
  const line = (name: string, points: typeof gates, type: 'solid' | 'dashed'): object => {
    const data = points.map(({ gate, pfa }) => [gate, pfa]);
    return { type: 'line', name, showSymbol: false, lineStyle: { type }, data };
  };
  return {
    legend: {},
    xAxis: { type: 'value', name: 'Threshold on the output', scale: true },
    yAxis: { type: 'log', name: 'Pfa', axisLabel: { formatter: pfaText } },
    series: [
      line('Measured', measured, 'solid'),
      ...(measured.length < gates.length
        ? [line('Extrapolated', gates.slice(Math.max(0, measured.length - 1)), 'dashed')]
        : []),
      { type: 'scatter', name: 'Chosen', data: [[current.value.gate, current.value.pfa]] },
    ],
  };
});
</script>

<template>
  <ViewPanel title="Threshold and Pfa, in noise">
    <div class="gate">
      <div class="row">
        <label
          class="row"
          title="The slope k of the sigmoid that turns the network's score into an output between 0 and 1"
          >Slope<input v-saved-value="k" @change="whenValid($event, 1e3, (value) => (k = value))"
        /></label>
        <label
          class="row"
          title="A cell is a detection where the network's output passes it. The literature calls it the gate"
        >
          Threshold
          <input
            v-saved-value="current.gate.toFixed(4)"
            @change="whenValid($event, 1, (gate) => (wanted = { ...wanted, gate }))"
          />
        </label>
        <label class="row" title="Detect with this Pfa to use this threshold">
          Pfa
          <input v-saved-value="pfaText(current.pfa)" @change="whenValid($event, 1, (pfa) => (wanted = { pfa }))" />
        </label>
      </div>
      <EChart :option="option" label="Pfa against the threshold" />
    </div>
  </ViewPanel>
</template>

<style scoped>
.gate {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
}
.gate > .row {
  gap: 14px;
  padding: 0 10px;
}
input {
  width: 72px;
}
</style>
