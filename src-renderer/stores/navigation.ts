import { useQuery } from '@renderer/backend/use-query';
import { defineStore } from 'pinia';
import { computed, ref } from 'vue';

export type WorkspaceName = 'library' | 'label' | 'augment' | 'detect' | 'review';

/** Where the user is: one workspace, recording and frame, shared by every view. */
export const useNavigation = defineStore('navigation', () => {
  const { data } = useQuery('recording list', () => ({}));
  const workspace = ref<WorkspaceName>('library');
  const recordingId = ref<number>();
  const frame = ref(0);

  /** Undefined until the library has answered. */
  const recordings = computed(() => data.value?.recordings);
  const recording = computed(() => recordings.value?.find(({ id }) => id === recordingId.value));

  function go(to: WorkspaceName, place?: { recordingId: number; frame?: number }): void {
    workspace.value = to;
    if (!place) return;
    frame.value = place.frame ?? (place.recordingId === recordingId.value ? frame.value : 0);
    recordingId.value = place.recordingId;
  }

  return { workspace, recordingId, frame, recordings, recording, go };
});
