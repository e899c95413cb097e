import { useScreen } from '@renderer/stores/navigation';
import { defineStore } from 'pinia';
import { computed, ref } from 'vue';

export const SCREENS = ['Frames', 'Check', 'Gallery', 'Suggestions', 'Calibration'] as const;

export const useLabelScreen = defineStore('label-screen', () => {
  const name = useScreen<(typeof SCREENS)[number]>('label', 'Frames');
  /** The card under the cursor, which outlasts a visit to its frames. */
  const checkedTrackId = ref<number>();
  return { name, checkedTrackId, showsFrames: computed(() => name.value === 'Frames' || name.value === 'Calibration') };
});
