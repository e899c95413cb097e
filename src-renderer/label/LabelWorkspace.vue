<script setup lang="ts">
import { Tag } from '@lucide/vue';
import EmptyState from '@renderer/components/EmptyState.vue';
import HistoryButtons from '@renderer/components/HistoryButtons.vue';
import RecordingPicker from '@renderer/components/RecordingPicker.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { computed } from 'vue';
import { useFrame } from './frame';
import FrameScreen from './FrameScreen.vue';
import FrameTools from './FrameTools.vue';

const [navigation, frame] = [useNavigation(), useFrame()];
const isEmpty = computed(() => navigation.recordings?.every(({ kind }) => kind !== 'fmcw'));
</script>

<template>
  <EmptyState v-if="isEmpty" title="Nothing to label yet" :icon="Tag">
    Import an automotive (FMCW) recording, or open the sample project. Its objects then appear here beside the camera.
    <template #actions><button class="primary" @click="navigation.go('library')">Open the Library</button></template>
  </EmptyState>
  <div v-else class="workspace">
    <div class="toolbar">
      <RecordingPicker :kinds="['fmcw']" />
      <FrameTools v-if="frame.recordingId" />
      <span class="spacer" />
      <HistoryButtons />
    </div>
    <FrameScreen v-if="frame.recordingId" />
  </div>
</template>
