<script setup lang="ts">
import { CameraOff } from '@lucide/vue';
import { useQuery } from '@renderer/backend/use-query';
import EmptyState from '@renderer/components/EmptyState.vue';
import FrameTimeline from '@renderer/components/FrameTimeline.vue';
import ResizablePanes from '@renderer/components/ResizablePanes.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { useFrame } from '../frame';
import MountingPanel from './MountingPanel.vue';
import PairPanel from './PairPanel.vue';
import PairViews from './PairViews.vue';
import ReusePanel from './ReusePanel.vue';

const { recording } = defineProps<{ recording: number }>();
const [navigation, frame] = [useNavigation(), useFrame()];
const { data: report, error } = useQuery('calibration show', () => ({ recording }));
</script>

<template>
  <EmptyState v-if="error" title="Nothing to calibrate" :icon="CameraOff">
    {{ error }}
    <template #actions><button @click="navigation.go('library')">Open the Library</button></template>
  </EmptyState>
  <template v-else-if="report?.recording === recording">
    <ResizablePanes id="calibration" :sizes="{ views: 74, inspector: 26 }">
      <template #views><PairViews :report="report" /></template>
      <template #inspector>
        <aside class="inspector" aria-label="Inspector">
          <ReusePanel :report="report" />
          <MountingPanel :report="report" />
          <PairPanel :report="report" />
        </aside>
      </template>
    </ResizablePanes>
    <FrameTimeline
      v-if="frame.frameCount > 1"
      v-model="navigation.frame"
      :frame-count="frame.frameCount"
      :frame-period-s="frame.details?.description?.framePeriodS"
    />
  </template>
</template>
