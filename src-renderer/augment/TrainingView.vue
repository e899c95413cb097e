<script setup lang="ts">
import { combinedScore } from '@main/domain/gan';
import EChart from '@renderer/components/EChart.vue';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import ViewPanel from '@renderer/components/ViewPanel.vue';
import type { EChartsOption } from 'echarts';
import { computed } from 'vue';
import SampleComparison from './SampleComparison.vue';
import { useGan } from './store';

const gan = useGan();

function chartOf<Point extends { step: number }>(
  points: Point[],
  curves: Record<string, (point: Point) => number>,
  showSymbol: boolean,
): EChartsOption {
  return {
    legend: {},
    tooltip: { trigger: 'axis', valueFormatter: (value) => Number(value).toFixed(3) },
    xAxis: { type: 'value', name: 'Step', minInterval: 1, max: gan.record?.steps, axisLabel: { hideOverlap: true } },
    yAxis: { type: 'value', min: 0, max: 1 },
    series: Object.entries(curves).map(([name, valueOf]) => ({
      type: 'line',
      name,
      showSymbol,
      lineStyle: { width: 1.2 },
      data: points.map((point) => [point.step, valueOf(point)]),
    })),
  };
}

const scores = computed(() =>
  chartOf(
    gan.record?.history ?? [],
    { Generator: (point) => point.generator, Discriminator: (point) => point.discriminator, Combined: combinedScore },
    false,
  ),
);
const quality = computed(() =>
  chartOf(gan.record?.checks ?? [], { 'Coverage of real crops': ({ coverage }) => coverage }, true),
);
</script>

<template>
  <ResizablePanes id="training" is-stacked :sizes="{ samples: 64, curves: 36 }">
    <template #samples><SampleComparison /></template>
    <template #curves>
      <div class="curves">
        <ViewPanel title="Scores">
          <template #header><span class="muted">They show how even the contest is, not quality</span></template>
          <EChart :option="scores" label="Score curves" />
        </ViewPanel>
        <ViewPanel title="Validation">
          <template #header><span class="muted">The best checkpoint is kept</span></template>
          <EChart :option="quality" label="Validation curve" />
        </ViewPanel>
      </div>
    </template>
  </ResizablePanes>
</template>

<style scoped>
.curves {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 3fr) minmax(0, 2fr);
}
</style>
