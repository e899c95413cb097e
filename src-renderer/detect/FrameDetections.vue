<script setup lang="ts">
import type { Detection, Grid } from '@main/domain/detection/run';
import { counted } from '@main/domain/wording';
import { measure } from '@renderer/components/format';
import { acrossAxis, acrossText } from '@renderer/review/across';
import StatusBadge from '@renderer/review/StatusBadge.vue';
import { useTemplateRef, watchPostEffect } from 'vue';
import RunSign from './RunSign.vue';
import { useRuns } from './use-runs';

defineProps<{ grid: Grid; detections: Detection[]; noun: string }>();
const emit = defineEmits<{ select: [detection: Detection] }>();
const runs = useRuns();
const list = useTemplateRef('list');

watchPostEffect(() => {
  if (runs.selectedId) list.value?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
});
</script>

<template>
  <div class="column found">
    <div class="row heading">
      <h3 class="spacer clipped">{{ counted(detections.length, noun) }}</h3>
      <slot />
    </div>
    <div ref="list" class="list" tabindex="0" role="group" aria-label="List of detections">
      <table v-if="detections.length > 0" :aria-label="`Detections in this ${runs.noun}`">
        <thead>
          <tr>
            <th />
            <th class="number">Range</th>
            <th class="number">{{ acrossAxis(grid).name }}</th>
            <th class="number">SNR</th>
            <th />
          </tr>
        </thead>
        <tbody>
          <tr
            v-for="found in detections"
            :key="found.id"
            :aria-selected="found.id === runs.selectedId"
            @click="emit('select', found)"
          >
            <td><RunSign :run-id="found.runId" /></td>
            <td class="number">{{ measure(found.rangeM, grid.range.unit) }}</td>
            <td class="number">{{ acrossText(grid, found) }}</td>
            <td class="number">{{ found.snrDb.toFixed(0) }} dB</td>
            <td><StatusBadge :status="found.status" /></td>
          </tr>
        </tbody>
      </table>
    </div>
  </div>
</template>

<style scoped>
.found {
  gap: 4px;
  background: var(--surface);
}
.heading {
  padding: 12px 12px 0;
  white-space: nowrap;
}
.list {
  overflow: hidden auto;
  scroll-padding-top: 24px;
}
th,
td {
  padding: 3px 4px;
  font-size: 12px;
  white-space: nowrap;
}
thead {
  position: sticky;
  top: 0;
  background: var(--surface);
}
td:first-child {
  padding-left: 12px;
}
tbody tr {
  cursor: pointer;
}
</style>
