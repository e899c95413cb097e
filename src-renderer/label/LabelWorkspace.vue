<script setup lang="ts">
import { Tag } from '@lucide/vue';
import type { RecordingKind } from '@main/domain/recording';
import EmptyState from '@renderer/components/EmptyState.vue';
import HistoryButtons from '@renderer/components/HistoryButtons.vue';
import RecordingPicker from '@renderer/components/RecordingPicker.vue';
import ScreenSwitch from '@renderer/components/ScreenSwitch.vue';
import { useNavigation } from '@renderer/stores/navigation';
import { computed, watch } from 'vue';
import CalibrationScreen from './calibration/CalibrationScreen.vue';
import CheckScreen from './check/CheckScreen.vue';
import ClutterSwitch from './ClutterSwitch.vue';
import FrameScreen from './frames/FrameScreen.vue';
import FrameTools from './frames/FrameTools.vue';
import GalleryScreen from './gallery/GalleryScreen.vue';
import { SCREENS, useLabelScreen } from './screens';
import SuggestionsScreen from './suggestions/SuggestionsScreen.vue';

const [navigation, screen] = [useNavigation(), useLabelScreen()];
const lacks = (kinds: RecordingKind[]): boolean => !!navigation.recordings?.every(({ kind }) => !kinds.includes(kind));
const kinds = computed((): RecordingKind[] =>
  screen.showsFrames || screen.name === 'Check' ? ['fmcw'] : ['fmcw', 'crops'],
);
const recording = computed(
  () => kinds.value.some((kind) => kind === navigation.recording?.kind) && navigation.recordingId,
);

// The workspace opens on its frames or, for a set of crops, which has none, on the gallery.
watch(
  () => navigation.recordings === undefined,
  () =>
    (screen.name =
      navigation.recording?.kind === 'crops' || (lacks(['fmcw']) && !lacks(['crops'])) ? 'Gallery' : 'Frames'),
  { immediate: true },
);
</script>

<template>
  <div class="workspace">
    <div class="toolbar">
      <ScreenSwitch v-model="screen.name" :names="SCREENS" />
      <RecordingPicker :kinds="kinds" />
      <FrameTools v-if="recording && screen.name === 'Frames'" />
      <ClutterSwitch v-if="recording && screen.name === 'Calibration'" />
      <span class="spacer" />
      <HistoryButtons />
    </div>
    <EmptyState v-if="lacks(kinds)" title="Nothing to label yet" :icon="Tag">
      Import an automotive (FMCW) recording, or open the sample project. Its objects then appear here beside the camera.
      <template #actions><button class="primary" @click="navigation.go('library')">Open the Library</button></template>
    </EmptyState>
    <template v-else-if="recording">
      <FrameScreen v-if="screen.name === 'Frames'" />
      <CheckScreen v-else-if="screen.name === 'Check'" :recording="recording" />
      <GalleryScreen v-else-if="screen.name === 'Gallery'" />
      <SuggestionsScreen v-else-if="screen.name === 'Suggestions'" :recording="recording" />
      <CalibrationScreen v-else :recording="recording" />
    </template>
  </div>
</template>

<style scoped>
/* The tools of the frames take a second row in a narrow window. */
.toolbar {
  flex-wrap: wrap;
  row-gap: 4px;
  padding-block: 6px;
}
@media (max-width: 1400px) {
  .toolbar :deep(button > kbd) {
    display: none;
  }
}
</style>
