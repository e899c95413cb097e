import { defineStore } from 'pinia';
import { computed, ref } from 'vue';

export const SCREENS = ['Frames', 'Gallery', 'Suggestions', 'Calibration'] as const;

export const useLabelScreen = defineStore('label-screen', () => {
  const name = ref<(typeof SCREENS)[number]>('Frames');
  return { name, showsFrames: computed(() => name.value === 'Frames' || name.value === 'Calibration') };
});
