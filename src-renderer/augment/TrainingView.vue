<script setup lang="ts">
import { combinedScore } from '@main/domain/augmentation/gan';
import EChart from '@renderer/components/EChart.vue';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import ViewPanel from '@renderer/components/ViewPanel.vue';
import type { EChartsOption, LineSeriesOption } from 'echarts';
import { computed } from 'vue';
import SampleComparison from './SampleComparison.vue';
import { useGan } from './store';

const gan = useGan();

const SHARE_AXIS = { type: 'value', min: 0, max: 1 } as const;

function curve<Point extends { step: number }>(
  name: string,
  points: Point[],
  valueOf: (point: Point) => number,
): LineSeriesOption {
  return { type: 'line', name, lineStyle: { width: 1.2 }, data: points.map((point) => [point.step, valueOf(point)]) };
}

const frame = computed((): EChartsOption => ({
  legend: {},
  xAxis: {
    type: 'value',
    name: 'Step',
    min: 0,
    minInterval: 1,
    max: gan.record?.steps,
    axisLabel: { hideOverlap: true },
  },
}));

const scores = computed((): EChartsOption => {
  const history = gan.record?.history ?? [];
  const series = [
    curve('Generator', history, ({ generator }) => generator),
    curve('Discriminator', history, ({ discriminator }) => discriminator),
    curve('Combined', history, combinedScore),
  ];
  return { ...frame.value, yAxis: SHARE_AXIS, series: series.map((line) => ({ ...line, showSymbol: false })) };
});

const quality = computed((): EChartsOption => {
  const checks = gan.record?.checks ?? [];
  return {
    ...frame.value,
    yAxis: [SHARE_AXIS, { type: 'value', splitLine: { show: false } }],
    series: [
      curve('Coverage (left)', checks, ({ coverage }) => coverage),
      { ...curve('Distance from real (right)', checks, ({ kid }) => kid), yAxisIndex: 1 },
    ],
  };
});
</script>

<template>
  <ResizablePanes id="training" is-stacked :sizes="{ samples: 60, curves: 40 }">
    <template #samples><SampleComparison /></template>
    <template #curves>
      <div class="curves">
        <ViewPanel title="Scores">
          <template #header><span class="muted">They show how even the contest is, not quality</span></template>
          <EChart :option="scores" label="Score curves" />
        </ViewPanel>
        <ViewPanel title="Validation">
          <template #header><span class="muted">The best coverage is kept</span></template>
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
