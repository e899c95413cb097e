<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core';
import type { EChartsOption } from 'echarts';
import { BarChart, HeatmapChart, LineChart, ScatterChart } from 'echarts/charts';
import { GridComponent, LegendComponent, TooltipComponent, VisualMapComponent } from 'echarts/components';
import { init, use, type ECharts } from 'echarts/core';
import { CanvasRenderer } from 'echarts/renderers';
import { onMounted, onUnmounted, useTemplateRef, watch } from 'vue';
import { useTheme } from './use-theme';

use([
  BarChart,
  HeatmapChart,
  LineChart,
  ScatterChart,
  GridComponent,
  LegendComponent,
  TooltipComponent,
  VisualMapComponent,
  CanvasRenderer,
]);

const { option } = defineProps<{ option: EChartsOption; label: string }>();
const host = useTemplateRef('host');
const theme = useTheme();
let chart: ECharts | undefined;

function chartTheme(): object {
  const { text, muted, line, raised } = theme.value;
  const lineStyle = { color: line };
  const axis = {
    nameLocation: 'middle',
    nameTextStyle: { color: muted },
    axisLabel: { color: muted },
    axisLine: { lineStyle },
    splitLine: { lineStyle },
  };
  return {
    color: ['#56b4e9', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#0072b2', '#999933'],
    animation: false,
    textStyle: { fontFamily: 'system-ui, sans-serif', fontSize: 11 },
    grid: { left: 12, right: 16, top: 32, bottom: 8 },
    legend: { top: 2, textStyle: { color: text } },
    // Drawn on the canvas, so that users' names never become HTML.
    tooltip: { renderMode: 'richText', backgroundColor: raised, borderColor: line, textStyle: { color: text } },
    valueAxis: axis,
    logAxis: axis,
    categoryAxis: axis,
  };
}

function draw(): void {
  chart?.setOption(option, { notMerge: true });
}

function create(): void {
  chart?.dispose();
  chart = init(host.value, chartTheme());
  draw();
}

onMounted(create);
onUnmounted(() => chart?.dispose());
watch(theme, create);
watch(() => option, draw);
useResizeObserver(host, () => chart?.resize());
</script>

<template>
  <div ref="host" class="chart" role="img" :aria-label="label" />
</template>

<style scoped>
.chart {
  min-width: 0;
  min-height: 0;
  overflow: hidden;
}
</style>
