<script setup lang="ts">
import { WHOLE_MAP } from '@main/plot/geometry';
import type { Detection } from '@main/domain/detection/run';
import type { ResultOf } from '@main/operations';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import OverviewMap from '@renderer/review/tracks/OverviewMap.vue';
import { computed, ref } from 'vue';
import AScope from './AScope.vue';
import DetectionMap from './DetectionMap.vue';
import DetectionPhoto from './DetectionPhoto.vue';
import RangeTimeMap from './RangeTimeMap.vue';
import type { Overlay } from './use-overlay';
import { useRuns, type Scene } from './use-runs';

const { maps } = defineProps<{
  scene: Scene;
  maps: ResultOf<'review maps'>;
  overlay: Overlay;
  isSideBySide: boolean;
}>();
const emit = defineEmits<{ select: [detection: Detection] }>();
const runs = useRuns();

const viewport = ref(WHOLE_MAP);
const pair = computed(() => runs.shown.slice(-2));
const common = computed(() => ({ frame: maps.frame, onSelect: (detection: Detection) => emit('select', detection) }));
</script>

<template>
  <ResizablePanes
    id="detect-views"
    :sizes="{ maps: 64, scopes: 36 }"
    :empty="{ scopes: !scene.hasCamera && pair.length === 0 }"
    is-stacked
  >
    <template #maps>
      <div v-if="isSideBySide" class="across">
        <DetectionMap
          v-for="run in pair"
          :key="run.id"
          v-model:viewport="viewport"
          v-bind="common"
          :plane="maps.main"
          :marks="overlay.marksOn(maps.main, run)"
          :of="runs.titleOf(run)"
        />
      </div>
      <div v-else class="across">
        <OverviewMap v-if="scene.isScanning && runs.reviewed" :run="runs.reviewed" :frame="maps.frame" is-plan />
        <template v-else-if="maps.second">
          <RangeTimeMap
            v-if="scene.kind === 'pulsed'"
            v-bind="common"
            :scene="scene"
            :pulses="maps.second"
            :marks="overlay.marksOn(maps.second)"
          />
          <DetectionMap v-else v-bind="common" :plane="maps.second" :marks="overlay.marksOn(maps.second)" />
        </template>
        <DetectionMap
          v-model:viewport="viewport"
          v-bind="common"
          :plane="maps.main"
          :marks="overlay.marksOn(maps.main)"
        />
      </div>
    </template>
    <template #scopes>
      <div class="across">
        <DetectionPhoto v-if="scene.hasCamera" v-bind="common" :scene="scene" :detections="overlay.detections.value" />
        <!-- A run changes its model once it has adapted. -->
        <AScope v-for="run in pair" :key="`${run.id} ${run.model ?? 0}`" :run="run" :frame="maps.frame" />
      </div>
    </template>
  </ResizablePanes>
</template>
