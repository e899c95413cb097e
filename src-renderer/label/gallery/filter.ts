import { defineStore } from 'pinia';
import { ref } from 'vue';
import type { CropRequest } from './use-crop-list';

/** It outlasts a visit to a crop's frame. */
export const useGalleryFilter = defineStore('gallery-filter', () => {
  const isEveryRecording = ref(false);
  /** Null for crops with no class. */
  const classId = ref<number | null>();
  const state = ref<CropRequest['state']>();
  const origin = ref<CropRequest['origin']>();
  const order = ref<CropRequest['order']>('recorded');
  const clear = (): void => (classId.value = state.value = origin.value = undefined);
  return { isEveryRecording, classId, state, origin, order, clear };
});
