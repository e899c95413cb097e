<script setup lang="ts">
import { valueAt } from '@main/domain/axis';
import type { Run } from '@main/domain/detection/run';
import { shownAxis } from '@main/domain/units';
import { useQuery } from '@renderer/backend/use-query';
import EChart from '@renderer/components/EChart.vue';
import { useTheme } from '@renderer/components/use-theme';
import ViewPanel from '@renderer/components/ViewPanel.vue';
import { refDebounced } from '@vueuse/core';
import { quantile } from 'd3-array';
import type { EChartsOption, LineSeriesOption } from 'echarts';
import { usePreferences } from '@renderer/stores/preferences';
import { computed, ref } from 'vue';
import { useRuns } from './use-runs';

/** What a run's detector saw along range in one frame, against its threshold. */
const { run, frame } = defineProps<{ run: Run; frame: number }>();

const SLIDER_SETTLING_MS = 80;
const runs = useRuns();
const theme = useTheme();
// An array's best beam changes from one range to the next, and both levels jump with it.
const isRelative = ref(runs.scene?.kind === 'pulsed' && runs.scene.grid.azimuth !== undefined);
// Each new Pfa has the detector look at the frame again, which takes a while on an array.
const pfa = refDebounced(
  computed(() => runs.pfaOf(run)),
  SLIDER_SETTLING_MS,
);
const { data, error } = useQuery('review trace', () => ({ run: run.id, frame, pfa: pfa.value }), {
  followsEdits: false,
});

const option = computed((): EChartsOption => {
  if (!data.value) return {};
  const { range, thresholdDb: baseDb } = data.value;
  const [statisticDb, thresholdDb] = [data.value.statisticDb, baseDb].map((levelsDb) =>
    isRelative.value ? levelsDb.map((levelDb, bin) => levelDb - baseDb[bin]) : levelsDb,
  );
  const { title, scale } = shownAxis(range, usePreferences().units);
  const line = (name: string, levelsDb: Float32Array, color: string): LineSeriesOption => ({
    name,
    color,
    type: 'line',
    showSymbol: false,
    lineStyle: { width: 1 },
    data: Array.from(levelsDb, (levelDb, bin) => [valueAt(range, bin) * scale, levelDb]),
  });
  const floorDb = quantile(statisticDb.filter(Number.isFinite), 0.02) ?? 0;
  return {
    grid: { top: 22, left: 14, right: 20, bottom: 6 },
    legend: { top: 0, right: 12, itemWidth: 14, itemHeight: 2, icon: 'rect' },
    tooltip: { valueFormatter: (levelDb) => `${Number(levelDb).toFixed(1)} dB` },
    xAxis: {
      name: title,
      nameGap: 22,
      min: 'dataMin',
      max: 'dataMax',
      axisLine: { onZero: false },
      axisLabel: { showMinLabel: false, showMaxLabel: false },
    },
    yAxis: { name: 'dB', nameGap: 28, min: 10 * Math.floor(floorDb / 10), splitNumber: 3 },
    series: [
      line('Statistic', statisticDb, runs.styleOf(run.id).colour),
      line('Threshold', thresholdDb, theme.value.muted),
    ],
  };
});
</script>

<template>
  <ViewPanel :title="`A-scope: ${runs.titleOf(run)}`">
    <template #header>
      <label class="row muted" title="Show the statistic less the threshold">
        <input v-model="isRelative" type="checkbox" />Margin
      </label>
    </template>
    <p v-if="!data" class="muted absence">{{ error ?? `Looking at the ${runs.noun}…` }}</p>
    <EChart v-else :option="option" :label="`A-scope of ${runs.titleOf(run)}`" />
  </ViewPanel>
</template>

<style scoped>
label {
  gap: 2px;
}
.absence {
  padding: 0 10px;
}
</style>
